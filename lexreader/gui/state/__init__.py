"""What the window shows, without Qt. Widgets subscribe to it."""
