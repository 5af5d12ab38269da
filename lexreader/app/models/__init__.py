"""The user's installed models and encoders."""
