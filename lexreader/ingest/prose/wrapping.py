"""Finds the paragraphs of a text whose line ends may be a writer's or a wrapping program's."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

_UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_FIRST_WORD = re.compile(f"[{_UNSPACED}]|[^ \t]+")
_STOPS = frozenset(".!?:;…。！？：；؟؛।։።፡")
_CLOSERS = "\"'”’»“«)]）」』 \xa0"
_NUMBER = r"\[ ?\d{1,4} ?\]|\(\d{1,3}\)|\d{1,3}(?:\.\d{1,2}){0,3}\.?"
_LONE_NUMBER = re.compile(_NUMBER)
_ITEM = re.compile(
    r"(?:\[ ?(\d{1,4}) ?\]|(\d{1,3})(?:\.\d{1,2})*[.)]|\(?([a-zа-яα-ω])\3{0,2}\)|\(\d{1,2}\)|\(?[ivx]{1,4}\)"
    r"|[IVX]{1,4}\.|[•☐☑☒\uf0a7\uf0b7①-⒛])(?:\s|$)"
)
_WIDEST = 400


class _Line(NamedTuple):
    text: str  # stripped
    indent: int
    width: int
    gap: int  # blank lines before it
    closed: bool  # it ends as a sentence does


class _Wrap(NamedTuple):
    """A line's reach is its width had the next word been kept on it. Wrapped lines reach far."""

    open_reach: int  # from here, a line that ends in mid-sentence was wrapped
    closed_reach: int  # and from here, one that ends a sentence
    gap: int  # blank lines between wrapped lines: one in double spacing
    ragged: bool  # set in proportional type, so that widths in characters are only a guide


def group_lines(lines: Iterable[str]) -> list[list[str]]:
    """The lines that are not blank, stripped, in a list for each paragraph."""
    measured = list(_measure_lines(lines))
    wrap = _measure(measured)
    return _attach_numbers(_mend(_unwrap(measured, wrap) if wrap else [[line.text] for line in measured]))


def _measure_lines(lines: Iterable[str]) -> Iterator[_Line]:
    gap = 0
    for line in lines:
        if stripped := line.strip():
            width = len(line.rstrip())
            yield _Line(stripped, width - len(stripped), width, gap, _is_closed(stripped))
            gap = 0
        else:
            gap += 1


def _is_closed(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in _STOPS


def _goes_on(text: str) -> bool:
    """It opens in lower case, or in a script that has no case, and not as an item of a list."""
    return text[0].isalpha() and not text[0].isupper() and not _ITEM.match(text)


def _reach(line: _Line, following: _Line) -> int:
    word = _FIRST_WORD.match(following.text)
    return line.width + 1 + (word.end() if word else 0)


def _measure(lines: list[_Line]) -> _Wrap | None:
    """Learn the wrapping from the breaks that fall in mid-sentence. None if the text is not wrapped."""
    widths = sorted(line.width for line in lines)
    if len(widths) < 2:
        return None
    characters = list(accumulate(widths))
    usual = widths[bisect_left(characters, characters[-1] * 0.6)]
    full = [pair for pair in pairwise(lines) if 0.7 * usual <= pair[0].width <= 1.5 * usual]
    unfinished = [pair for pair in full if not pair[0].closed]
    broken = [pair for pair in unfinished if _goes_on(pair[1].text) or pair[0].text.isupper()]
    # In short paragraphs few lines end in mid-sentence, but those that do all stop at one margin.
    at_one_margin = len(broken) > 1 and all(_reach(*pair) > widths[-1] for pair in broken)
    if not 16 <= usual <= _WIDEST or (len(unfinished) < 0.5 * len(full) and not at_one_margin):
        return None
    # Wrapped lines crowd below the margin, while paragraphs that lack full stops come in all lengths.
    crowd = sum(width for width in widths if 0.7 * usual <= width <= 1.25 * usual)
    if crowd < 0.45 * characters[-1] or not full:
        return None
    if len(broken) < 0.2 * len(full) or not any(_goes_on(pair[1].text) or len(full) > 9 for pair in broken):
        return None
    reaches = sorted(_reach(*pair) for pair in broken)
    margin = _quantile(sorted(line.width for line, _ in full), 0.97)
    gaps = Counter(following.gap for _, following in broken)
    gap = max((gap for gap, count in gaps.items() if count >= 0.2 * len(broken)), default=0)
    if _quantile(reaches, 0.15) >= margin:
        reach = min(_quantile(reaches, 0.15), margin + 1)
        return _Wrap(reach - 1, reach, gap, ragged=False)
    return _Wrap(_quantile(reaches, 0.02), _quantile(reaches, 0.2), gap, ragged=True)


def _quantile(ordered: list[int], share: float) -> int:
    return ordered[int(share * len(ordered))]


def _unwrap(lines: list[_Line], wrap: _Wrap) -> list[list[str]]:
    groups = [[lines[0].text]]
    # Where blank lines part the paragraphs, a sentence that ends a full line does not end one.
    spaced = _blank_lines_part_paragraphs(lines, wrap)
    last_number = _item_number(lines[0].text) or 0
    for line, following in pairwise(lines):
        reach = _reach(line, following)
        if following.gap > wrap.gap or line.width > 2 * wrap.closed_reach:
            wrapped = len(groups[-1]) > 1 and _turns_the_page(line, following, wrap)
        elif _goes_on(following.text) and wrap.ragged and following.text[0].islower():
            wrapped = not line.closed or reach >= wrap.open_reach * 0.6
        elif not line.closed:
            wrapped = reach >= wrap.open_reach
            if (
                not wrapped
                and wrap.ragged
                and len(groups[-1]) > 1
                and (line.text[-1].isalpha() or line.text[-1] == ",")
            ):
                # Quotations are set narrower.
                wrapped = reach >= wrap.open_reach * 0.6 and not _ITEM.match(following.text)
            elif wrapped and not spaced and _item_number(following.text) == last_number + 1:
                wrapped = line.text[-1] == "," or line.text.rpartition(" ")[2].islower()
        elif spaced:
            wrapped = reach >= wrap.open_reach
        else:
            indented = following.indent > line.indent + 1 and len(groups[-1]) > 1
            wrapped = reach >= wrap.closed_reach and not indented
            wrapped = wrapped and not _opens_item(line.text, following.text, last_number)
        if wrapped:
            groups[-1].append(following.text)
        else:
            groups.append([following.text])
            last_number = _item_number(following.text) or last_number
    return groups


def _turns_the_page(line: _Line, following: _Line, wrap: _Wrap) -> bool:
    """A full line stops in mid-sentence, and the text goes on at the same margin after a wide gap."""
    is_full = wrap.open_reach <= _reach(line, following) and line.width <= 2 * wrap.closed_reach
    is_prose = not line.text.isupper() and following.width > 0.7 * wrap.open_reach
    goes_on = not line.closed and following.indent == line.indent and not _ITEM.match(following.text)
    return following.gap > 2 * wrap.gap + 2 and is_full and is_prose and goes_on


def _blank_lines_part_paragraphs(lines: list[_Line], wrap: _Wrap) -> bool:
    ends = [
        following.gap > wrap.gap
        for line, following in pairwise(lines)
        if line.closed and line.width < 0.7 * wrap.open_reach
    ]
    return sum(ends) >= 0.9 * len(ends) and any(line.gap > wrap.gap for line in lines)


def _item_number(text: str) -> int | None:
    item = _ITEM.match(text)
    return int(item[1] or item[2]) if item and (item[1] or item[2]) else None


def _opens_item(before: str, text: str, last_number: int) -> bool:
    if not _ITEM.match(text):
        return bool(_LONE_NUMBER.fullmatch(text))
    # After "para." or "p.", a number belongs to the citation, unless it is the very one that is due.
    abbreviated = before[-1] == "." and len(before.rpartition(" ")[2]) <= 5
    return not abbreviated or _item_number(text) == last_number + 1


def _mend(groups: list[list[str]]) -> list[list[str]]:
    """Rejoin a sentence that a page's end or a converter broke, whatever the layout."""
    mended: list[list[str]] = []
    for group in groups:
        if mended and group[0][0].islower() and _is_broken(" ".join(mended[-1][-3:]), group[0]):
            mended[-1] += group
        else:
            mended.append(group)
    return mended


def _is_broken(before: str, after: str) -> bool:
    if before[-1] in "-\xad":
        return before[-2:-1].isalnum() and _goes_on(after)
    prose = before.count(" ") > 3 and (len(after) > 15 or after[-1] == ".")
    return len(before) > 45 and before[-1].islower() and prose and after[1:2].islower() and _goes_on(after)


def _attach_numbers(groups: list[list[str]]) -> list[list[str]]:
    """A number alone on a line goes with the paragraph after it, unless it interrupts a sentence."""
    attached: list[list[str]] = []
    waiting = False
    for group in groups:
        lone = len(group) == 1 and bool(_LONE_NUMBER.fullmatch(group[0]))
        if waiting and not lone and _is_number_of(attached[-1][0], group[0]):
            attached[-1] += group
        else:
            attached.append(group)
        waiting = lone
    return attached


def _is_number_of(number: str, text: str) -> bool:
    value = _item_number(number)
    left_empty = value is not None and _item_number(text) == value + 1
    return not left_empty and not (text[0].islower() and _goes_on(text))
