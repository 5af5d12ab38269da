"""Reading scanned pages with Tesseract."""
