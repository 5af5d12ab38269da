"""Every citation in a decision, in text order."""

import re
from collections.abc import Sequence

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.core.document import Document
from lexreader.text.citations import common_law, european, german, romance, slavic
from lexreader.text.citations.back_references import back_references
from lexreader.text.citations.forms import Form, compiled, key_of
from lexreader.text.citations.names import REACH, name_before, name_between

_FORMS_IN = {
    "en": common_law.FORMS,
    "de": german.FORMS,
    "cs": slavic.CZECH,
    "sk": slavic.CZECH,
    "pl": slavic.POLISH,
    "fr": romance.FRENCH,
    "it": romance.ITALIAN,
}
# One character for one, so that offsets hold.
_PLAIN = {"\n": " ", "’": "'", "ʻ": "'", **dict.fromkeys("‐‑‒–−", "-")}
_BEFORE_A_PARALLEL = re.compile(
    r"(?:,? (?:at |(?:at )?paras?\.? |§§? ?|¶¶? ?|Rn\. |n\. ?)?\[?\d{1,5}(?:-\d{1,5})?\]?){0,3}"
    r"\)?(?: ?[,;=-]){0,2} ?\(?"
)
_IN_A_LIST = re.compile(r"(?:[,;]| ed?)? (?:n\. ?)?")
_SHORTLY_BEFORE = 70
_SERIES = re.compile(r"[\W\d]")


def find_citations(document: Document, language: str) -> list[Citation]:
    """They never overlap. The language chooses the national forms; the European ones are always sought."""
    text = _plain(document)
    taken = bytearray(len(text))

    def claim(start: int, end: int) -> bool:
        if free := taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
        return free

    forms = (*european.FORMS, *_FORMS_IN.get(language, ()))
    matches = [
        (match, form)
        for form in forms
        if not form.needs or compiled(form.needs).search(text)
        for match in compiled(form.pattern).finditer(text)
    ]
    # Where two readings overlap, the longer has more evidence.
    matches.sort(key=lambda found: found[0].start() - found[0].end())
    kept = sorted((found for found in matches if claim(*found[0].span())), key=lambda found: found[0].start())
    full = _citations(document, text, kept, language)
    for found in full:  # a name that stands with its citation is no second mention
        if name := found.case_name:
            before = text.rfind(name, max(found.start - REACH, 0), found.start)
            if (at := max(before, text.find(name, found.end, found.end + len(name) + 2))) >= 0:
                claim(at, at + len(name))
    short = [found for found in back_references(text, full, document.emphases, language) if claim(*found[:2])]
    return sorted(full + short, key=lambda found: found.start)


def _plain(document: Document) -> str:
    text = document.text
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    # A footnote's marker would run into the number before it.
    starts = [0, *(marker.end for marker in document.note_references)]
    ends = [*(marker.start for marker in document.note_references), len(text)]
    return "".join(
        text[start:end].ljust(next - start)
        for start, end, next in zip(starts, ends, [*starts[1:], len(text)], strict=True)
    )


def _citations(
    document: Document, text: str, matches: Sequence[tuple[re.Match[str], Form]], language: str
) -> list[Citation]:
    citations: list[Citation] = []
    last = Citation(0, 0, AuthorityKind.STATUTE, "")
    for match, form in matches:
        start, end = match.span()
        gap = (text, last.end, start) if last.kind is form.kind is AuthorityKind.CASE else None
        in_context = not form.after or compiled(form.after).search(
            text, max(start - _SHORTLY_BEFORE, 0), start
        )
        if not in_context and not (gap and _IN_A_LIST.fullmatch(*gap)):
            continue
        if "reference" in match.re.groupindex:
            start = match.start("reference")
        reference = form.prefix + (match.groupdict().get("reference") or match[0]).rstrip(", ")
        if gap and form.report and _BEFORE_A_PARALLEL.fullmatch(*gap) and _in_other_series(reference, last):
            last = Citation(start, end, form.kind, reference, None, last.same_as or last.reference)
        elif gap and not last.same_as and (name := name_between(*gap)):
            citations[-1] = last._replace(case_name=name)
            last = Citation(start, end, form.kind, reference, None, last.reference)
        elif form.kind is AuthorityKind.CASE:
            floor = max(last.end, document.block_at(start).start)
            last = Citation(start, end, form.kind, reference, name_before(text, start, floor, language))
        else:
            last = Citation(start, end, form.kind, reference)
        citations.append(last)
    return citations


def _in_other_series(reference: str, last: Citation) -> bool:
    return _SERIES.sub("", key_of(reference)) != _SERIES.sub("", key_of(last.reference))
