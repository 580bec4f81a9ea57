"""`check` in the formats that CI services and autograder hosts read."""
