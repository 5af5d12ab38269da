"""The model that says who speaks in each sentence."""
