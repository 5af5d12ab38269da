"""LexReader: court decisions, colour-coded by function."""
