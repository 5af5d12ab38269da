"""Every citation in a decision, in text order."""

import re
from collections.abc import Iterator, Sequence

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.core.document import Document
from lexreader.text.citations import american, commonwealth, dutch, european, german, iberian, romance, slavic
from lexreader.text.citations.back_references import back_references
from lexreader.text.citations.forms import Form, compiled
from lexreader.text.citations.identity import series_of
from lexreader.text.citations.names import REACH, Names
from lexreader.text.citations.plain_text import PlainText

_FORMS_IN = {
    "en": (*commonwealth.FORMS, *american.FORMS),
    "de": german.FORMS,
    "cs": slavic.CZECH,
    "sk": slavic.CZECH,
    "pl": slavic.POLISH,
    "fr": romance.FRENCH,
    "it": romance.ITALIAN,
    "es": iberian.SPANISH,
    "pt": iberian.PORTUGUESE,
    "nl": dutch.FORMS,
}
_PINPOINTS = r"""(?:(?:, ?| )(?:& |and )?(?:at |(?:at )?(?:paras?|pp?)\.? |(?:at )?(?:§§?|¶¶?) ?
    |Rn\. |nn?\.? ?)?(?:\[?\*?\d{1,5}\]?(?:-\[?\d{1,5}\]?)?|[_-]{2,5})){0,5}"""
_BEFORE_A_PARALLEL = rf"{_PINPOINTS}\)?(?: ?[,;:=-]){{0,2}} ?(?:\(|\[;? ?)?"
# "(2d Cir. 2031), cert. denied, " and "(2031), aff'd, "
_HISTORY = rf"""{_PINPOINTS}\]?(?: ?[(\[][^()\[\]]{{1,60}}[)\]]){{0,3}}[,;]? (?:and )?(?:(?P<refused>(?:cert
    |rev|review|writs?|appeal|app|lv|leave|reh'g|trans|perm\. app)\.? (?:denied|den|dismissed)\.?)
    |(?:(?:summarily |,? (?:and )?)?(?:aff'd|affd|rev'd|revd|affirmed|reversed|vacated|modified|(?:cert\.
    |writ) granted)\.?(?: in part| per curiam| mem\.)?){{1,2}}(?: on other grounds)?(?: by)?),? (?:
    (?:[\d-]{{5,10}},? )+\([^()]{{1,30}}\), )?"""
_IN_A_LIST = r"(?:[,;]| ed?| y)? (?:n\. ?)?"
_JOINED = r",? (?:and|et|und) |, | to "

_Found = tuple[re.Match[str], Form]


class _Claims:
    """The stretches of the text that a citation has taken."""

    def __init__(self, length: int) -> None:
        self._taken = bytearray(length)

    def first_taken(self, start: int, end: int) -> int:
        return self._taken.find(1, start, end)

    def claim(self, start: int, end: int) -> bool:
        if free := self.first_taken(start, end) < 0:
            self._taken[start:end] = b"\1" * (end - start)
        return free


def find_citations(document: Document, language: str) -> list[Citation]:
    """They never overlap. The language chooses the national forms; the European ones are always sought."""
    plain = PlainText(document)
    text, claims = plain.text, _Claims(len(plain.text))
    forms = (*european.FORMS, *_FORMS_IN.get(language, ()))
    matches = _disjoint([(match, form) for form in forms for match in form.matches(text)], claims)
    full = _citations(text, sorted(matches, key=lambda found: found[0].start()), Names(plain, language))
    for found in full:  # a name that stands with its citation is no second mention
        if name := found.case_name:
            before = text.rfind(name, max(found.start - REACH, 0), found.start)
            if (at := max(before, text.find(name, found.end, found.end + len(name) + 2))) >= 0:
                claims.claim(at, at + len(name))
    italics = [
        (plain.offset_of(start), plain.offset_of(end))
        for start, end, italic, _ in document.emphases
        if italic
    ]
    short = [found for found in back_references(text, full, italics, language) if claims.claim(*found[:2])]
    return [
        found._replace(start=plain.source_offset(found.start), end=plain.source_offset(found.end - 1) + 1)
        for found in sorted(full + short, key=lambda found: found.start)
    ]


def _disjoint(matches: list[_Found], claims: _Claims) -> Iterator[_Found]:
    """Of two readings that overlap, the longer has more evidence. The other may still end sooner."""
    for match, form in sorted(matches, key=lambda found: (found[1].doubtful, -len(found[0][0]))):
        if claims.claim(*match.span()):
            yield match, form
        elif form.kind is AuthorityKind.STATUTE:
            shorter = match.re.match(match.string, match.start(), claims.first_taken(*match.span()))
            if shorter and claims.claim(*shorter.span()):
                yield shorter, form


def _citations(text: str, matches: Sequence[_Found], names: Names) -> list[Citation]:
    citations: list[Citation] = []
    parallels: list[Citation] = []  # the case last cited, in each of its reports
    for match, form in matches:
        floor = citations[-1].end if citations else 0
        gap = text[floor : match.start()] if parallels and match.start() - floor < REACH else None
        if not _in_context(match, form, gap):
            continue
        start = match.start("reference") if "reference" in match.re.groupindex else match.start()
        reference = form.prefix + text[start : match.end("reference" if start > match.start() else 0)].rstrip(
            ", "
        )
        found = Citation(start, match.end(), form.kind, reference)
        if form.kind is AuthorityKind.STATUTE:
            parallels = []
        elif gap is not None and _is_parallel(found, form, text[floor:start], parallels):
            found = found._replace(same_as=parallels[0].reference)
            parallels.append(found)
        elif len(parallels) == 1 and (name := names.name_between(floor, match.start())):
            citations[-1] = parallels[0]._replace(case_name=name)
            found = found._replace(same_as=parallels[0].reference)
            parallels = [citations[-1], found]
        else:
            on_appeal = gap is not None and compiled(_HISTORY).fullmatch(gap)
            name = parallels[0].case_name if on_appeal else names.whole_name(match.start(), found.end, floor)
            if form.doubtful and not name:
                continue
            found = found._replace(
                case_name=name or (names.short_name(start, floor) if form.report else None)
            )
            parallels = [found]
        citations.append(found)
    return citations


def _in_context(match: re.Match[str], form: Form, gap: str | None) -> bool:
    if not form.after or (gap is not None and compiled(_IN_A_LIST).fullmatch(gap)):
        return True
    return bool(compiled(form.after).search(match.string, max(match.start() - form.reach, 0), match.start()))


def _is_parallel(found: Citation, form: Form, gap: str, parallels: Sequence[Citation]) -> bool:
    """Whether it is another report of the same case, a number joined with it, or a refusal to review it."""
    if not form.report:
        joined = form in european.FORMS and series_of(found.reference) == series_of(parallels[-1].reference)
        return joined and bool(parallels[0].case_name and compiled(_JOINED).fullmatch(gap))
    if (history := compiled(_HISTORY).fullmatch(gap)) and history["refused"]:
        return True
    beside = compiled(_BEFORE_A_PARALLEL).fullmatch(gap)
    return bool(beside) and series_of(found.reference) not in {
        series_of(it.reference) for it in parallels[-2:]
    }
