"""Runs a program on mazes."""
