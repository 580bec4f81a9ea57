"""From what a program printed to verdicts and named mistakes. Pure functions."""
