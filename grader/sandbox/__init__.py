"""Runs commands under limits, away from the machine. It knows nothing of mazes or languages."""
