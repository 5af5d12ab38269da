"""The XML in which courts and official portals publish."""
