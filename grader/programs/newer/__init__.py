"""Tells what a newer version of a language accepts from what no version does. Nothing here lists versions."""
