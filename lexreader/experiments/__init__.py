"""Corpora, measuring, and building the shipped model."""
