"""Reading what stands around a citation: its parallels, date, court and pinpoint."""

import re
from collections.abc import Iterator, Sequence

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.core.link import CaseCitation, CaseReference, CitedPlace
from lexreader.text.citations.forms import compiled
from lexreader.text.links import keys
from lexreader.text.links.keys import pattern
from lexreader.text.metadata.dates import dates_in

_BEFORE, _AFTER = 130, 80  # characters
_COURT_WORDS = 10
_LONGEST = 500  # pages of one decision
_LISTED = r",? ?(?:and|et|und|to)? ?"
_PAGE = r"(?:,? (?:at )?(?:pp?\. ?)?| ?[(\[<](?!\d{4}\)))(\d{1,5})\b(?! [A-Z][\w.]*[ .]+\d|/)"
_OF_A_STATUTE = r" ?(?:[a-z] )?(?:Abs|Satz|of the (?!judgment)|[A-Z][a-z]*[A-Z]\w*\b(?<!ECHR))"
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def case_citations(text: str, citations: Sequence[Citation], language: str) -> list[CaseCitation]:
    """Each place that cites a case, in text order. A bare name counts only where it surely means the case."""
    strings = list(citation_strings(text, citations))
    found: list[CaseCitation] = []
    meant: dict[str, CaseReference] = {}
    floor = 0
    for string, ceiling in zip(strings, [*(one[0].start for one in strings[1:]), len(text)], strict=False):
        if not string[0].short:
            after = _words_after(text, string[-1].end, ceiling)
            reference = _reference(string, _words_before(text, string[0].start, floor), after, language)
            meant.setdefault(string[0].reference, reference)
            start = _start_with_name(text, string[0], found[-1].end if found else 0)
            found.append(CaseCitation(start, string[-1].end, reference, _place(text, string)))
            floor = string[-1].end + len(after)
    for short in (string[0] for string in strings if string[0].short):
        if (known := meant.get(short.same_as or "")) and (place := _short_place(text, short)) is not None:
            found.append(CaseCitation(short.start, short.end, known, place))
    return _disjoint(sorted(found, key=lambda one: one.start))


def citation_strings(text: str, citations: Sequence[Citation]) -> Iterator[list[Citation]]:
    """The citations of cases, with parallel citations and the numbers of joined cases together."""
    string: list[Citation] = []
    for one in (one for one in citations if one.kind is AuthorityKind.CASE):
        if string and not _continues(text, string, one):
            yield string
            string = []
        string.append(one)
    if string:
        yield string


def _continues(text: str, string: Sequence[Citation], one: Citation) -> bool:
    if one.short or string[0].short or one.start - string[-1].end > _BEFORE:
        return False
    gap = text[string[-1].end : one.start]
    if one.same_as:  # "cert. denied" brings in another court's order
        return not re.search(r"\b(?:den|denied|dismissed)\b", gap)
    joined = keys.is_international(one.reference) and keys.is_international(string[-1].reference)
    return joined and bool(compiled(_LISTED).fullmatch(gap))


def _words_before(text: str, start: int, floor: int) -> str:
    words = text[min(max(floor, start - _BEFORE), start) : start]
    return compiled(rf"[;\n]|{pattern('signal')}").split(words)[-1]


def _words_after(text: str, end: int, ceiling: int) -> str:
    ending = rf"[;\n]|(?<=[\d)\]])\. (?![A-Z][a-zä]+ \d{{4}})(?=[A-Z])|\)|{pattern('joiner')}"
    return compiled(ending).split(text[end : min(end + _AFTER, ceiling)], maxsplit=1)[0]


def _reference(string: Sequence[Citation], before: str, after: str, language: str) -> CaseReference:
    name = next((one.case_name for one in string if one.case_name), "")
    numbers = [one.reference for one in string if keys.is_number(one.reference)]
    reports = [keys.report_key(one.reference) for one in string if one.reference not in numbers]
    reports.append(keys.volume_key(string[0].reference, name))
    international = any(map(keys.is_international, numbers))
    around = f"{before} ; {after}"
    dated = f"{around} {' '.join(one.reference for one in string if one.reference not in numbers)}"
    return CaseReference(
        tuple(filter(None, reports)),
        tuple(map(keys.number_key, numbers)),
        name,
        days_in(around, language),
        tuple(sorted(set(compiled(r"(?<![\d/])(?:19|20)\d\d(?![\d/])").findall(dated)))) if numbers else (),
        keys.stages_in(around) if international else (),
        " ".join(keys.tokens_of(before)[-_COURT_WORDS:]) if numbers and not international else "",
        international,
        string[0].reference,
    )


def days_in(words: str, language: str) -> tuple[str, ...]:
    if not compiled(r"\d{4}").search(words):
        return ()
    return tuple(sorted({found.iso for found in dates_in(words, language) if found.iso}))


def _start_with_name(text: str, first: Citation, floor: int) -> int:
    """The name is what a reader would click, so it is part of the link where it stands just before."""
    name = first.case_name or ""
    earliest = max(first.start - len(name) - 24, floor)
    at = text[earliest : first.start].replace("’", "'").rfind(name) if name else -1
    return earliest + at if at >= 0 else first.start


def _place(text: str, string: Sequence[Citation]) -> CitedPlace:
    paragraph, pages = "", []
    starts = {one.start for one in string}
    for one in string:
        tail = text[one.end : one.end + _AFTER].translate(_DASHES)
        paragraph = paragraph or _paragraph(tail)
        page = compiled(_PAGE).match(tail)
        if page and one.end + page.start(1) not in starts and not keys.is_number(one.reference):
            pages += _pages(one.reference, page[1])
    return CitedPlace(paragraph, tuple(pages))


def _paragraph(tail: str) -> str:
    # What may come between: a date, a series such as "ECHR 2031-X", a court in brackets, or a page.
    between = rf"""(?:[ ,-]|{pattern("aside")}|\([^()]{{1,30}}\)|\d{{1,2}} [A-Z][a-z]+ \d{{4}}
        |pp?\. ?[\d-]{{1,9}}|ECHR \d{{4}}(?:-[IVX]+)?|\[\d{{4}}\] ECR [I-]*\d+){{0,12}}?"""
    number = r"(\d{1,4})(?![\d/]|\.\d)"
    found = compiled(rf"{between}(?:{pattern('paragraph')} ?\[?{number}|\[(\d{{1,3}})\])").match(tail)
    if not found or compiled(_OF_A_STATUTE).match(tail, found.end()):
        return ""
    return found[1] or found[2]


def _pages(reference: str, cited: str) -> list[tuple[int, int]]:
    first = re.search(r"\d+$", reference)
    return [(int(first[0]), int(cited))] if first and 0 <= int(cited) - int(first[0]) < _LONGEST else []


def _short_place(text: str, short: Citation) -> CitedPlace | None:
    """None for a name that may only be a word or a party."""
    if text[short.start].isdigit():  # 410 U.S., at 153
        page = re.search(r"at (\d+)", text[short.start : short.end + 10])
        return CitedPlace(pages=tuple(_pages(short.reference, page[1])) if page else ())
    tail = text[short.end : short.end + 2 * _AFTER].translate(_DASHES)
    if not (sign := compiled(pattern("back_reference")).match(tail)):
        return None
    rest = tail[sign.start() + at :] if (at := sign[0].rfind("at ")) >= 0 else tail[sign.end() :].lstrip(")")
    page = re.match(r",? ?at (?:pp?\. ?)?(\d+)", rest)
    return CitedPlace(_paragraph(rest), tuple(_pages(short.reference, page[1])) if page else ())


def _disjoint(found: Sequence[CaseCitation]) -> list[CaseCitation]:
    kept: list[CaseCitation] = []
    for one in found:
        if not kept or kept[-1].end <= one.start:
            kept.append(one)
    return kept
