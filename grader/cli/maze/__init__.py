"""The commands, and the parts of commands, that are for mazes alone."""
