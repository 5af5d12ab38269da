"""The case brief beside the text."""
