"""The declared type of each kind of result: `seasim` builds them, and reports read them."""
