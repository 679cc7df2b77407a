"""Answers that need no simulation: what cards score, and which strategies there are."""
