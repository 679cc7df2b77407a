"""What players type: cards, laid duos, and colours left unsaid."""
