"""The master: one evaluator that chooses and judges, and the players built on it."""
