"""The mazes that a program is tried on."""
