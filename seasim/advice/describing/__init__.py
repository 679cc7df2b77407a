"""From what a player says of a position to a checked description of it."""
