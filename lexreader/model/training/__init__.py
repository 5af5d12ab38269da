"""Training a tagger in NumPy, and scoring it against gold labels."""
