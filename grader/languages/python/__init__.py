"""Python: its modules, a student's own test run, and newer versions."""
