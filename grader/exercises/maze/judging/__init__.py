"""From what an output says to a verdict, and to its first wrong step."""
