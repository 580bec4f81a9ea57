"""Each format renders the same results."""
