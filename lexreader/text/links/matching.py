"""What a decision is known by, and whether a citation means it. In doubt, it does not."""

import re
from collections.abc import Iterator, Sequence

from lexreader.core.citation import Citation
from lexreader.core.document import Document
from lexreader.core.link import CaseIdentity, CaseReference
from lexreader.core.metadata import Metadata
from lexreader.text.citations.forms import compiled
from lexreader.text.citations.parties import is_whole
from lexreader.text.links import keys
from lexreader.text.links.references import citation_strings

_CAPTION, _BENCH, _TOP = 1500, 800, 400  # characters
_STEM = 4  # letters that an abbreviated word keeps


def identity_of(
    document: Document, details: Metadata, citations: Sequence[Citation], language: str
) -> CaseIdentity:
    """From its details, and from the citations that its caption prints beside those."""
    text, declared = document.text[:_CAPTION], document.declared
    own = [
        reference
        for field in (details.citation, declared.ecli, details.number)
        for reference in _references_in(field or "", language)
    ]
    own += _printed_as_own(text, [one for one in citations if one.end <= _CAPTION], own, details)
    numbers = [one for one in own if keys.is_number(one)] + _listed(details.number or "")
    reports = [keys.report_key(one) for one in own if not keys.is_number(one)]
    reports += [keys.volume_key(one, details.title) for one in own if not keys.report_key(one)]
    return CaseIdentity(
        tuple(dict.fromkeys(filter(None, reports))),
        tuple(dict.fromkeys(filter(None, map(keys.number_key, numbers)))),
        keys.name_key(details.title),
        details.date or "",
        keys.stages_in(text[:_BENCH], caption=True),
        " ".join(keys.tokens_of(details.court or "")),
        " ".join(dict.fromkeys(keys.name_key(f"{details.title} {text}").split())),
    )


def keys_sought(reference: CaseReference) -> set[str]:
    """A decision that the reference means has one of these among its `keys_held`."""
    named = [keys.name_key(reference.name)] if is_whole(reference.name) else []
    return {*reference.reports, *reference.numbers, *named} - {""}


def keys_held(identity: CaseIdentity) -> set[str]:
    return {*identity.reports, *identity.numbers, identity.name} - {""}


def means(reference: CaseReference, held: CaseIdentity, cited_on: str = "") -> bool:
    """`cited_on` is the date of the citing decision, which cannot cite a later one."""
    if cited_on and held.day[: len(cited_on)] > cited_on:
        return False
    if set(reference.reports) & set(held.reports):
        return not _names_differ(reference, held)
    if _reports_differ(reference, held):
        return False
    if set(reference.numbers) & set(held.numbers):
        return held.day in reference.days or _is_undated_match(reference, held)
    return (
        held.day in reference.days
        and is_whole(reference.name)
        and keys.name_key(reference.name) == held.name
        and not (reference.numbers and held.numbers)
    )


def is_own(reference: CaseReference, own: CaseIdentity) -> bool:
    """Whether a decision speaks of itself. With another date, its number means an earlier stage."""
    if set(reference.reports) & set(own.reports):
        return True
    return bool(set(reference.numbers) & set(own.numbers)) and (
        not reference.days or own.day in reference.days
    )


def _is_undated_match(reference: CaseReference, held: CaseIdentity) -> bool:
    """A number alone is not enough: other courts use it, and so do the case's other decisions."""
    if reference.days and len(held.day) > len("2031"):
        return False
    if held.day and reference.years and held.day[:4] not in reference.years:
        return False
    if reference.international:
        # National courts have numbers like Strasbourg's, but none like Luxembourg's.
        is_lettered = reference.numbers[0][0].isalpha()
        return reference.stages == held.stages and (is_lettered or bool(_shared_words(reference, held)))
    court, before = held.court.split(), reference.court.split()
    has_seat = len(court) > 1 or held.court.startswith("bundes")
    return has_seat and all(any(word.startswith(part) for word in before) for part in court)


def _reports_differ(reference: CaseReference, held: CaseIdentity) -> bool:
    """Two citations in one series, such as two ECLIs, are of two decisions."""

    def series(reports: Sequence[str]) -> set[str]:
        return {re.sub(r"[\d ]", "", report) for report in reports}

    return bool(series(reference.reports) & series(held.reports))


def _names_differ(reference: CaseReference, held: CaseIdentity) -> bool:
    """A misprinted page, or another case on the same page."""
    return (
        is_whole(reference.name)
        and bool(_telling_words(reference.name))
        and not _shared_words(reference, held)
    )


def _telling_words(name: str) -> set[str]:
    common = keys.vocabulary()["names"]["common"].split()
    return {word[:_STEM] for word in keys.name_key(name).split() if len(word) > 2 and word not in common}


def _shared_words(reference: CaseReference, held: CaseIdentity) -> set[str]:
    return {word for word in _telling_words(reference.name) if f" {word}" in f" {held.caption}"}


def _references_in(field: str, language: str) -> list[str]:
    found = [one.reference for one in keys.citations_in_line(field, language) if not one.short]
    return found or ([field] if any(map(str.isdigit, field)) and not keys.is_number(field) else [])


def _listed(numbers: str) -> list[str]:
    return [one for one in re.split(r"[,;&]| and | et | und ", numbers) if any(map(str.isdigit, one))]


def _printed_as_own(
    text: str, citations: Sequence[Citation], known: Sequence[str], details: Metadata
) -> Iterator[str]:
    """Parallel citations, the numbers of joined cases, and a report that heads the page."""
    own = {keys.number_key(one) for one in (*known, *_listed(details.number or ""))}
    for index, string in enumerate(citation_strings(text, citations)):
        first = string[0]
        if first.short:
            continue
        if own & {keys.number_key(one.reference) for one in string} or (
            not (details.citation or keys.is_number(first.reference)) and _heads(text, string, index, details)
        ):
            yield from (one.reference for one in string)


def _heads(text: str, string: Sequence[Citation], index: int, details: Metadata) -> bool:
    start, end = string[0].start, string[-1].end
    if compiled(keys.pattern("another")).search(text, 0, start):
        return False
    if compiled(keys.pattern("own")).search(text[:start]) and index == 0:
        return True
    alone = text[start - 1 : start] in ("", "\n") and re.match(r"(?: \([^()]*\))?\.?(?:\n|$)", text[end:])
    title, name = _telling_words(details.title), _telling_words(string[0].case_name or "")
    named = title and name and (title <= name or name <= title)
    return index == 0 and start < _TOP and bool(alone or named)
