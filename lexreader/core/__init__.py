"""Immutable values that every layer shares. No I/O."""
