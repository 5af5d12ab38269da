"""The process around the window: its threads, memory, single instance and licences."""
