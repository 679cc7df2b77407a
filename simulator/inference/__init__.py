"""Guessing the hidden cards, and valuing options by playing on from the guesses."""
