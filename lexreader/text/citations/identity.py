"""Which citations are of the same authority."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.text.citations.forms import compiled
from lexreader.text.citations.parties import distinctive_word, is_whole
from lexreader.text.citations.reporters import reporter_key
from lexreader.text.citations.words import words

_VOLUME_AND_PAGE = r"([\d_-]+) ([A-Z].*?) ?(?<=[ .])([\d_-]+)"
_NO_PAGE = r"(?:^|[ .])[_—-]+(?: |$)|eKLR"
_DIVISION = r"(?<=\d) ?\([A-Z][A-Za-z]+\)$"  # [2031] EWHC 12 (Admin)
_ACT_FIRST = (
    r"(\D.*?\b(?:Act|Code|Rules|Regulations|Ordinance)\b.*?),? ((?i:ss?|sections?|rr?|rules?|reg)\b\.? ?\d.*)"
)
_ACT_LAST = r"(.*?\d.*?),? (?:of|to) (?:the |that )?((?:[A-Z]|\d{4} ).*)"
_TITLE_AND_YEAR = (
    r"(?:(\d{4}) )?(.*?)(?:,? (?:of )?(\d{4}))?(?: \([A-Za-z]{2,3}\)|,? (?:R\. ?)?S\. ?[A-Z]\..*)?"
)


class Cited(NamedTuple):
    """One authority, and each place that cites it. A string of parallel citations is one place."""

    reference: str
    case_name: str | None
    citations: list[Citation]


def key_of(reference: str) -> str:
    """The same for "31 Me. 77" and "31 Maine 77", and for "[1991] A.C. 2" and "[1991] AC 2"."""
    if report := compiled(_VOLUME_AND_PAGE).fullmatch(reference):
        return f"{report[1]} {reporter_key(report[2])} {report[3]}"
    bare = compiled(_DIVISION).sub("", reference)
    return (
        compiled(r"(?<!\d)[ .,']+|[ .,']+(?!\d)|(?<=\d)\.(?=\d{3}\b)|(?i:\bn\.?[º°o]\.? )")
        .sub("", bare)
        .casefold()
    )


def series_of(reference: str) -> str:
    """The reporter or the kind of number, which two citations of one case never share."""
    return re.sub(r"[\W\d_]", "", key_of(reference))


def identity_of(citation: Citation) -> str:
    """The same for each spelling of a citation. A case without a page yet is told apart by its name."""
    reference = citation.reference
    if citation.kind is AuthorityKind.STATUTE:
        return " ".join(_parts_of(reference))
    if compiled(_NO_PAGE).search(reference):
        name = citation.case_name
        return f"{key_of(reference)} {distinctive_word(name) or name if name else citation.start}"
    return key_of(reference)


def group_citations(citations: Sequence[Citation]) -> list[Cited]:
    """The authorities, as first cited. A parallel citation ties two references for the whole decision."""
    leaders = _shortened_acts(citations)

    def leader(key: str) -> str:
        while (above := leaders.setdefault(key, key)) != key:
            leaders[key] = leaders.setdefault(above, above)
            key = above
        return key

    keys = [identity_of(citation) for citation in citations]
    first = ""
    for citation, key in zip(citations, keys, strict=True):
        if not citation.same_as:
            first = key
        elif not citation.short:
            leaders[leader(key)] = leader(first)
    groups = defaultdict(list)
    for citation, key in zip(citations, keys, strict=True):
        groups[leader(key)].append(citation)
    return [_cited(group) for group in groups.values()]


def _cited(group: Sequence[Citation]) -> Cited:
    full = [citation for citation in group if not citation.short] or group
    if full[0].kind is AuthorityKind.STATUTE:
        reference = max((found.reference for found in full), key=lambda it: sum(map(bool, _parts_of(it))))
    else:
        reference = min(
            (found.reference for found in full), key=lambda it: bool(compiled(_NO_PAGE).search(it))
        )
    names = Counter(found.case_name for found in full if found.case_name)
    name = max(names, key=lambda it: (is_whole(it), names[it], len(it)), default=None)
    return Cited(reference, name, [found for found in group if found.short or not found.same_as])


def _parts_of(reference: str) -> tuple[str, str, str]:
    """A statute's provision, title and year, whichever comes first. Only English ones are taken apart."""
    if match := compiled(_ACT_LAST).fullmatch(reference):
        provision, act = match.groups()
    elif match := compiled(_ACT_FIRST).fullmatch(reference):
        act, provision = match.groups()
    elif compiled(r"[A-Z]\D*\bAct\b").match(reference):
        provision, act = "", reference
    else:
        return _spelled(reference), "", ""
    dated = compiled(_TITLE_AND_YEAR).fullmatch(act)
    before, title, after = dated.groups("") if dated else ("", act, "")
    return _spelled(provision), "" if title == "Act" else _spelled(title), before or after


def _spelled(reference: str) -> str:
    joined = compiled(r"(?<=\b[^\W\d])\. ?(?=[^\W\d]\b)").sub("", reference.casefold())  # U. S. C.
    tokens = compiled(r"\d+(?:[.:/-]\d+)*|[^\W\d_º]+").findall(joined)
    return " ".join(filter(None, (words().spellings.get(token, token) for token in tokens)))


def _shortened_acts(citations: Sequence[Citation]) -> dict[str, str]:
    """From "the Weirs Act" and "the 1987 Act" to the Weirs Act 1987, where no other act would fit."""
    cited = {_parts_of(found.reference) for found in citations if found.kind is AuthorityKind.STATUTE}
    acts = defaultdict(set)
    for _, title, year in cited:
        if title and year:
            acts[title, ""].add((title, year))
            acts["", year].add((title, year))
    return {
        " ".join((provision, title, year)): " ".join((provision, *next(iter(acts[title, year]))))
        for provision, title, year in cited
        if len(acts[title, year]) == 1
    }
