"""The day on which a decision was given. A caption also has the days of hearings and of other decisions."""

import re
from collections.abc import Iterator
from datetime import date

from lexreader.app.details.caption import expression, has_word, month_of, words_in
from lexreader.core.document import BlockKind, Document

_MONTH = r"(?P<month>[^\W\d_]{3,14})\.?"
_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)"
_DAY = r"(?P<day>[0-3]?\d)"
_FORMS = [
    re.compile(rf"(?<![\d/-])(?<!\d\.){form}(?![\d/-])", re.IGNORECASE)
    for form in (
        rf"{_DAY}(?:\.|st|nd|rd|th|er|[º°])? ?(?:de |d['’]|day of |of )?{_MONTH},? (?:de |del )?{_YEAR}",
        rf"\b{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
        rf"{_YEAR}(?:\. gada| m\.|\.) (?:{_MONTH} ){_DAY}",
        rf"{_YEAR} ?[-/.年년] ?(?P<month>[01]?\d) ?[-/.月월] ?{_DAY}",
        rf"{_DAY}(?P<mark>[-/.]) ?(?P<month>[0-3]?\d)(?P=mark) ?{_YEAR}",
    )
]
_TOP_LINES, _CLOSING_LINES = 8, 12


def date_of(document: Document, lines: list[str], language: str) -> str:
    """A date that is called the decision's, else the only one to stand alone, else that of the closing formula."""
    called, alone = set(), set()
    for index, line in enumerate(lines):
        start = 0
        for found, day in dates_in(line, language):
            before, after = words_in(line[start : found.start()]), words_in(line[found.end() :])
            label = words_in(lines[index - 1]) if index and not start and not before else []
            if len(label) > 4 or (label and any(dates_in(lines[index - 1], language))):
                label = []
            start = found.end()
            if has_word("elsewhere", label + before + after[:3]) or len(words_in(line[:start])) > 12:
                continue
            if has_word("decided", label + before):
                # Further down, "decision of the Board of 5 May" is the one that is challenged.
                if len(before) <= (7 if index < _TOP_LINES else 3) and (len(after) <= 4 or not index):
                    called.add(day)
            elif len(before) <= 3 and len(after) <= 2:
                alone.add(day)
    days = called or alone or _closing_dates(document, language)
    return days.pop() if len(days) == 1 else ""


def dates_in(line: str, language: str = "") -> list[tuple[re.Match[str], str]]:
    """The date is empty where day and month cannot be told apart."""
    return sorted(_dates(line, language), key=lambda found: found[0].start())


def _dates(line: str, language: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in (found for form in _FORMS for found in form.finditer(line)):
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
            yield found, date(int(found["year"]), month or 0, day).isoformat()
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
