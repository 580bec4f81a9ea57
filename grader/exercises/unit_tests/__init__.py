"""The course's own tests: a suite in a framework, or any script that reports."""
