"""Which of a decision's citations the library holds, and which decisions cite it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from lexreader.app.library.library import Library
from lexreader.app.links.entries import (
    StoredMention,
    identity_from,
    mentions_from,
    other_cases,
    reference_from,
)
from lexreader.core.citation import AuthorityKind, Citation
from lexreader.core.document import Span
from lexreader.core.link import CaseIdentity, CaseReference, CitingDecision, CitingPassage, Link, Links
from lexreader.core.segmentation import Segmentation
from lexreader.store import catalogue
from lexreader.store.connections import Transaction
from lexreader.store.search import citations as table
from lexreader.text.links import keys, matching

MOST_CITING = 200  # decisions that are listed as citing one


class Resolver:
    """Tells which decision of the library each of some references means."""

    def __init__(self, db: Transaction, references: Iterable[CaseReference]) -> None:
        self._sought = {reference: matching.keys_sought(reference) for reference in set(references)}
        self._held = table.held_under(db, set().union(*self._sought.values()))

    def resolve(self, reference: CaseReference, cited_on: str = "") -> table.Held | None:
        """None also where it fits decisions of different days. Of several copies, the first added."""
        candidates = dict.fromkeys(
            one for key in sorted(self._sought[reference]) for one in self._held.get(key, ())
        )
        identities = {one: identity_from(one.facts) for one in candidates}
        fitting = [one for one, held in identities.items() if matching.means(reference, held, cited_on)]
        is_one = len({identities[one].day or one.duplicate_group for one in fitting}) == 1
        return fitting[0] if is_one else None


def links_of(
    library: Library, decision_id: str, segmentation: Segmentation, citations: Sequence[Citation]
) -> Links:
    """For an open decision, which need not be in the library itself. Nothing is written."""
    own = matching.identity_of(segmentation.document, segmentation.details, citations, segmentation.language)
    cases = other_cases(segmentation, citations, own)
    group = library.transaction(partial(table.duplicate_group_of, decision=decision_id))
    resolver = library.transaction(lambda db: Resolver(db, (one.reference for one in cases)))
    meant = {
        reference: resolver.resolve(reference, own.day) for reference in {one.reference for one in cases}
    }
    outgoing = tuple(
        Link(one.start, one.end, held.decision, held.title, one.place)
        for one in cases
        if (held := meant[one.reference]) and held.duplicate_group != group
    )
    return Links(outgoing, _cited_by(library, own, group))


def citing(db: Transaction, typed: str) -> dict[str, list[Span]]:
    """By decision, where it cites the provision or case that was typed, such as "§ 6 IFG"."""
    typed = " ".join(typed.split())[:300]
    found = [one for language in ("en", "de") for one in keys.citations_in_line(typed, language)]
    cases = [one.reference for one in found if one.kind is AuthorityKind.CASE] or [typed]
    sought = {
        key for one in cases for key in (keys.number_key(one), keys.report_key(one), keys.name_key(one))
    }
    entries = [one for one in table.citing_under(db, sought - {""}) if one.weight]
    if not entries and (asked := keys.provision_tokens(typed)):
        provisions = table.citing_under(db, keys.provision_keys(typed))
        entries = [one for one in provisions if not one.weight and keys.covers(asked, one.facts.split())]
    spans: dict[str, list[Span]] = defaultdict(list)
    for entry in entries:
        spans[entry.decision] += [Span(*mention[:2]) for mention in json.loads(entry.mentions)]
    return {decision: sorted(within) for decision, within in spans.items()}


def _cited_by(library: Library, own: CaseIdentity, group: int | None) -> tuple[CitingDecision, ...]:
    """Those that rely on it first, then the newest. Copies of one decision count once."""
    entries = library.transaction(partial(table.citing_under, keys=matching.keys_held(own)))
    fitting = [
        (entry, reference)
        for entry in entries
        if entry.weight and entry.duplicate_group != group
        if matching.means(reference := reference_from(entry.facts), own, entry.day)
    ]
    resolver = library.transaction(lambda db: Resolver(db, (reference for _, reference in fitting)))
    mentions: dict[str, list[StoredMention]] = defaultdict(list)
    copies: dict[int, str] = {}
    for entry, reference in sorted(fitting, key=lambda one: (one[0].weight, one[0].day), reverse=True):
        if len(mentions) >= MOST_CITING and entry.decision not in mentions:
            continue
        is_clear = group is None or resolver.resolve(reference, entry.day)
        if is_clear and copies.setdefault(entry.duplicate_group, entry.decision) == entry.decision:
            mentions[entry.decision] += mentions_from(entry.mentions)
    return library.transaction(lambda db: tuple(_with_passages(db, mentions)))


def _with_passages(db: Transaction, mentions: Mapping[str, list[StoredMention]]) -> Iterator[CitingDecision]:
    for decision, found in mentions.items():
        if not (held := table.details_and_text(db, decision)):
            continue  # it has been forgotten meanwhile
        (details, text), opinions = held, dict(enumerate(catalogue.labels_of(db, decision).opinions))
        passages = (
            CitingPassage(
                one.start,
                one.end,
                text[one.start : one.end],
                _excerpt(text, one.sentence_start, one.sentence_end),
                one.standing,
                one.voice,
                None if one.opinion is None else opinions.get(one.opinion),
            )
            for one in sorted(found, key=lambda one: (-one.weight, one.start))
        )
        yield CitingDecision(decision, details, tuple(passages))


def _excerpt(text: str, start: int, end: int) -> str:
    """A long sentence is kept only in part, and may have been cut in a word."""
    words = text[start:end].split()
    if text[max(start - 1, 0) : start].strip():
        words[0] = "…"
    if text[end : end + 1].strip():
        words[-1] = "…"
    return " ".join(words)
