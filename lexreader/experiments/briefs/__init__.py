"""How the shipped model of briefs is made."""
