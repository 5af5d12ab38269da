"""Dates as courts write them, in any language."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from lexreader.text.metadata.vocabulary import month_of, number_of, two_thousand, words_of_token

_MONTH = r"(?P<month>[^\W\d_]{3,14}|[\u0900-\u0963]{2,12})\.?"
_DAY = r"(?<![\d/])(?P<day>\d?\d)"
_TOKEN = re.compile(r"\w+")
_ORDERS = {"day-first", "month-first"}
_REACH = 48  # characters before the year
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}
_CHINESE_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_FIRST_OF_LAST_CENTURY = 60  # of years in two figures


class WrittenDate(NamedTuple):
    """A date and where it stands."""

    start: int
    end: int
    iso: str  # empty where day and month cannot be told apart
    form: str  # "day-first" or "month-first" where the month is a word, else "figures" or "year-first"


class _Patterns:
    def __init__(self) -> None:
        # Every pattern that scans opens with a character class, which is many times faster than a boundary.
        self.year = re.compile(r"[12١٢۱۲१२][06-9٠٩۰۹०९]\d\d(?<!\d{5})(?!\d)")
        ordinal = r"(?: ?(?:[.º°»\"”)]|(?:st|nd|rd|th|er|ης?|-?го|ú|ain|f?ed|ydd)\b))?"
        self.day_first = re.compile(
            rf"{_DAY}{ordinal}[\s-]?"
            r"(?:(?:d[ií]as )?d(?:el|o) m[eê]s de |de |d['’]|day of |of |ng |ta?['’] ?)?"
            rf"{_MONTH}(?:,?\s|,|-)(?:del? (?:año )?|A\.? ?D\.?,? |سنة )?$",
            re.IGNORECASE,
        )
        self.month_first = re.compile(rf"\b{_MONTH} ?{_DAY}(?i:st|nd|rd|th)?(?: ?,\s?|\s)$")
        self.figures = re.compile(
            rf"(?<![\d-])(?<!\d\.){_DAY}(?P<mark>[-/.]) ?(?P<month>\d?\d|[IVX]+)(?P=mark) ?$"
        )
        self.year_first = [
            re.compile(rf"(?: m)?\. (?:évi )?{_MONTH} (?:hó )?{_DAY}(?!\d)"),
            re.compile(rf"\. ?gada {_DAY}\. ?{_MONTH}"),
            re.compile(rf"[ -](?:yil|йил|жылғы|жылдын|жылы|թվականի|წლის) {_DAY}[ -]{_MONTH}"),
            re.compile(rf"(?:-?e?ko| թվականի| йил) {_MONTH} (?:ойининг )?{_DAY}(?!\d)"),
            re.compile(rf" оны (?P<month>\d\d?) (?:д[уү]г\w+ )?сарын {_DAY}"),
            re.compile(r" ?[.年년] ?(?P<month>[01]?\d) ?[.月월] ?(?P<day>[0-3]?\d)(?![\d/])"),
            re.compile(r"[-/](?P<month>[01]\d)[-/](?P<day>[0-3]\d)(?![\d/-])"),
        ]
        self.short = re.compile(r"(?:Date|Filed):? (?:(\d{4})(\d\d)(\d\d)|(\d\d?)/(\d\d?)/(\d\d))(?![\d/])")
        self.vietnamese = re.compile(rf"{_DAY} tháng (?P<month>\d\d?) năm $")
        self.sittings = re.compile(
            r":\s+(?:(?:[A-Z][a-z]{2,8} )?\d\d?(?:[;,&–-]| and| )*\s*){1,8}\.(?!\s*\d{4}:)"
        )
        self.east_asian = re.compile(r"(昭和|平成|令和|(?=[一二]))(\w{1,4})年(\w\w?)月(\w{1,3}?)日")


_patterns = cache(_Patterns)


def dates_in(text: str, language: str = "") -> list[WrittenDate]:
    """In text order. In English, 5/6/2031 is read in the order of the text's other dates, or not at all."""
    found = [*filter(None, (_around(text, year, language) for year in _patterns().year.finditer(text)))]
    orders = {one.form for one in found if " day " not in text[one.start : one.end].lower()} & _ORDERS
    settled = (_in_order(text, one, orders) if not one.iso else one for one in found)
    others = (*(_short_dates(text) if language == "en" else ()), *(_east_asian(text) if "年" in text else ()))
    return sorted((*settled, *others, *_in_words(text, language)))


def _around(text: str, year: re.Match[str], language: str) -> WrittenDate | None:
    patterns, (start, end) = _patterns(), year.span()
    in_a_number = text[start - 1 : start] == "." and text[max(start - 4, 0) : start - 3] == "-"
    if text[end : end + 1] in " .年년-/:ke" and not in_a_number:
        if text[end : end + 1] == ":" and (last := _last_sitting(text, year)):
            return last
        for pattern in patterns.year_first:
            if (found := pattern.match(text, end)) and (iso := _iso(year[0], found, language)):
                return WrittenDate(start, found.end(), iso, "year-first")
    reach, before = max(start - _REACH, 0), text[max(start - 4, 0) : start].rstrip(" ,\n")
    if before[-1:] in ".-/" and (found := patterns.figures.search(text, max(start - 10, 0), start)):
        return _in_figures(found, year, language)
    if before.endswith("năm") and (found := patterns.vietnamese.search(text, reach, start)):
        iso = _iso(year[0], found, language)
        return WrittenDate(found.start(), end, iso, "day-first") if iso else None
    forms = [("month-first", patterns.month_first)] if before[-1:].isdecimal() or language == "en" else []
    for form, pattern in [] if before[-1:] == "/" else [("day-first", patterns.day_first), *forms]:
        if (found := pattern.search(text, reach, start)) and (iso := _iso(year[0], found, language)):
            return WrittenDate(found.start(), end, iso, form)
    return None


def _in_figures(found: re.Match[str], year: re.Match[str], language: str) -> WrittenDate | None:
    day, month = int(found["day"]), _month(found["month"], language)
    if re.match(r"[/-]\w|\.\d", year.string[year.end() : year.end() + 2]):
        return None
    if language == "en" and found["mark"] != "." and found["month"].isdecimal():
        if day != month and max(day, month) <= 12:
            return WrittenDate(found.start(), year.end(), "", "figures")
        month, day = sorted((day, month))
    iso = _written(int(year[0]), month, day)
    return WrittenDate(found.start(), year.end(), iso, "figures") if iso else None


def _in_order(text: str, found: WrittenDate, orders: set[str]) -> WrittenDate:
    if len(orders) != 1:
        return found
    first, second, year = map(int, re.findall(r"\d+", text[found.start : found.end]))
    month, day = (first, second) if "month-first" in orders else (second, first)
    return found._replace(iso=_written(year, month, day))


def _short_dates(text: str) -> Iterator[WrittenDate]:
    """Canada's 20310520 and the American 5/20/31, which are believed only after a label."""
    for found in _patterns().short.finditer(text) if "Date" in text or "Filed" in text else ():
        if found[1]:
            year, month, day = map(int, found.group(1, 2, 3))
        else:
            month, day, year = map(int, found.group(4, 5, 6))
            year += 1900 if year >= _FIRST_OF_LAST_CENTURY else 2000
        is_american = "Filed" in found[0] or "Decision Date" in text or day > 12
        if (found[1] or is_american) and (iso := _written(year, month, day)):
            yield WrittenDate(found.start(1 if found[1] else 4), found.end(), iso, "figures")


def _last_sitting(text: str, year: re.Match[str]) -> WrittenDate | None:
    """The Eastern Caribbean's "2031: April 2; May 20." lists the hearings, then the day of delivery."""
    if not (found := _patterns().sittings.match(text, year.end())) or ";" not in found[0]:
        return None
    month, day = (re.findall(part, found[0])[-1:] or ["0"] for part in (r"[A-Z][a-z]+", r"\d+"))
    iso = _written(int(year[0]), _month(month[0], "en"), int(day[0]))
    return WrittenDate(year.start(), found.end() - 1, iso, "year-first") if iso else None


@cache
def _year_in_words(language: str) -> re.Pattern[str] | None:
    if not (words := two_thousand(language)):
        return None
    return re.compile(rf"(?:{words}|{words.title()}|{words.upper()})\b")


def _in_words(text: str, language: str) -> Iterator[WrittenDate]:
    """As in "quince de marzo de dos mil treinta y uno" and "the 3rd day of May, two thousand and ten"."""
    for found in pattern.finditer(text) if (pattern := _year_in_words(language)) else ():
        before = [
            token
            for token in reversed([*_TOKEN.finditer(text, max(found.start() - 2 * _REACH, 0), found.start())])
            if not _is("fills", token)
        ]
        day, first = _numeral(before[1:5], backwards=True)
        years, last = _numeral([*_TOKEN.finditer(text, found.end(), found.end() + _REACH)][:4])
        if first and (iso := _written(2000 + years, month_of(before[0][0]) or 0, day)):
            end = (last or found).end()
            repeated = text.startswith(f" ({iso[:4]})", end)
            yield WrittenDate(first.start(), end + repeated * len(" (2031)"), iso, "day-first")


def _numeral(tokens: list[re.Match[str]], backwards: bool = False) -> tuple[int, re.Match[str] | None]:
    """The number that the tokens open with, and its farthest token. A day may be in figures."""
    values: list[int] = []
    farthest = None
    for token in (one for one in tokens if not _is("joins", one)):
        if backwards and not values and (figures := re.match(r"\d+", token[0])):
            return int(figures[0]), token
        value = number_of(token[0])
        tens, units = (value, sum(values)) if backwards else (sum(values), value)
        if not value or (values and (tens % 10 or units >= 10)):
            break
        values.append(value)
        farthest = token
    return sum(values), farthest


def _is(kind: str, token: re.Match[str]) -> bool:
    return token[0].isalpha() and any(kind in word.kinds for word in words_of_token(token[0]))


def _east_asian(text: str) -> Iterator[WrittenDate]:
    for found in _patterns().east_asian.finditer(text):
        figures = [_in_arabic_figures(part) for part in found.group(2, 3, 4)]
        if all(map(str.isdecimal, figures)):
            year, month, day = map(int, figures)
            if (year := year + _ERAS.get(found[1], 0)) > 1900 and (iso := _written(year, month, day)):
                yield WrittenDate(*found.span(), iso, "year-first")


def _in_arabic_figures(number: str) -> str:
    tens, ten, units = number.replace("元", "1").translate(_CHINESE_DIGITS).partition("十")
    return (tens or "1") + (units or "0") if ten else tens


def _iso(year: str, found: re.Match[str], language: str) -> str:
    return _written(int(year), _month(found["month"], language), int(found["day"]))


def _month(written: str, language: str) -> int:
    if written.isdecimal():
        return int(written)
    if written in _ROMAN:
        return _ROMAN.index(written) + 1
    # The same word is November in Polish.
    return 10 if language in ("hr", "bs") and written.lower() == "listopada" else month_of(written) or 0


def _written(year: int, month: int, day: int) -> str:
    try:
        return date(year, month, day).isoformat() if 1600 <= year < 2100 else ""
    except ValueError:
        return ""
