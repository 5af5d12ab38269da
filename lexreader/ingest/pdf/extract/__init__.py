"""What stands on a PDF's pages, and where."""
