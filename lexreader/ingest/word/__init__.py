"""Word processors' files: DOCX, DOC, RTF and ODT, as they read with tracked changes accepted."""
