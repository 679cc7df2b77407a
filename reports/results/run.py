"""The result of `seasim run`."""

THIN = 30
"""A figure from fewer cases than this is marked as thin."""
DECLARATION_TABLES = {
    "by_points": "declarations",
    "by_points_and_cards": "declarations_by_position",
    "by_strategy": "declarations_by_strategy",
}
"""The tables of `seasim declarations` that a run has too, and their keys in its result."""
