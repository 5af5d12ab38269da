"""The window's colours, fonts and icons."""
