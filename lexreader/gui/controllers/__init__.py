"""Controllers: Qt-free objects that run jobs off the window's thread and update the state."""
