"""Telling which decision a citation means."""
