"""What the actions do. Each command takes the Context."""
