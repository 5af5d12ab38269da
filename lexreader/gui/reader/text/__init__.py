"""The text view and its margins."""
