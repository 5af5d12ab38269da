"""What the user has done, in SQLite."""
