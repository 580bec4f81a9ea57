"""The files that students start from, for any description."""
