"""Which of a student's files are which task's program."""
