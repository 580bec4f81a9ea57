"""One student, from files to findings."""
