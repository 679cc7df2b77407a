"""The rollout loop, with its sources of games, its judges and its tally."""
