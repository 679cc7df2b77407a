"""One module for each experiment: its options, the jobs that it plays, and its result."""
