"""The cases that a collection leans on most."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexreader.app.library.library import Library
from lexreader.app.links.entries import RELIED_ON, mentions_from, reference_from
from lexreader.app.links.lookup import Resolver
from lexreader.core.citation import Standing
from lexreader.core.link import CaseReference, LeadingAuthority
from lexreader.store.search import citations as table

_KEYS_PER_CASE = 3  # a name, a number and a report


class _Cited(NamedTuple):
    entry: table.Citing
    reference: CaseReference
    held: table.Held | None


def leading_authorities(library: Library, collection: str | None, most: int = 50) -> list[LeadingAuthority]:
    """The weightiest first. Each citing decision counts once, by its weightiest mention.

    Without a collection, those of the whole library.
    """
    keys = library.transaction(lambda db: table.weightiest_keys(db, collection, most * _KEYS_PER_CASE))
    entries = library.transaction(lambda db: table.citing_under(db, keys, collection))
    references = [reference_from(entry.facts) for entry in entries]
    resolver = library.transaction(lambda db: Resolver(db, references))
    cited = [
        _Cited(entry, reference, resolver.resolve(reference, entry.day))
        for entry, reference in zip(entries, references, strict=True)
    ]
    cases = (group for group in _same_cases(cited) if any(map(_is_in_an_opinion, group)))
    leading = (one for one in map(_authority, cases) if one.citing > 1)
    return sorted(leading, key=lambda one: (-one.weight, one.name, one.written))[:most]


def _is_in_an_opinion(one: _Cited) -> bool:
    """A publisher's notice may cite the same case at the top of every decision."""
    return any(each.standing is not Standing.ELSEWHERE for each in mentions_from(one.entry.mentions))


def _same_cases(cited: Sequence[_Cited]) -> list[list[_Cited]]:
    """Citations belong together if they share a report or an unambiguous number, or open one decision."""
    leaders: dict[object, object] = {}

    def leader(key: object) -> object:
        while (above := leaders.setdefault(key, key)) != key:
            key = above
        return key

    ties = [_ties(one) for one in cited]
    for first, *others in ties:
        for other in others:
            leaders[leader(other)] = leader(first)
    groups: dict[object, list[_Cited]] = {}
    for one, tied in zip(cited, ties, strict=True):
        groups.setdefault(leader(tied[0]), []).append(one)
    return list(groups.values())


def _ties(one: _Cited) -> list[object]:
    reference = one.reference
    when = reference.stages if reference.international else reference.days or reference.court
    numbers = [(number, when) for number in reference.numbers]
    held = [one.held.duplicate_group] if one.held else []
    return [*held, *reference.reports, *numbers] or [(reference.name, reference.written)]


def _authority(group: Sequence[_Cited]) -> LeadingAuthority:
    weights: dict[int, float] = {}
    for entry, _, _ in group:
        weights[entry.duplicate_group] = max(entry.weight, weights.get(entry.duplicate_group, 0))
    held = Counter(one.held for one in group if one.held).most_common(1)
    names = Counter(one.reference.name for one in group if one.reference.name).most_common(1)
    spellings = Counter(one.reference.written for one in group)
    written = max(spellings, key=lambda one: (one[-1].isalnum(), spellings[one]))  # not "581 U.S. ___"
    return LeadingAuthority(
        names[0][0] if names else held[0][0].title if held else "",
        written,
        held[0][0].decision if held else None,
        len(weights),
        sum(weight == RELIED_ON for weight in weights.values()),
        sum(weights.values()),
    )
