"""A PDF as its own pages, with the colours laid over them."""
