"""Finds the opinions in a decision, with their authors and sides."""
