"""Finds the judges who decided a case."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lexreader.core.document import Document
from lexreader.core.opinion import Opinion
from lexreader.text.opinions.bylines import judges_in
from lexreader.text.opinions.judges import Judge, distinct, read_judges
from lexreader.text.opinions.opening import CAPTION, Body
from lexreader.text.opinions.vocabulary import vocabulary

_FOOT_OF_FIRST_PAGE = 400
# A caption lists the court's officer, with his or her name first, straight after the judges.
_OFFICER = re.compile(r"(?:\band |\n)[^\n,]{0,60},[^\n,]{0,40}\b(?:Registrar|Jurisconsult|Clerk)\b")


def find_bench(document: Document, language: str, opinions: Sequence[Opinion]) -> tuple[str, ...]:
    """The judges that the caption lists or, if they speak in turn, the authors. Else none: never a part."""
    body = Body(document, vocabulary(language))
    listed = max(_listed(body), key=len, default=())
    authors = tuple(dict.fromkeys(name for one in opinions for name in (one.author, *one.joined_by) if name))
    in_turn = len(opinions) > 1 and all(one.author and not one.of_court for one in opinions)
    return authors if in_turn and len(authors) > len(listed) else tuple(map(str, listed))


def _listed(body: Body) -> list[tuple[Judge, ...]]:
    lists = [
        _list_at(body, text, found.end())
        for text in (body.text[:CAPTION], body.notes[:_FOOT_OF_FIRST_PAGE])
        for found in body.words["bench"].finditer(text)
    ]
    if found := body.words["syllabus_line"].search(body.text):
        block = body.block_at(found.start())
        start = max(block.start, found.start() - 30)
        line = body.words["took_no_part"].sub("", body.text[start : block.end])
        lists.append(judges_in(body, start, start + len(line)))
    return lists


def _list_at(body: Body, text: str, start: int) -> tuple[Judge, ...]:
    """The judges listed here. None if a name seems to have been cut in two, or out of a longer title."""
    if officer := _OFFICER.search(text, start):
        text = text[: officer.start()]
    names = read_judges(text, start, body.words, across_lines=True)
    judges = distinct(names.judges)
    rest_of_line = body.words["titles"].sub("", text[names.end :].partition("\n")[0])
    is_cut_short = len(judges) == 1 and any(map(str.isalpha, rest_of_line.partition("(")[0]))
    # Where others have an initial, two single names running are one that a line's end has split.
    is_split = any(". " in judge.name for judge in judges) and any(
        " " not in one.name + other.name for one, other in pairwise(judges)
    )
    return judges if names.titled and not is_cut_short and not is_split else ()
