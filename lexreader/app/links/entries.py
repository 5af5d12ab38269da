"""Turning a decision's citations into the index's entries, and reading those back."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from lexreader.app.citations import (
    citations_in,
    is_page_furniture,
    markers_by_note,
    mention_at,
    offset_in_body,
)
from lexreader.app.library.saved import SavedDecision
from lexreader.core.citation import AuthorityKind, Citation, Standing
from lexreader.core.document import NoteReference
from lexreader.core.link import CaseCitation, CaseIdentity, CaseReference
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.core.voice import Voice
from lexreader.store.catalogue import Labels
from lexreader.store.connections import Transaction
from lexreader.store.search import citations as table
from lexreader.text.links import keys, matching
from lexreader.text.links.references import case_citations
from lexreader.text.sentences import split_sentences

RELIED_ON = 1.0
_IN_A_SEPARATE_OPINION, _MENTIONED = 0.4, 0.2
_LEAD_IN = 16  # characters; with no more before it, as in "See also", a citation backs the sentence before
_REACH = 600  # characters of a sentence that are kept on each side of the citation


class StoredMention(NamedTuple):
    """A citation of a case, as the index keeps it."""

    start: int
    end: int
    sentence_start: int
    sentence_end: int
    standing: Standing
    voice: Voice | None
    opinion: int | None  # which of several

    @property
    def weight(self) -> float:
        """The court's own reliance counts most. What it reports of others counts least."""
        if self.voice in (Voice.PARTY, Voice.LOWER_COURT):
            return _MENTIONED
        weights = {Standing.REASONING: RELIED_ON, Standing.SEPARATE_OPINION: _IN_A_SEPARATE_OPINION}
        return weights.get(self.standing, _MENTIONED)


def prepare(
    decision: SavedDecision, labels: Labels, citations: Sequence[Citation] | None = None
) -> Callable[[Transaction, int], None]:
    """Find what a decision cites and is known by. The result saves that under its row of the index."""
    segmentation = _with_stored_labels(decision, labels)
    if not segmentation.sentences:
        citations = []
    elif citations is None:
        citations = citations_in(segmentation)
    identity = matching.identity_of(decision.document, decision.details, citations, labels.language)
    entries = [*_cases(segmentation, citations, identity), *_provisions(citations)]
    return partial(table.save, keys=matching.keys_held(identity), identity=_packed(identity), entries=entries)


def other_cases(
    segmentation: Segmentation, citations: Sequence[Citation], own: CaseIdentity
) -> list[CaseCitation]:
    """Without the decision's mentions of itself, such as its caption and running heads."""
    return [
        one
        for one in case_citations(segmentation.text, citations, segmentation.language)
        if not is_page_furniture(segmentation.document, one.start) and not matching.is_own(one.reference, own)
    ]


def reference_from(facts: str) -> CaseReference:
    return CaseReference(*_unpacked(facts))


def identity_from(facts: str) -> CaseIdentity:
    return CaseIdentity(*_unpacked(facts))


def mentions_from(mentions: str) -> list[StoredMention]:
    return [
        StoredMention(start, end, first, last, Standing(standing), voice and Voice(voice), opinion)
        for start, end, first, last, standing, voice, opinion in json.loads(mentions)
    ]


def _packed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _unpacked(facts: str) -> list[Any]:
    return [tuple(field) if isinstance(field, list) else field for field in json.loads(facts)]


def _with_stored_labels(decision: SavedDecision, labels: Labels) -> Segmentation:
    """The library keeps runs of labels and voices, from which the sentences' own are read back."""

    def last_from(runs: Sequence[Any], offset: int) -> Any:
        return runs[max(bisect_right(runs, offset, key=attrgetter("start")) - 1, 0)]

    sentences = []
    for start, end in split_sentences(decision.document, labels.language) if labels.segments else ():
        segment = last_from(labels.segments, start)
        voice = last_from(labels.voices, start).voice if labels.voices else None
        sentences.append(Sentence(start, end, segment.label, segment.part, 1.0, voice=voice))
    return Segmentation(decision.document, labels.language, "", tuple(sentences), opinions=labels.opinions)


def _cases(
    segmentation: Segmentation, citations: Sequence[Citation], own: CaseIdentity
) -> Iterator[table.Entry]:
    markers = markers_by_note(segmentation.document)
    mentions = defaultdict(list)
    for one in other_cases(segmentation, citations, own):
        mentions[one.reference].append(_stored(segmentation, markers, one))
    for reference, found in mentions.items():
        if sought := matching.keys_sought(reference):
            yield table.Entry(sought, max(one.weight for one in found), _packed(reference), _packed(found))


def _stored(segmentation: Segmentation, markers: Sequence[NoteReference], one: CaseCitation) -> StoredMention:
    sentences, opinions = segmentation.sentences, segmentation.opinions
    first, last = map(segmentation.sentence_index_at, (one.start, one.end - 1))
    opens_block = segmentation.document.block_at(one.start).start == sentences[first].start
    if first and one.start - sentences[first].start <= _LEAD_IN and not opens_block:
        first -= 1
    in_body = offset_in_body(markers, one.start)
    speaker = sentences[first if in_body == one.start else segmentation.sentence_index_at(in_body)]
    opinion = segmentation.opinion_at(in_body) if len(opinions) > 1 else None
    return StoredMention(
        one.start,
        one.end,
        max(sentences[first].start, one.start - _REACH),
        min(sentences[last].end, one.end + _REACH),
        mention_at(segmentation, markers, one.start, one.end).standing,
        speaker.voice,
        opinions.index(opinion) if opinion else None,
    )


def _provisions(citations: Sequence[Citation]) -> Iterator[table.Entry]:
    spans = defaultdict(list)
    for one in citations:
        if one.kind is AuthorityKind.STATUTE:
            spans[one.reference].append((one.start, one.end))
    for reference, found in spans.items():
        tokens = " ".join(keys.provision_tokens(reference))
        yield table.Entry(keys.provision_keys(reference), 0, tokens, _packed(found))
