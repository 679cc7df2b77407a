"""Guessing the cards that a seat cannot see."""
