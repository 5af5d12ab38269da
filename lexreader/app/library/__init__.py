"""The user's library: opening, importing, indexing, collections and search."""
