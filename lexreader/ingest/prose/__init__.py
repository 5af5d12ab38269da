"""Plain text into paragraphs: wrapped lines, hyphens and numbers."""
