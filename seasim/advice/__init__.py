"""Advice: what each option of a decision is worth, from what one seat knows."""
