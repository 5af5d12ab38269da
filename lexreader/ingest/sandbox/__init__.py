"""Parsing in a child process, so that a hang or crash costs one file."""
