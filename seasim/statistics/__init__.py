"""From counts to estimates with intervals."""
