"""Positions that a player describes: finding them in matches, and building them when rare."""
