"""Cards and options, as people type them."""
