"""Links between the decisions of the library."""
