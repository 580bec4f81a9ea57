"""Students' programs: finding them, building them and getting mazes into them."""
