"""What players type: cards, laid duos and colours left unsaid, and the files that hold them."""
