"""Checks of what seasim says against what happens. Run them with scripts/check.py."""
