"""Finds the answer in an output, however it is laid out."""
