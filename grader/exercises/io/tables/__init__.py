"""Finds a program that looks the public answers up, and does not work them out."""
