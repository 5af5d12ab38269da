"""Word processors' formats: DOC, DOCX, ODT and RTF."""
