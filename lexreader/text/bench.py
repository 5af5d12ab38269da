"""Finds the judges who decided a case."""

from collections.abc import Sequence

from lexreader.core.document import Document
from lexreader.core.opinion import Opinion
from lexreader.text.opinions.bylines import judges_in
from lexreader.text.opinions.judges import Judge, distinct, read_judges
from lexreader.text.opinions.opening import CAPTION, Body
from lexreader.text.opinions.vocabulary import vocabulary

_FOOT_OF_FIRST_PAGE = 400


def find_bench(document: Document, language: str, opinions: Sequence[Opinion]) -> tuple[str, ...]:
    """The judges that the caption lists or, if they speak in turn, the authors. Else none: never a part."""
    body = Body(document, vocabulary(language))
    listed = max(_listed(body), key=len, default=())
    authors = tuple(dict.fromkeys(name for one in opinions for name in (one.author, *one.joined_by) if name))
    in_turn = len(opinions) > 1 and all(one.author and not one.of_court for one in opinions)
    return authors if in_turn and len(authors) > len(listed) else tuple(map(str, listed))


def _listed(body: Body) -> list[tuple[Judge, ...]]:
    lists = [
        distinct(names.judges)
        for text in (body.text[:CAPTION], body.notes[:_FOOT_OF_FIRST_PAGE])
        for found in body.words["bench"].finditer(text)
        if (names := read_judges(text, found.end(), body.words, across_lines=True)).titled
    ]
    if found := body.words["syllabus_line"].search(body.text):
        block = body.block_at(found.start())
        start = max(block.start, found.start() - 30)
        line = body.words["took_no_part"].sub("", body.text[start : block.end])
        lists.append(judges_in(body, start, start + len(line)))
    return lists
