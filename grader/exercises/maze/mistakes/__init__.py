"""Known mistakes, and which of them explain a program."""
