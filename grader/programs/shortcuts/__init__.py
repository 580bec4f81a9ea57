"""Quicker ways to make many runs. Each may only confirm what a fresh process would give."""
