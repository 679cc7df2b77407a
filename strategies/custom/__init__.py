"""Users' own strategies: reading their files, checking them, and compiling or interpreting them."""
