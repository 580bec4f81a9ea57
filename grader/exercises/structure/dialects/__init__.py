"""For each language: how to read a structure's operations, call them, and write the calls down."""
