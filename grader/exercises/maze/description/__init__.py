"""A maze task as data: its keys, the shipped presets, and what cannot be graded."""
