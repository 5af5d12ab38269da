"""Reads a heading that names a separate opinion: "Abweichende Meinung des Richters Pell"."""

import re

from lexreader.core.document import BlockKind
from lexreader.core.opinion import OpinionKind
from lexreader.text.opinions.judges import Names, read_judges, read_unspaced
from lexreader.text.opinions.opening import Body, Form, Opening, ends_sentence

_ENUMERATOR = re.compile(r"(?:[\[(]?(?:\d{1,4}|[IVXL]{1,5}|[A-Z](?=[.)]))[\])]?(?:\.?-|[.)])?\s+)?[-–—*_ ]*")
_GAP = re.compile(r"(?:[ ,/()]|[-–—] |\d{1,2}(?=\s)){0,6}")
_CLOSE = re.compile(r"[ )*\d]{0,5}(?:(?P<stop>[.:]-?(?=\s|\Z))|(?=\n)|\Z)")
_FIRST_PARAGRAPH = re.compile(r" 1\. ")
_LONGEST = 330  # of a heading's line


def read_heading(body: Body, start: int) -> Opening | None:
    """The opening that a heading at `start` makes, if the words there are one."""
    text, words, block = body.text, body.words, body.block_at(start)
    if words.unspaced:
        return _read_unspaced_heading(body, start)
    if line := words["uncased_heading"].match(text, start):
        judges = read_judges(line["names"].upper(), 0, words).judges
        return Opening(start, line.end(), Form.HEADING, judges, (), *_kind(body, start, line.end()))
    first = _skip(_ENUMERATOR, text, start)
    named = words.heading.search(text, first, min(first + 200, len(text)))
    if not named or named.start() >= block.end or (text[first].islower() and not words.caseless):
        return None
    before = read_judges(text[: named.start()][first:], _skip_fillers(body, first) - first, words)
    reached = _skip_fillers(body, first + before.end if before.titled else first, until=named.start())
    if reached < named.start() or (before.titled and words.cites_titles):
        return None
    phrase_end = _skip_fillers(body, named.end())
    after = _judges_after(body, phrase_end)
    names = before if before.titled else after
    end = after.end if after.judges and not before.titled else phrase_end
    joined = _joiners(body, end)
    end = joined.end if joined.judges else end
    capitals = named[0].isupper()
    close = _close(body, start, end, capitals, names)
    if close is None or (start > block.start and not capitals and not names.titled):
        return None
    if words["mentions"].search(text, start, close) or (
        first > start and words.cites_titles and not capitals
    ):
        return None
    kind, presumed = _kind(body, start, close)
    return Opening(start, close, Form.HEADING, names.judges, joined.judges, kind, presumed, capitals)


def _read_unspaced_heading(body: Body, start: int) -> Opening | None:
    """In Chinese, Japanese, Korean and Thai a heading is a short line that ends with the opinion's name."""
    text, words, block = body.text, body.words, body.block_at(start)
    named = list(words.heading.finditer(text, start, block.end)) if block.end - start < 70 else []
    if not named or start > block.start or text[named[-1].end() : block.end].strip(" ]）)】:："):
        return None
    lines = (text[start : named[0].start()], *body.lines(block.end + 1, body.end, 0))
    signed = next((line for line in lines if len(line) < 50 and words["titles"].search(line)), "")
    judges = read_unspaced(words["fillers"].sub("、", signed), words)
    return Opening(start, block.end, Form.HEADING, judges, (), *_kind(body, start, block.end))


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _skip_fillers(body: Body, at: int, until: int | None = None) -> int:
    """Pass over the words of a heading that name nobody: "joint", "partly", "and concurring", "of"."""
    text, words = body.text, body.words
    for _ in range(14):
        ahead = _skip(_GAP, text, at)
        if until is not None and ahead >= until:
            return until
        lists = (words["fillers"], words["partly"], words["and"], *([words.heading] if until else []))
        found = next(filter(None, (pattern.match(text, ahead) for pattern in lists)), None)
        if not found:
            break
        at = found.end()
    return at


def _judges_after(body: Body, at: int) -> Names:
    """The judges named in the rest of the heading, or at the head of the next lines."""
    text, words = body.text, body.words
    here = _skip(_GAP, text, at + text.startswith(":", at))
    if not text.startswith("\n", here):
        return read_judges(text, here, words)
    index = body.index_at(here) + 1
    for n, block in enumerate(body.blocks[index : index + 3]):
        names = read_judges(text, _skip_fillers(body, block.start), words)
        fills_line = body.block_at(names.end).end - names.end < 3
        is_full_name = any(" " in judge.name for judge in names.judges) and not words.cites_titles
        fills_line = fills_line or bool(_FIRST_PARAGRAPH.match(text, names.end))
        if names.titled and (fills_line or not words.cites_titles):
            return names
        if n == 0 and fills_line and is_full_name and not words.caseless:
            return names
        if block.end - block.start > 200:
            break
    return Names((), at, False, False)


def _joiners(body: Body, at: int) -> Names:
    joins = body.words["joined_by"].match(body.text, _skip(re.compile(r"[\s,(]{0,4}"), body.text, at))
    return read_judges(body.text, joins.end(), body.words) if joins else Names((), at, False, False)


def _close(body: Body, start: int, end: int, capitals: bool, names: Names) -> int | None:
    """Where the heading ends, or None if its words run on as a sentence."""
    text, block = body.text, body.block_at(end)
    if close := _CLOSE.match(text, end):
        runs_on = close["stop"] and close.end() < block.end
        return None if runs_on and not (capitals or names.titled or body.words.caseless) else close.end()
    if block.start > start:  # the judges were found on a later line, so the first was a whole heading
        return end
    is_short = block.end - start < _LONGEST
    if body.words["regarding"].match(text, _skip(_GAP, text, end)):
        return block.end if is_short else end if names.titled or capitals else None
    if capitals:
        return block.end if is_short and text[start : block.end].isupper() else end
    runs_into_text = names.titled and text[end + 1 : end + 2].isupper()  # the line break was lost
    if runs_into_text and body.words["first_person"].search(text, end, end + 200):
        return end
    is_title = names.titled and not ends_sentence(text[start : block.end]) and not body.words.cites_titles
    return (
        block.end if is_short and (is_title or (block.kind is BlockKind.HEADING and names.titled)) else None
    )


def _kind(body: Body, start: int, end: int) -> tuple[OpinionKind, bool]:
    """The side that the heading's words give, and whether they only suggest it."""
    text, words = body.text, body.words
    said = {
        (found.lastgroup or "").rstrip("0123456789") for found in words.heading.finditer(text, start, end)
    }
    firmly = "dissenting" in said or bool(words["dissenting"].search(text, start, end))
    concurs = "concurring" in said or bool(words["concurring"].search(text, start, end))
    if firmly or ("usually_dissenting" in said and not concurs):
        if concurs or words["partly"].search(text, start, end):
            return OpinionKind.PARTLY_DISSENTING, False
        return OpinionKind.DISSENTING, not firmly
    return (OpinionKind.CONCURRING, False) if concurs else (OpinionKind.SEPARATE, True)
