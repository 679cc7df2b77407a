"""`expert`: a small network, trained in self-play, that scores every option."""
