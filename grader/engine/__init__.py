"""Runs any kind of task: its cases, a runner, a trial, and the ways to try a program again."""
