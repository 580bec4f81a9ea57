"""What a program's syntax tree shows of its input and its values."""
