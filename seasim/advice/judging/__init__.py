"""What each option of a decision is worth, under stated assumptions."""
