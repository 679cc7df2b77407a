"""What a ranking means: why the best option is best, and what would change that."""
