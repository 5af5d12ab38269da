"""Building and measuring the shipped model of voices."""
