"""Training a model on corrections, testing whether it helped, and sharing it."""
