"""Finished Board Game Arena games as records. Files are only read: nothing is fetched or run."""
