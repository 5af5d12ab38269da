"""The full-text index, and the queries that it answers."""
