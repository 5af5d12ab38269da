"""Finds every place that reads like the opening of an opinion. Most of a text is never looked at closely."""

import re
from collections.abc import Iterator

from lexreader.text.opinions.bylines import read_byline, read_delivery, read_template
from lexreader.text.opinions.headings import read_heading
from lexreader.text.opinions.opening import Body, Form, Opening
from lexreader.text.opinions.vocabulary import fold

_REACH = 260  # from the start of an opening to the word that gives it away
_LETTER_SPACED = re.compile(r"(?:\d+ )?\w \w \w \w")
_SENTENCE_START = re.compile(
    r"(?:(?<![A-Z])[.!?][”’\"')\]]?\d{0,3} |(?<=[A-Z]{4})\. |。|[-_]{4} ?)(?=[^\W_])"
)


def find_candidates(body: Body) -> list[Opening]:
    """The possible openings, in text order. They include mentions, running heads and signatures."""
    hinted = set(_near_hints(body))
    gate = body.words["may_be_byline"].match
    named = {block.start for block in body.blocks if gate(body.text, block.start)}
    hinted.update(block.start for block in body.blocks if _LETTER_SPACED.match(body.text, block.start))
    found: list[Opening] = []
    for start in sorted(hinted | named):
        is_inside_last = found and start < found[-1].body
        if is_inside_last and (found[-1].form is not Form.HEADING or body.block_at(start).start < start):
            continue
        if opening := _read(body, start, start in hinted):
            found.append(opening)
    return found


def _read(body: Body, start: int, hinted: bool) -> Opening | None:
    if hinted and (opening := read_delivery(body, start)):
        return opening
    opening = read_byline(body, start) if body.words.cites_titles else read_template(body, start)
    if opening and body.block_at(start).start < start and not _may_run_on(body, opening):
        return None
    return opening or (read_heading(body, start) if hinted else None)


def _may_run_on(body: Body, opening: Opening) -> bool:
    """Whether an opening is plain enough to be believed in the middle of a paragraph."""
    if opening.formula or opening.capitals or not body.words.cites_titles:
        return True
    if opening.form is Form.COURT or (
        opening.form is Form.SIDED and "—" in body.text[opening.body : opening.body + 2]
    ):
        return bool(opening.judges)
    speaks = body.words["first_person"].search(body.text, opening.body, opening.body + 30)
    return bool(speaks) and (opening.form is Form.SIDED or opening.mark == ":")


def _near_hints(body: Body) -> Iterator[int]:
    """The starts of the lines and sentences in which a hint stands, and of the line before a short one."""
    text, folded = body.text, fold(body.text)
    for hint in body.words.hints:
        at = folded.find(hint)
        while at >= 0:
            if not body.words["idle_hint"].match(text, at):
                yield from _starts_before(body, at)
            at = folded.find(hint, at + len(hint))
    for run_on in body.words["run_on"].finditer(text) if len(text) > 800 * len(body.blocks) else ():
        yield run_on.end()


def _starts_before(body: Body, at: int) -> Iterator[int]:
    text, words, index = body.text, body.words, body.index_at(at)
    first = max(at - _REACH, 0)
    yield from (block.start for block in body.blocks[max(index - 1, 0) : index + 1] if block.start >= first)
    for sentence in list(_SENTENCE_START.finditer(text, first, at + 1))[-2:]:
        yield sentence.end()
    for title in words["inline_title"].finditer(text, first, at + 12):
        yield title.start()
    is_marked = text[at].isupper() and (text[at : at + 3].isupper() or not words.cites_titles)
    if is_marked and (named := words.heading.search(text, max(at - 30, 0), at + 40)):
        yield named.start()
