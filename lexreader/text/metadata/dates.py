"""The day on which a decision was given. A caption also has the days of hearings and of other decisions."""

import re
from collections.abc import Iterator
from datetime import date

from lexreader.core.document import BlockKind, Document
from lexreader.text.metadata.caption import expression, has_word, month_of, words_in

_MONTH = r"(?P<month>[^\W\d_]{3,14})\.?"
_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)"
_DAY = r"(?P<day>[0-3]?\d)"
_FORMS = [
    re.compile(rf"(?<![\d/-])(?<!\d\.){form}(?![\d/-])", re.IGNORECASE)
    for form in (
        rf"{_DAY}(?:\.|st|nd|rd|th|er|[º°])? ?(?:de |d['’]|day of |of )?{_MONTH},? (?:de |del )?{_YEAR}",
        rf"\b{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
        rf"{_YEAR}(?: m)?\. {_MONTH} {_DAY}",
        rf"{_YEAR}\. ?gada {_DAY}\. ?{_MONTH}",
        rf"{_YEAR} ?[.年년] ?(?P<month>[01]?\d) ?[.月월] ?{_DAY}",
        rf"{_YEAR}[-/](?P<month>[01]\d)[-/](?P<day>[0-3]\d)",
        rf"{_DAY}(?P<mark>[-/.]) ?(?P<month>[0-3]?\d)(?P=mark) ?{_YEAR}",
    )
]
_TOP_LINES, _ALONE_WITHIN, _CLOSING_LINES = 8, 30, 12
_SHORT_LINE = 160
_SENTENCE_END = re.compile(r"(?:(?<=[^\W\d]{5})|(?<=\d{3}))\. (?=[A-Z])")
_ERA = re.compile(r"(?P<era>昭和|平成|令和)(?P<year>\d\d?)年(?P<month>\d\d?)月(?P<day>\d\d?)日")
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}


def date_of(document: Document, lines: list[str], language: str) -> str:
    """The date that is called the decision's, else the only one to stand alone, else the closing one."""
    called, alone = set(), set()
    for index, line in enumerate(lines):
        earlier = lines[index - 1] if index and not dates_in(lines[index - 1]) else ""
        label = words_in(earlier) if earlier.endswith(":") else []
        for before, day, after in _in_context(line, earlier, language, index < _TOP_LINES):
            if "heard" in before and has_word("decided", before):  # both on one day
                called.add(day)
            if has_word("elsewhere", before + after[:3] + label) or has_word("other_days", before):
                continue
            if index < 3 and len(after) < 10 and line.endswith(("判決", "決定")):
                called.add(day)
            elif has_word("decided", before):
                # Further down, "decision of the Board of 5 May" is the one that is challenged.
                if len(before) <= (7 if not index else 4 if index < _TOP_LINES else 3) and (
                    len(after) <= 4 or not index
                ):
                    called.add(day)
            elif index < _ALONE_WITHIN and _stands_alone(line, before, after) and not _is_cited(line):
                alone.add(day)
    # A law report's first line ends with the date, in brackets.
    if lines and (found := dates_in(lines[0], language)) and lines[0].endswith(f"({found[-1][0][0]})"):
        called.add(found[-1][1])
    days = called or alone or _closing_dates(document, language)
    return days.pop() if len(days) == 1 else ""


def _is_cited(line: str) -> bool:
    """As in "LG Lindenau, U. v. 6.2.2031"."""
    return re.search(r"\b(?:U|B|Urt|Beschl)\. ?v\.", line) is not None


def _stands_alone(line: str, before: list[str], after: list[str]) -> bool:
    """With at most a place, or the bare label "Date", and not at the start of a sentence."""
    labelled_otherwise = has_word("dated", before) and len(before) > 1 and ":" not in line
    return (
        len(words_in(line)) <= 6
        and len(before) <= 3
        and len(after) <= 3
        and not (labelled_otherwise or line.endswith(","))
    )


def _in_context(
    line: str, earlier: str, language: str, on_top: bool
) -> Iterator[tuple[list[str], str, list[str]]]:
    """Each date, between the words around it. One that opens its line may have a label above."""
    for sentence in _SENTENCE_END.split(line) if on_top and len(line) < _SHORT_LINE else [line]:
        start = 0
        for found, day in dates_in(sentence, language):
            before = words_in(sentence[start : found.start()])
            if not (before or start) and line.startswith(sentence) and len(label := words_in(earlier)) <= 4:
                before = label if has_word("dated", label) or has_word("decided", label) else label[-3:]
            start = found.end()
            if len(words_in(sentence[:start])) <= 12:
                yield before, day, words_in(sentence[start:])


def dates_in(line: str, language: str = "") -> list[tuple[re.Match[str], str]]:
    """The date is empty where day and month cannot be told apart."""
    return sorted(_dates(line, language), key=lambda found: found[0].start())


def _dates(line: str, language: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in (found for form in (*_FORMS, _ERA) for found in form.finditer(line)):
        day = int(found["day"])
        month = int(found["month"]) if found["month"].isdecimal() else month_of(found["month"])
        if month == 11 and language in ("hr", "bs") and found["month"].lower() == "listopada":
            month = 10  # the same word is November in Polish
        if month and language == "en" and found.groupdict().get("mark") in ("/", "-"):
            if day != month and max(day, month) <= 12:
                yield found, ""
                continue
            month, day = sorted((day, month))
        try:
            yield (
                found,
                date(
                    int(found["year"]) + _ERAS.get(found.groupdict().get("era", ""), 0), month or 0, day
                ).isoformat(),
            )
        except ValueError:
            continue


def _closing_dates(document: Document, language: str) -> set[str]:
    body = [block for block in document.blocks if block.kind is not BlockKind.FOOTNOTE]
    lines = (document.text[max(block.start, block.end - 400) : block.end] for block in body[-_CLOSING_LINES:])
    return {
        day
        for line in lines
        for found, day in dates_in(line, language)[:1]
        if re.fullmatch(expression("closing"), line[: found.start()].strip(" :"))
    }
