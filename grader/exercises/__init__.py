"""The kinds of task. Outside this package they are known only through `registry`."""
