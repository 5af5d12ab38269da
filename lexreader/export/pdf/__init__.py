"""A decision as a PDF: typeset afresh, or as highlights on its own pages."""
