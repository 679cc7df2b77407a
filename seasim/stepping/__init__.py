"""A match stepped from Python: `seasim.Game`, and the environment built on it."""
