"""Labelling and exporting many files, on all cores."""
