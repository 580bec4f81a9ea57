"""Finds the description that predicts a solution."""
