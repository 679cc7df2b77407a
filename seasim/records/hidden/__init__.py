"""Finding the cards that a one-seat record leaves out, as a constraint problem for CP-SAT.

The moves alone decide whose go it is and how many cards lie where, which the engine checks. These
modules state only what depends on which cards they are. The engine then replays every solution.
"""
