"""PDF import: from glyphs on pages to paragraphs, notes and headings."""
