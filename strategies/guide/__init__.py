"""The guide's strategies: the habits that it puts to the test, and the cheat sheet."""
