"""A data structure, tested by sequences of calls whose right results come from a solution."""
