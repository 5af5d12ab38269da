"""The way back from a quotation in an exported brief to the original file."""

import os
from pathlib import Path
from urllib.parse import quote

from lexreader.core.brief import Brief, Excerpt

_SOUGHT_WORDS = 6


def link_to(brief: Brief, excerpt: Excerpt, folder: Path | None) -> tuple[str, str]:
    """The source file's address from the folder, and the place in it. Without either, both are empty.

    It is relative, so that it outlasts a move of the course's folder.
    """
    if not (folder and brief.source and os.access(brief.source, os.F_OK)):
        return "", ""
    try:
        address = quote(os.fsencode(Path(os.path.relpath(brief.source, folder.resolve())).as_posix()))
    except ValueError:  # on another drive
        address = brief.source.as_uri()
    if brief.source.suffix.lower() == ".pdf" and excerpt.page:
        return address, f"page={excerpt.page}"
    if excerpt.is_quoted and brief.source.suffix.lower() in (".html", ".htm", ".txt"):
        words = (excerpt.as_read or excerpt.words).split()
        # A browser finds the words. The paragraph's number may be one that it draws itself.
        opening = words[len(words) > 1 and any(map(str.isdigit, words[0])) :][:_SOUGHT_WORDS]
        return address, ":~:text=" + quote(" ".join(opening), safe="", errors="replace").replace("-", "%2D")
    return address, ""
