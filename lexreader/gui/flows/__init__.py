"""Work that leaves the window's thread and comes back to change the state. No Qt widgets."""
