"""What to call a decision in a tab, a list or a citation."""

import re
from pathlib import Path, PurePath

from lexreader.core.document import Document

_LONGEST = 120
_CAPTION_BLOCKS = 25
# What word processors and scanners put in a file's title field.
_NO_TITLE = re.compile(
    r"microsoft word\b|(untitled|document|dokument|scan|template|normal)[\W\d]*$"
    r"|.*\.(docx?|rtf|pdf|odt|wpd|dot)$|\W*$",
    re.IGNORECASE,
)
_VERSUS = r"(?:v\.?|vs\.?|V\.|VS\.?|c\.|c/)"
_CAPTION = re.compile(rf"[^\W\d_]\S*(?: \S+){{0,7}} {_VERSUS} [^\W\d_]\S*(?: \S+){{0,11}}")
_STACKED_CAPTION = re.compile(rf"^(.+)\s((?<=\n){_VERSUS}|{_VERSUS}(?=\n))\s(.+)", re.MULTILINE)
# A party's role where its name should be, or the Czech "v. r." after a signature.
_NO_PARTY = re.compile(r"(?i)(?:appell(?:ant|ee)|plaintiff|petitioner|claimant|applicant)s?\b|.* v\. r\.$")
_LOWER_CASE_WORD = re.compile(r" [a-z]{4,}")


def title_of(document: Document, source: Path | None = None) -> str:
    """The file's own title, else the parties' names, else the file's name, else the first line."""
    lines = [
        document.text[start : min(end, start + 300)] for start, end, *_ in document.blocks[:_CAPTION_BLOCKS]
    ]
    name = source or document.source
    titles = (
        document.title if document.title and not _NO_TITLE.match(document.title.strip()) else None,
        next(filter(_is_caption, lines), None) or _stacked_caption(lines),
        PurePath(name).stem if name else None,
        *lines,
    )
    title = " ".join(next((title for title in titles if title and title.strip()), "Untitled").split())
    title = title.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return title if len(title) <= _LONGEST else title[: _LONGEST - 1].rstrip() + "…"


def _stacked_caption(lines: list[str]) -> str | None:
    """The parties on lines of their own, with a "v." between them or joined to either."""
    if match := _STACKED_CAPTION.search("\n".join(lines)):
        caption = " ".join(piece.partition(",")[0].strip() for piece in match.groups())
        return None if _LOWER_CASE_WORD.search(caption) or _NO_PARTY.match(caption) else caption
    return None


def _is_caption(line: str) -> bool:
    # A sentence that cites a case has ordinary words in it.
    is_name = (
        line[:1].isupper() and not _LOWER_CASE_WORD.search(line) and not line.startswith(("See ", "Cf. "))
    )
    return is_name and not _NO_PARTY.match(line) and _CAPTION.fullmatch(line) is not None
