"""The reports of the strategy lab: tournament, compare, sweep and tune."""
