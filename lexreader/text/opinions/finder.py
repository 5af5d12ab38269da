"""Divides a decision into its opinions."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from lexreader.core.document import Document
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.text.opinions.bounds import end_before_closing, signatories, start_with_caption
from lexreader.text.opinions.candidates import find_candidates
from lexreader.text.opinions.judges import Judge, cite, undeclined
from lexreader.text.opinions.opening import Body, Form, Opening
from lexreader.text.opinions.selection import answers_another, is_delivery, select_openings
from lexreader.text.opinions.sides import AGAINST, Section, find_sides
from lexreader.text.opinions.vocabulary import vocabulary
from lexreader.text.opinions.votes import count_votes

_MOST_OPINIONS = 60  # more are a transcript's speakers, or a volume of decisions
_SIGNATURE, _BENCH = 120, 1200  # characters
_MIXED_CASE = re.compile("[a-z][A-Z]{2}|[A-Z]{2}[a-z]")
_PEER = re.compile(r"L(?:ord|ady) ([A-Z][a-z]{3,})")


def find_opinions(document: Document, language: str) -> tuple[Opinion, ...]:
    """The opinions in text order, disjoint. A decision with one voice has one.

    A caption or headnote before the first, a closing order after the last, and lifted footnotes are in none.
    """
    body = Body(document, vocabulary(language))
    openings = select_openings(body, find_candidates(body)) if body.blocks else []
    if not 0 < len(openings) <= _MOST_OPINIONS:
        return (Opinion(0, body.end, None, OpinionKind.MAJORITY, of_court=True),)
    if _lacks_first_opinion(body, openings):
        is_in_turn = any(opening.form is Form.SPEECH for opening in openings)
        openings.insert(0, Opening(0, 0, Form.SPEECH if is_in_turn else Form.COURT))
    sections = _sections(body, [_with_names_mended(body, opening) for opening in openings])
    kinds = find_sides(body, sections)
    votes = count_votes(body, sections, kinds)
    is_labelled = sum(section.opening.form is Form.SPEECH for section in sections) == 1
    return tuple(
        Opinion(
            section.opening.start,
            section.end,
            _author(body, section),
            kind,
            of_court=kind is OpinionKind.MAJORITY
            and (is_labelled or section.opening.form is not Form.SPEECH),
            joined_by=tuple(map(str, section.opening.joined)),
            votes=votes[n] if votes else None,
        )
        for n, (section, kind) in enumerate(zip(sections, kinds, strict=True))
    )


def _lacks_first_opinion(body: Body, openings: Sequence[Opening]) -> bool:
    """Whether the text before the first opening is an opinion that nothing announces."""
    first = openings[0]
    if first.form is Form.COURT or not body.has_prose(0, first.start, 300):
        return False
    if first.form is Form.SPEECH:
        lengths = (b - a for a, b in pairwise([*(opening.start for opening in openings), body.end]))
        return first.start > max(lengths) and answers_another(body, first)
    later_leads = any(opening.form in (Form.COURT, Form.SPEECH) for opening in openings)
    if is_delivery(body, first):
        return all(opening.kind in AGAINST for opening in openings)
    return not later_leads or first.start > body.end / 3


def _sections(body: Body, openings: Sequence[Opening]) -> list[Section]:
    front = body.text[: max(openings[0].start, min(1500, body.end // 4))]
    later = (start_with_caption(body, b, max(a.body, len(front)), front) for a, b in pairwise(openings))
    starts = [openings[0].start, *later]
    sections = []
    for opening, start, end in zip(openings, starts, [*starts[1:], body.end], strict=True):
        if opening.form is not Form.COURT and len(openings) > 1:
            end = end_before_closing(body, opening, end, is_last=end == body.end)
        while end > start + 1 and body.text[end - 1].isspace():
            end -= 1
        judges = opening.judges or (signatories(body, opening, end) if opening.form is Form.HEADING else ())
        sections.append(Section(opening._replace(start=start, judges=judges), end))
    return sections


def _author(body: Body, section: Section) -> str | None:
    """A heading declines a name ("Jana Pelky"). The signature or the bench may give its plain form."""
    opening, end = section
    places = {
        "signature": (max(opening.body, end - _SIGNATURE), end),
        "bench": (0, min(opening.start, _BENCH)),
    }
    plain = " ".join(body.text[slice(*places[place])] for place in body.words.undeclined_in)
    return cite([undeclined(judge, plain) for judge in opening.judges], body.words)


def _with_names_mended(body: Body, opening: Opening) -> Opening:
    """Spell a name as the rest of the text does, where a scan has garbled its small capitals."""
    if len(opening.judges) != 1:
        return opening
    is_garbled = _MIXED_CASE.search(opening.judges[0].name)
    if not (is_garbled or body.words["misread_lord"].search(body.text, opening.start, opening.body)):
        return opening
    counts = Counter(_PEER.findall(body.text))
    spellings = get_close_matches(opening.judges[0].name.capitalize(), counts, 3, 0.6)
    if not spellings:
        return opening
    return opening._replace(judges=(Judge(max(spellings, key=counts.__getitem__), opening.judges[0].title),))
