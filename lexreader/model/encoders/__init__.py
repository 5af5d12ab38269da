"""Sentence encoders, and finding one by its name."""
