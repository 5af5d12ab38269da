"""The name of a cited case: before its citation, after it, or at the marker of the note that holds it."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from lexreader.text.citations import dutch, german, iberian, romance
from lexreader.text.citations.forms import CAPITAL, compiled
from lexreader.text.citations.parties import (
    only_parties_in,
    parties_after,
    parties_before,
    short_name_before,
)
from lexreader.text.citations.plain_text import PlainText

REACH = 260
_TWO_PAGES = 8000  # characters

# Where parties go unnamed, a case is known by its court and day.
_COURT_IN = {
    "de": german.COURT_AND_DAY,
    "fr": romance.FRENCH_COURT_AND_DAY,
    "it": romance.ITALIAN_COURT,
    "nl": dutch.COURT_AND_DAY,
    "pt": iberian.PORTUGUESE_COURT,
}
_BEFORE_ITS_NUMBER = r"[ ,(-]{0,4}(?:(?:pourvoi |sent\. |ord\. |R\.G\. |AR )?n[°o.r]\.? ?|Az\.:? |AR )?$"
# The Union's courts write "judgment of 3 May 2031, Oakes, C-999/31" in every language.
_AFTER_ITS_DAY = r"\d{4}(?: r\.)?, ([^\W\d][^,;]{1,90}?) ?[,(] ?$"
_UNION_NUMBER = r"[CTF] ?- ?\d|\d{1,3}/[5-8]\d, E"
# They used to write "Case C-999/31 Oakes v Larch [2031] ECR I-1".
_BEFORE_ITS_REPORT = rf",? ([{CAPITAL}][^;:\[\]()]{{1,90}}?),? ?(?=\[\d{{4}}\] ECR)"
_OPENS_A_NOTE = r"\[?(?P<number>\d{1,3})?[\].)]? ?\(?"
# A marker that the file did not raise: "Oakes v Larch,12".
_BARE_MARKER = r"[a-z)][.,:”]?(\d{1,3})(?=[ ,.:;]|$)"
_SENTENCE_END = r"[a-z]{4}[.?!][\"”]? (?=[A-Z])"


class Names:
    """Reads the names of the cases that one decision cites. Offsets are those of the plain text."""

    def __init__(self, plain: PlainText, language: str) -> None:
        self._plain, self._text, self._language = plain, plain.text, language

    def whole_name(self, start: int, end: int, floor: int) -> str | None:
        """Such as "Oakes v Larch". `floor` is where the citation before this one ends."""
        block = self._plain.block_start(start)
        before = self._text[max(start - REACH, floor, block) : start]
        if compiled(_UNION_NUMBER).match(self._text, start):
            if named := compiled(_AFTER_ITS_DAY).search(before):
                return named[1]
            return self._name_in(before) or parties_after(self._text[end : end + 120].lstrip(", "))
        if name := self._name_in(before):
            return name
        if floor < block and not compiled(r"\[?\d").match(before):
            # The name may have a line to itself, or be cut by the end of a page.
            earlier = max(start - REACH, floor, self._plain.block_start(max(block - 2, 0)))
            name = self._name_in(self._text[earlier:start]) if earlier < block else None
        if name or self._language != "en":
            return name
        return (self._at_marker(start) if floor <= block else None) or self._in_last_sentence(
            block, floor, start
        )

    def short_name(self, start: int, floor: int) -> str | None:
        """Such as "Oakes"."""
        floor = max(start - 70, floor, self._plain.block_start(start))
        return short_name_before(self._text[floor:start]) if self._language == "en" else None

    def name_between(self, end: int, report: int) -> str | None:
        """Between a Union case's number and its page in the reports."""
        numbered = compiled(r"\d/\d\d(?: [A-Z]{1,4})?$").search(self._text, max(end - 8, 0), end)
        named = numbered and compiled(_BEFORE_ITS_REPORT).match(self._text, end)
        return named[1] if named and named.end() == report else None

    def _name_in(self, before: str) -> str | None:
        court = _COURT_IN.get(self._language)
        if court and (named := compiled(f"({court}){_BEFORE_ITS_NUMBER}").search(before)):
            return named[1]
        return parties_before(before) if self._language != "de" else None  # there, "v." is "vom"

    def _in_last_sentence(self, block: int, floor: int, start: int) -> str | None:
        """As in "In Oakes v. Larch we said so. 912 U.S. 345"."""
        since = max(block, start - 2 * REACH)
        sentence = compiled(_SENTENCE_END).split(self._text[since:start])[-1]
        ended = compiled(r"[a-z]{3}\.[\"”]? $").search(sentence) and start - len(sentence) >= floor
        return only_parties_in(sentence) if ended and _is_uncited(sentence) else None

    def _at_marker(self, start: int) -> str | None:
        """The name in the text, for a citation that opens a footnote."""
        opening = compiled(_OPENS_A_NOTE).fullmatch(self._text, self._plain.block_start(start), start)
        if not opening:
            return None
        source = self._plain.source_offset(start)
        index = bisect_right(self._markers, source, key=lambda marker: marker[0]) - 1
        if index >= 0 and source < self._markers[index][1]:
            before = self._before_marker(self._markers[index][2])
            sentence = compiled(_SENTENCE_END).split(before)[-1]
            # Another marker in the sentence would be the named case's own.
            alone = not self._has_marker(self._markers[index][2] - len(sentence), self._markers[index][2])
            return self._ending(before) or (
                only_parties_in(sentence) if alone and _is_uncited(sentence) else None
            )
        places = self._bare_markers.get(opening["number"], [])
        last = bisect_right(places, start)
        near = (at for at in places[max(last - 4, 0) : last] if start - at < _TWO_PAGES)
        names = {self._ending(self._before_marker(at)) for at in near} - {None}
        return names.pop() if len(names) == 1 else None

    def _before_marker(self, marker: int) -> str:
        return self._text[max(marker - REACH, self._plain.block_start(max(marker - 1, 0))) : marker]

    def _ending(self, before: str) -> str | None:
        return parties_before(compiled(r" ?\([\"“'‘][^()]{1,40}\)[,.]?$").sub("", before.rstrip("”\"' ")))

    def _has_marker(self, start: int, end: int) -> bool:
        return bisect_right(self._marker_offsets, start) < bisect_right(self._marker_offsets, end - 1)

    @cached_property
    def _markers(self) -> list[tuple[int, int, int]]:
        """Each note's span in the document, and its marker's place in the plain text."""
        markers = self._plain.document.note_references
        return sorted((*marker.note, self._plain.offset_of(marker.start)) for marker in markers)

    @cached_property
    def _marker_offsets(self) -> list[int]:
        return sorted(offset for *_, offset in self._markers)

    @cached_property
    def _bare_markers(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for match in compiled(_BARE_MARKER).finditer(self._text):
            places[match[1]].append(match.start(1))
        return places


def _is_uncited(sentence: str) -> bool:
    """Whether the case that it names has no citation there, and no second case is hinted at."""
    return not re.search(r"\[\d{4}\]|\d [A-Z][\w.]* \d|\b[Rr]e [A-Z]|supra|above", sentence)
