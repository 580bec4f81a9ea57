"""Mazes that a program holds in its source."""
