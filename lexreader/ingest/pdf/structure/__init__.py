"""From lines on pages to paragraphs, headings and notes."""
