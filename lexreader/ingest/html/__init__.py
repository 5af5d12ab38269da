"""Web pages: the decision without the site around it. Nothing is fetched or run."""

from lexreader.ingest.html.reader import read_html

__all__ = ["read_html"]
