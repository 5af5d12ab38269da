"""Finding the sentences that a brief is made of. docs/reference/key-sentences.md gives the method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexreader.app.key_passages import Passage, passage_at, start_of_words, statement_at
from lexreader.core.document import Span
from lexreader.core.key_sentences import Feedback, KeyRole, KeySentence, KeySentences, OpinionLine
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.segmentation import Familiarity, Segmentation, Sentence
from lexreader.core.voice import Voice
from lexreader.model.arrays import Flags, Floats, Indices, unit_rows
from lexreader.model.briefs.framing import framing_signals
from lexreader.model.briefs.scorer import role_scores, shipped_estimates, shipped_role_weights, with_estimates
from lexreader.model.briefs.signals import Reading, density, leading_opinion, read_signals
from lexreader.model.briefs.teaching import evidence_of, taught
from lexreader.model.encoders.registry import shipped_table
from lexreader.text.bench import find_bench
from lexreader.text.opinions.vocabulary import vocabulary


class _Room(NamedTuple):
    """How much of the page a role may take."""

    passages: int
    characters: int
    within: float  # a further passage must score within this of the first


# In the order of choosing: a sentence goes to the first role that wants it.
_ROOM = {
    KeyRole.ISSUE: _Room(3, 900, 2),
    KeyRole.HISTORY: _Room(3, 650, 3.5),
    KeyRole.RULE: _Room(2, 550, 1.5),
    KeyRole.HOLDING: _Room(4, 1_100, 2.5),
    KeyRole.FACTS: _Room(5, 950, 4),
}
_OF_THE_COURT = (KeyRole.ISSUE, KeyRole.RULE, KeyRole.HOLDING)
_FURTHER = 8
_TRIED = 60  # sentences for each role
_WORTH_OFFERING = -3.0
_SAME_POINT = 0.7  # the cosine beyond which a sentence repeats another
_LEANING = 1.0  # the cost of a dangling first word, which only an issue may pay
_CONTEXT = 0.6  # the cost of each sentence that is quoted only to introduce another
_QUOTED = 0.8  # the share of a sentence in quotation marks beyond which it is not the court's
_SURE_VOICE = 0.96
_LONGEST_RULING = 700
_LONGEST_LINE = 450


def find_key_sentences(segmentation: Segmentation, feedback: Sequence[Feedback] = ()) -> KeySentences:
    """Suggest a brief for a decision that has its voices.

    `feedback` is what the user has accepted and rejected in other decisions, oldest first. What it teaches
    is worked out anew on each call and kept nowhere, so feedback that is deleted leaves no trace.
    """
    chosen: dict[KeyRole, tuple[KeySentence, ...]] = dict.fromkeys(KeyRole, ())
    further = dict(chosen)
    if not segmentation.sentences or segmentation.familiarity is Familiarity.NO_DECISION:
        return KeySentences(chosen, further)
    chooser = _Chooser(segmentation, read_signals(segmentation, shipped_table()))
    chosen[KeyRole.RULING], further[KeyRole.RULING] = _ruling(segmentation)
    weights = taught(shipped_role_weights(), feedback)
    offers = {role: chooser.offers(role, weights[role]) for role in _ROOM}
    for role, room in _ROOM.items():
        chosen[role] = chooser.choose(offers[role], room)
    for role in _ROOM:
        further[role] = chooser.rest(offers[role])
    lead = leading_opinion(segmentation.opinions)
    others = (
        one for one in segmentation.opinions if one is not lead and one.kind is not OpinionKind.MAJORITY
    )
    lines = tuple(OpinionLine(one, chooser.line_for(one)) for one in others)
    bench = find_bench(segmentation.document, segmentation.language, segmentation.opinions)
    return KeySentences(chosen, further, lines, bench)


class _Offer(NamedTuple):
    score: float
    row: int
    passage: Passage
    evidence: str

    @property
    def sentence(self) -> KeySentence:
        return KeySentence(*self.passage.span, self.evidence)

    def goes_on_from(self, other: "_Offer") -> bool:
        return other.passage.rows.start <= self.passage.rows.start < other.passage.rows.stop == self.row

    def extended_by(self, other: "_Offer") -> "_Offer":
        span = Span(self.passage.span.start, other.passage.span.end)
        return self._replace(passage=Passage(span, range(self.passage.rows.start, other.passage.rows.stop)))


class _Chooser:
    """Ranks a decision's sentences for each role, and remembers which are taken."""

    def __init__(self, segmentation: Segmentation, reading: Reading) -> None:
        self._segmentation = segmentation
        self._signals = with_estimates(reading, shipped_estimates()) | framing_signals(segmentation, reading)
        self._meanings = unit_rows(reading.vectors)
        self._spans = np.array([sentence[:2] for sentence in segmentation.sentences])
        self._density = density(segmentation.language)
        self._taken = np.zeros(len(self._spans), bool)
        self._said: list[int] = []

    def offers(self, role: KeyRole, weights: Mapping[str, float]) -> list[_Offer]:
        """The passages that may fill a role, the best first."""
        allowed = self._allowed(role)
        offers = []
        quote = statement_at if role is KeyRole.ISSUE else passage_at
        for row, passage, score in self._ranked(role_scores(self._signals, weights), allowed, quote):
            if role is KeyRole.ISSUE:
                passage = self._without_others_words(passage, row, allowed)
            if role is KeyRole.ISSUE or (not passage.leans and allowed[passage.rows].all()):
                evidence = evidence_of(self._signals, row, weights)
                cost = _LEANING * passage.leans + _CONTEXT * (row - passage.rows.start)
                offers.append(_Offer(score - cost, row, passage, evidence))
        return sorted(offers, key=lambda offer: -offer.score)

    def choose(self, offers: Sequence[_Offer], room: _Room) -> tuple[KeySentence, ...]:
        """The best offers that fit the room and repeat nothing, in text order."""
        chosen: list[_Offer] = []
        left = room.characters / self._density
        for offer in offers:
            if offer.score <= max(0, chosen[0].score - room.within if chosen else 0):
                break
            # A sentence that leans on one already chosen goes on from it.
            leaned_on = [one for one in chosen if offer.goes_on_from(one)]
            before = leaned_on[0] if leaned_on else None
            start = before.passage.span.end if before else offer.passage.span.start
            length = offer.passage.span.end - start
            if before and length <= left and not self._taken[offer.row : offer.passage.rows.stop].any():
                chosen[chosen.index(before)] = before.extended_by(offer)
            elif len(chosen) < room.passages and (not chosen or length <= left) and self._is_new(offer):
                chosen.append(offer)
            else:
                continue
            left -= length
            self._taken[offer.passage.rows] = True
            self._said.append(offer.row)
        return tuple(sorted(offer.sentence for offer in chosen))

    def rest(self, offers: Sequence[_Offer]) -> tuple[KeySentence, ...]:
        """The best offers that overlap neither each other nor anything chosen."""
        taken, rest = self._taken.copy(), []
        for offer in offers:
            if not taken[offer.passage.rows].any():
                taken[offer.passage.rows] = True
                rest.append(offer.sentence)
        return tuple(rest[:_FURTHER])

    def line_for(self, opinion: Opinion) -> KeySentence | None:
        """The sentence in which a separate opinion's author best gives his or her own point."""
        signals, inside = self._signals, self._within(opinion)
        before: Indices = np.cumsum(inside) - inside
        scores = (
            signals["worth"]
            + signals["reads_as_holding"] / 3
            + signals["says_dissent"] * (2 + signals["says_separate_voice"])
            + signals["says_holding"] / 2
            + 1.5 * np.exp(-before / 8)
            + np.exp((before - inside.sum()) / 6)
            - signals["says_aside"]
            - signals["says_whether"]
            + signals["says_disposition"]
            - 2 * (signals["cites"] + signals["says_issue"] + signals["quoted"] + signals["asks"])
            - 3 * signals["short"]
        )
        prose = np.array(
            [one.part not in (Part.HEADING, Part.FOOTNOTES) for one in self._segmentation.sentences]
        )
        allowed = inside & prose & (signals["court"] > 0) & (self._spans[:, 0] > opinion.start)
        for _row, passage, _score in self._ranked(scores - 2 * _WORTH_OFFERING, allowed):
            start, end = passage.span
            if not passage.leans and end - start <= _LONGEST_LINE and allowed[passage.rows].all():
                return KeySentence(start, end)
        return None

    def _without_others_words(self, passage: Passage, row: int, allowed: Flags) -> Passage:
        """An issue less the sentences that lead up to it, if those are not the court's.

        What follows it stays, since the questions that it announces are often quoted.
        """
        start = start_of_words(self._segmentation, row)
        if allowed[passage.rows.start : row].all() or not self._segmentation.text[start].isupper():
            return passage
        return Passage(Span(start, passage.span.end), range(row, passage.rows.stop), leans=True)

    def _ranked(
        self,
        scores: Floats,
        allowed: Flags,
        quote: Callable[[Segmentation, int], Passage | None] = passage_at,
    ) -> Iterator[tuple[int, Passage, float]]:
        rows = np.flatnonzero(allowed & (scores > _WORTH_OFFERING))
        for row in rows[np.argsort(-scores[rows], kind="stable")[:_TRIED]].tolist():
            if passage := quote(self._segmentation, row):
                yield row, passage, float(scores[row])

    def _allowed(self, role: KeyRole) -> Flags:
        """The sentences that a role may be taken from, whatever their score."""
        signals, segmentation = self._signals, self._segmentation
        told = signals["summary"] + signals["history"]
        allowed = ~self._within(segmentation.headnote) & ~self._within(segmentation.operative_part)
        if role in _OF_THE_COURT:
            in_reasons = told + signals["submissions"] + signals["argumentation"] + signals["ruling"] > 0
            own = in_reasons & (signals["court"] * signals["in_lead"] > 0)
            allowed &= own | self._surely_frames() if role is KeyRole.ISSUE else own
            # Some reports print the lower courts' judgments first, each in its own voice.
            if heard := vocabulary(segmentation.language)["appeal_heard"].search(segmentation.text):
                allowed &= self._spans[:, 0] >= heard.start()
        else:
            allowed &= told + signals["argumentation"] > 0
            allowed &= self._starts_in_an_opinion()
        return allowed

    def _surely_frames(self) -> Flags:
        """Sentences whose words show that the court is stating the issue, whatever the models call them."""
        signals, segmentation = self._signals, self._segmentation
        frames = signals["frames_case"] + signals["after_issue_heading"] + signals["announced_question"] > 0
        reported = (signals["unsays_issue"] + signals["says_party_speech"] > 0) | (
            signals["quoted"] > _QUOTED
        )
        settled = np.array([_is_settled(one) for one in segmentation.sentences])
        first = min((one.start for one in segmentation.opinions), default=0)
        in_place = (signals["in_lead"] > 0) | (self._spans[:, 1] <= first)
        sure: Flags = frames & ~reported & ~settled & in_place
        return sure

    def _starts_in_an_opinion(self) -> Flags:
        opinions = self._segmentation.opinions
        inside = np.full(len(self._spans), not opinions)
        for opinion in opinions:
            if opinion.kind in (OpinionKind.MAJORITY, OpinionKind.CONCURRING):
                inside |= self._within(opinion)
        return inside

    def _within(self, span: Span | Opinion | None) -> Flags:
        if span is None:
            return np.zeros(len(self._spans), bool)
        overlaps: Flags = (self._spans[:, 0] < span.end) & (span.start < self._spans[:, 1])
        return overlaps

    def _is_new(self, offer: _Offer) -> bool:
        likeness = self._meanings[self._said] @ self._meanings[offer.row]
        return not self._taken[offer.passage.rows].any() and not (likeness > _SAME_POINT).any()


def _is_settled(sentence: Sentence) -> bool:
    """Whether the user labelled a sentence, or it is a note, or it is beyond doubt in another's voice."""
    is_anothers = sentence.voice is not Voice.COURT and (sentence.voice_confidence or 0) > _SURE_VOICE
    return is_anothers or sentence.by == "user" or sentence.part is Part.FOOTNOTES


def _ruling(segmentation: Segmentation) -> tuple[tuple[KeySentence, ...], tuple[KeySentence, ...]]:
    """The operative part. Where that is long, its later orders are left to be asked for."""
    orders, words = segmentation.operative_part, segmentation.ruling
    if not orders or not words:
        return (), ()
    first = segmentation.sentence_index_at(orders.start)
    if segmentation.document.block_at(orders.start).end >= orders.end:  # else the number is one of a list's
        orders = Span(max(orders.start, start_of_words(segmentation, first)), orders.end)
    later = [one for one in segmentation.sentences if words.end <= one.start and one.end <= orders.end]
    left_out = [one for one in later if one.end - orders.start > _LONGEST_RULING]
    if not left_out:
        return (KeySentence(*orders),), ()
    end = max((one.end for one in later if one.end <= left_out[0].start), default=words.end)
    return (KeySentence(orders.start, end),), (KeySentence(left_out[0].start, orders.end),)
