"""The strategy contract, the built-in strategies, and loading users' own."""
