"""Finding the cases and statutes that a decision cites."""
