"""The authorities that a decision cites, in the sidebar."""
