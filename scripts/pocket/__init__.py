"""What scripts/make_pocket.py is made of."""
