"""Mentions that lean on a full citation elsewhere.

Without them, a case that is cited once in the history and then discussed by name would seem to play no part
in the court's reasoning.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.text.citations.american import SHORT_REPORT
from lexreader.text.citations.forms import CAPITAL, compiled
from lexreader.text.citations.identity import identity_of, key_of
from lexreader.text.citations.parties import distinctive_word

_NAME = rf"[{CAPITAL}][\w'-]{{2,30}}"
_BY_NAME = compiled(
    rf"""\b({_NAME})(?= v\.? |,? (?:supra|cited above|above-cited)\b| (?:case|Court|judgment)\b)
    |\b(?:[Ii]n|[Ss]ee|[Uu]nder) ({_NAME})\b(?!')"""
)
_BARE_PROVISION = re.compile(r"(?i:§§?|\b(?:section|article|art\.|čl\.)) ?(\d{1,5}[A-Za-z]?(?:[.-]\d{1,4})*)")
_CAPTION = 600
_GAP = 2  # between a name and its citation


def back_references(
    text: str, full: Sequence[Citation], italics: Sequence[tuple[int, int]], language: str
) -> Iterator[Citation]:
    yield from _bare_provisions(text, full)
    if language == "en":
        yield from _short_reports(text, full)
        yield from _names(text, full, italics)


def _short_reports(text: str, full: Sequence[Citation]) -> Iterator[Citation]:
    cases = (found for found in full if found.kind is AuthorityKind.CASE)
    volumes = _unambiguous([(key_of(found.reference).rpartition(" ")[0], found) for found in cases])
    for match in compiled(SHORT_REPORT).finditer(text):
        if cited := volumes.get(key_of(f"{match['report']} 1").rpartition(" ")[0]):
            yield _leaning_on(cited, *match.span())


def _names(text: str, full: Sequence[Citation], italics: Sequence[tuple[int, int]]) -> Iterator[Citation]:
    first = next((found for found in full if found.case_name), None)
    before_any_other = first.start - len(first.case_name or "") - _GAP if first else 0
    caption = set(re.findall(r"\w+", text[: max(min(_CAPTION, before_any_other), 0)].casefold()))
    named = ((_short_name(found.case_name), found) for found in full if found.case_name)
    # A name that this decision shares means the party, and not the earlier case.
    names = _unambiguous([(name, found) for name, found in named if name and name.casefold() not in caption])
    spans = [match.span(match.lastindex or 0) for match in _BY_NAME.finditer(text)]
    for start, end in (*spans, *italics):
        word = text[start : min(end, start + 40)].split(" ", 1)[0].rstrip(",.;:").removesuffix("'s")
        if cited := names.get(word):
            yield _leaning_on(cited, start, start + len(word))


def _short_name(case_name: str) -> str:
    word = distinctive_word(case_name)
    return word if re.fullmatch(_NAME, word) else ""


def _bare_provisions(text: str, full: Sequence[Citation]) -> Iterator[Citation]:
    def key(match: re.Match[str]) -> str:
        return ("§" if match[0][0] in "§sS" else "art") + match[1]

    statutes = (found for found in full if found.kind is AuthorityKind.STATUTE)
    numbered = ((_BARE_PROVISION.search(found.reference), found) for found in statutes)
    provisions = _unambiguous([(key(match), found) for match, found in numbered if match])
    for match in _BARE_PROVISION.finditer(text) if provisions else ():
        # After a comma, Strasbourg's "§ 45" is a paragraph of the case just cited.
        if (cited := provisions.get(key(match))) and not text.endswith(", ", 0, match.start()):
            yield _leaning_on(cited, *match.span())


def _unambiguous(keyed: Sequence[tuple[str, Citation]]) -> dict[str, Citation]:
    meanings: dict[str, dict[str, Citation]] = defaultdict(dict)
    for key, citation in keyed:
        meanings[key].setdefault(identity_of(citation), citation)
    return {key: next(iter(found.values())) for key, found in meanings.items() if len(found) == 1}


def _leaning_on(cited: Citation, start: int, end: int) -> Citation:
    return cited._replace(start=start, end=end, same_as=cited.same_as or cited.reference, short=True)
