"""mazegrade. Every module here is internal: docs/interface.md lists what is public."""

__version__ = "1.1.0"
