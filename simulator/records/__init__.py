"""Noting moves in compiled code, as they are played."""
