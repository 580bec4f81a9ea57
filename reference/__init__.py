"""The right answers: mazes, the two searches and their printing. Internal; standard library only."""
