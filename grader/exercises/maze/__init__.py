"""Maze tasks."""
