"""Carrying out experiments: jobs, the threads or cluster that play them, and run folders."""
