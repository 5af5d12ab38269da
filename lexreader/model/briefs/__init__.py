"""Scoring sentences for a brief."""
