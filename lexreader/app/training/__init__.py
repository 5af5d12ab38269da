"""Teaching a model from corrections, proving that it helped, and passing it round."""
