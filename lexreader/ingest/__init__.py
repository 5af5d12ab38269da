"""One reader for each format, each giving a Document."""
