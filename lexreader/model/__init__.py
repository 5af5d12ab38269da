"""Encoders, the tagger, decoding and the trainer."""
