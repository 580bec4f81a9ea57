"""Habits of programs that were only ever run at a console."""
