"""Who won, and the operative words that say so."""
