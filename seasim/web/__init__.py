"""The page of `seasim serve`. The server counts and judges; `static/` only shows."""
