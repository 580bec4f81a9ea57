"""A student's code as text and as a syntax tree, and the languages that it may be in."""
