"""The case number, or failing that the neutral citation."""

import re

from lexreader.text.metadata.caption import expression, has_word, words_in
from lexreader.text.metadata.dates import dates_in

_WITHIN_LINES, _UNION_WITHIN_LINES = 25, 8
_SHORT_LINE, _REPORTS_LINE = 70, 160
_REGISTER = r"(?:[^\W\da-z][\w.]{0,5} )"  # as in 4 C 12/31 and II. ÚS 1/02
_FIGURES = r"(?!http)[\w.:/–-]*\d(?:,\d{3}(?!\d))?(?:[\w.:/–-]*\w)?(?:\([\w-]+\))?"
_NUMBER = re.compile(rf"{_REGISTER}{{0,2}}(?:\d{{1,3}} {_REGISTER}{{1,2}})?{_FIGURES}(?: (?i:of) \d{{4}})?")
_NEUTRAL = re.compile(r"ECLI:[A-Z]{2}:[\w.:]+\w|\[\d{4}\] [A-Z]{2}[A-Za-z() ]{0,12} \d+(?: \(\w+\))?")
_EAST_ASIAN = re.compile(r"(?:昭和|平成|令和)\d+年?[(（]\w{1,3}[)）]第\d+号|[(（]\d{4}[)）]\w{2,16}\d号")
_RUNS_ON = re.compile(r" ?[\d/\\-]| of\b")
_SHORT_DATE = re.compile(r"(?:\D+ )?\d\d?([/.])\d\d?\1\d\d")
_LABEL = re.compile(r"^(?i:(?:causa|exp|rol|n[o°º]?|n\.[°º])[.:]? |exp:)+")
_THE_COURT_BELOW = re.compile(
    r"(?i:\bappeal(?:ed)? from)\b.{0,90}$|^(?:Circuit|Chancery|Criminal|Superior) Court for\b"
)
_DATED = re.compile(r" (?:ze dne|zo dňa|vom|du) \d")
_PARTED = re.compile(r"\w[/-]\w.*\d|\d[/-]\d")


def number_in(lines: list[str]) -> str:
    """One that is called so, else one that stands alone on its line."""
    lines = lines[:_WITHIN_LINES]
    cue = re.compile(
        rf"(?:\b{expression('numbered')}|^{expression('numbered_at_the_start')})[.:\s]*(?:[Nn][°º] ?)?"
    )
    # The Union's courts, in any language.
    union = re.compile(rf"(?:\w+ ){{0,3}}{expression('in_the_case')} ([CTE]-\d{{1,4}}/\d\d)\b")
    if found := next(filter(None, map(union.match, lines[:_UNION_WITHIN_LINES])), None):
        return found[1]
    if found := next(filter(None, map(_EAST_ASIAN.match, lines[:4])), None):
        return found[0]
    own = [
        (line, following)
        for index, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False))
        if not _is_another_courts(lines[max(index - 2, 0) : index], line)
    ]
    for line, following in own:
        # It may follow the court's name.
        called = cue.search(line)
        before = words_in(line[: called.start()]) if called else []
        if called and (len(before) <= 3 or (len(line) < 90 and has_word("courts", before[:2]))):
            rest = line[called.end() :] or following.lstrip(": ")
            if (number := _NUMBER.match(rest)) and _is_whole(number, rest):
                return _LABEL.sub("", number[0])
    for line, _ in own:
        if _is_a_number(alone := (_DATED.split(line)[0] if line is lines[0] else line).strip(" -–.")):
            return _LABEL.sub("", alone)
    # A law report's first line has the parties too.
    short = (line for line, _ in own if len(line) < (_REPORTS_LINE if line is lines[0] else _SHORT_LINE))
    return next((found[0] for found in map(_NEUTRAL.search, short) if found), "")


def _is_a_number(line: str) -> bool:
    is_other = dates_in(line) or _SHORT_DATE.fullmatch(line) or line.startswith("Slip ")
    return bool(len(line) > 6 and _NUMBER.fullmatch(line) and _PARTED.search(line) and not is_other)


def _is_another_courts(earlier: list[str], line: str) -> bool:
    # "Argued 2 May 2031" is whole, and no label of what follows.
    labels = (words_in(above) for above in earlier if not dates_in(above))
    label = [word for words in labels if len(words) <= 6 for word in words]
    if earlier and _THE_COURT_BELOW.search(earlier[-1]):
        return True
    return "Judge" in line or has_word("elsewhere", words_in(re.split(r"\d", line)[0])[:6] + label)


def _is_whole(number: re.Match[str], rest: str) -> bool:
    """Not a date, a report's serial number, or a number that a stray space has cut in two."""
    dates = [found.start() for found, _ in dates_in(rest)]
    serial = number[0].isdecimal() and len(rest) > 60
    return (
        not serial
        and 0 not in dates
        and (number.end() + 1 in dates or not _RUNS_ON.match(rest, number.end()))
    )
