"""The reports of `seasim advise` and `seasim review`."""
