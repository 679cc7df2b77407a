"""The compiled loops behind experiments: what they force, branch and write down."""
