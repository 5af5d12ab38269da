"""What to call a decision in a tab, a list or a citation."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from lexreader.core.document import Document

_LONGEST = 120
_CAPTION_BLOCKS = 25
_PROSE = 300  # characters in a paragraph
# What word processors and scanners put in a file's title field.
_NO_TITLE = re.compile(
    r"microsoft word\b|(untitled|document|dokument|scan|template|normal)[\W\d]*$"
    r"|.*\.(docx?|rtf|pdf|odt|wpd|dot)$|\W*$",
    re.IGNORECASE,
)
_VERSUS = r"(?:v\.?|vs\.?|V\.|VS\.?|c\.|c/)"
_CAPTION = re.compile(rf"[^\W\d_]\S*(?: \S+){{0,7}} {_VERSUS} [^\W\d_]\S*(?: \S+){{0,11}}")
_IN_RE = re.compile(r"(?i:in re:?|ex parte) [^\W\d_]\S*(?: \S+){0,11}")
_STACKED_CAPTION = re.compile(rf"^(.+)\s((?<=\n){_VERSUS}|{_VERSUS}(?=\n))\s(.+)", re.MULTILINE)
_BETWEEN = re.compile(r"(?im)^b ?e ?t ?w ?e ?e ?n\W*\n(.+)\n(?:.+\n){0,6}?\W*(?:and|v)\W*\n(.+)")
_ROLE = r"(?:appell(?:ant|ee)|plaintiff|petitioner|claimant|applicant|respondent|defendant)s?"
_ROLES = re.compile(rf"(?i)(?:(?:{_ROLE}|cross|counter|below)\b\W*(?:and )?)+")
_AROUND_A_NAME = re.compile(rf"(?i)^\(?\d+[).] ?|(?:,| ?…| ?\.\.| {_ROLE}\b).*")
# A party's role where its name should be, or the Czech "v. r." after a signature.
_NO_PARTY = re.compile(rf"(?i){_ROLE}\b|.* v\. r\.$")
# What courts put around the parties' names: a field's name, a docket number, roles, a date, a note's star.
_TRIMMINGS = re.compile(rf"(?i)^\w+: |^[\d-]+ | \({_ROLE}\)| \([\d/]{{8,10}}\)$|[*,]+$")
# The docket's column, read in among the parties' beside it.
_DOCKET = re.compile(r"\b(?:No\.|Filed\b|OPINION|ORDER|MOTION)| [)*§] |&$")
_MIDDLE_INITIAL = re.compile(r"[a-z.] V\. [A-Z][a-z]")
_LOWER_CASE_WORD = re.compile(r" [a-z]{4,}")


def title_of(document: Document, source: Path | None = None) -> str:
    """The file's own title, else the parties' names, else the file's name, else the first line."""
    lines, name = list(_opening_lines(document)), source or document.source
    titles = (
        document.title if document.title and not _NO_TITLE.match(document.title.strip()) else None,
        next(filter(_is_caption, lines), None) or _stacked_caption(lines),
        PurePath(name).stem if name else None,
        *lines,
    )
    title = " ".join(next((title for title in titles if title and title.strip()), "Untitled").split())
    if _is_caption(bare := _TRIMMINGS.sub("", title)):
        title = bare
    title = title.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return title if len(title) <= _LONGEST else title[: _LONGEST - 1].rstrip() + "…"


def _opening_lines(document: Document) -> Iterator[str]:
    """A notice may stand before the caption. After more prose than that, a case's name is another case's."""
    prose = 0
    for start, end, *_ in document.blocks[:_CAPTION_BLOCKS]:
        yield document.text[start : min(end, start + _PROSE)]
        if (prose := prose + (end - start > _PROSE)) == 2:
            return


def _stacked_caption(lines: list[str]) -> str | None:
    """The parties on lines of their own: around a "v.", or after "Between" and around an "and"."""
    names = "\n".join(line for line in lines if not _ROLES.fullmatch(line))
    if match := _BETWEEN.search(names):
        pieces = [match[1], "v", match[2]]
    elif match := _STACKED_CAPTION.search(names):
        pieces = list(match.groups())
    else:
        return None
    caption = " ".join(_AROUND_A_NAME.sub("", piece) for piece in pieces)
    return caption if _is_caption(caption) else None


def _is_caption(line: str) -> bool:
    # A sentence that cites a case has ordinary words in it.
    spoilt = any(pattern.search(line) for pattern in (_LOWER_CASE_WORD, _DOCKET, _MIDDLE_INITIAL))
    is_name = line[:1].isupper() and not spoilt and not line.startswith(("See ", "Cf. "))
    return is_name and not _NO_PARTY.match(line) and bool(_CAPTION.fullmatch(line) or _IN_RE.fullmatch(line))
