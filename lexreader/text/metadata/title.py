"""What to call a decision in a tab, a list or a citation."""

import re
from pathlib import Path, PurePath

from lexreader.core.document import Document
from lexreader.core.metadata import Metadata
from lexreader.text.metadata.caption import caption_lines
from lexreader.text.metadata.parties import case_name
from lexreader.text.metadata.vocabulary import words_in

_LONGEST = 120
_OPENING = 5000  # characters
# What word processors and scanners put in a file's title field, or a bare number.
_NO_TITLE = (
    r"(?i)microsoft word\b|(untitled|document|dokument|scan|template|normal)[\W\d]*$"
    r"|.*\.(docx?|rtf|pdf|odt|wpd|dot)$|[\W\d]*$|\d+ [a-z. ]{1,9}\d+$"
)


def title_of(document: Document, source: Path | None = None) -> str:
    """The title of a decision whose language is not yet known."""
    from lexreader.text.metadata.particulars import particulars_of

    lines = caption_lines(document)
    return title_from(document, lines, particulars_of(document, lines, ""), source or document.source)


def title_from(document: Document, lines: list[str], details: Metadata, file: str | Path | None) -> str:
    """The file's own title, else the parties, else the court and number, else its name or first line."""
    parties, known_by = case_name(lines), details.number or details.citation
    own = _own_title(document, parties)
    title = (
        (own and _shortened(own))
        or parties
        or (details.court and known_by and f"{details.court}, {known_by.partition(', ')[0]}")
        or (file and PurePath(file).stem.strip())
        or document.text[: 2 * _LONGEST].partition("\n")[0].strip()
        or "Untitled"
    )
    title = " ".join(title.split()).encode(errors="replace").decode()  # a file's name need not be Unicode
    return title if len(title) <= _LONGEST else title[: _LONGEST - 1].rstrip() + "…"


def _shortened(own: str) -> str:
    """The parties in a file's title, with a closing remark such as "(draft)"."""
    name, remark = case_name([own]), re.search(r" \([^\W\d]{3,20}\)$", own)
    return (
        f"{name}{remark[0]}"
        if name and remark and remark[0].islower() and remark[0] not in name
        else name or own
    )


def name_of(document: Document) -> str | None:
    """The case's name by its parties, if it has one."""
    parties = case_name(caption_lines(document))
    own = _own_title(document, parties)
    return (own and case_name([own])) or parties


def _own_title(document: Document, parties: str | None) -> str | None:
    """A file that was made from another case's may still carry that case's title."""
    title = (document.title or "").strip()[:_OPENING]
    if re.match(_NO_TITLE, title):
        return None
    if parties and (name := case_name([title])):
        theirs = {word for word in words_in(name) if len(word) > 2}
        if theirs and theirs.isdisjoint(words_in(document.text[:_OPENING])):
            return None
    return title
