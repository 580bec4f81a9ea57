"""Finds programs that share what is rare in their class. It never changes a score."""
