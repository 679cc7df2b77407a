"""The game itself: cards, scoring, the rules step, what each seat knows, and the match loop."""
