"""One open decision on screen: its text or pages, and the panels around them."""
