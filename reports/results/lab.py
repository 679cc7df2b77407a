"""The results of the strategy lab."""

AVERAGE_ELO = 1500.0
FIRST, SECOND, EQUAL, UNDECIDED = "first", "second", "equal", "undecided"
