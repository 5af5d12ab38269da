"""The windows of sentences that training learns from: stretches of decisions, and runs spliced together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexreader.core.voice import VOICES, Voice
from lexreader.experiments.voices.dataset import Source, VoicedDecision
from lexreader.model.arrays import Floats, Indices
from lexreader.model.voices.cues import CUES, RANKS

_COURT, _PARTY, _LOWER_COURT = (VOICES.index(v) for v in (Voice.COURT, Voice.PARTY, Voice.LOWER_COURT))
_MISLABELLED = 0.005
# The UK corpus leaves many arguments and reasons from below under its catch-all role.
_UNMARKED_IN_UK = 0.3
_LEAD_IN, _LEAD_OUT = 8, 4  # how far a window may reach past the labelled sentences
_MOST_RUNS_IN_A_ROW = 7
_MEAN_RUN = 4
_SPEAKER_CUES = (*RANKS, "party", "argues", "court_below", "held", "own_voice", "assessment")
_OPENING = 12  # tokens


class Window(NamedTuple):
    """Sentences in order. `evidence` is how well each voice explains the label, or 0 if there is none."""

    tokens: Indices
    marks: Indices
    context: Floats
    surroundings: Floats
    evidence: Floats


class _Run(NamedTuple):
    decision: int
    start: int
    end: int
    voice: int


class Sampler:
    """Draws windows of one length from the training decisions."""

    def __init__(
        self,
        decisions: Sequence[VoicedDecision],
        shares: Mapping[Source, float],
        length: int,
        random: np.random.Generator,
    ) -> None:
        self._length, self._random = length, random
        self._decisions = [Window(*decision.features, _evidence(decision)) for decision in decisions]
        self._labelled = [np.flatnonzero(decision.allowed.any(axis=1)) for decision in decisions]
        sizes = np.sqrt([len(rows) for rows in self._labelled])
        totals: Counter[Source] = Counter()
        for decision, size in zip(decisions, sizes, strict=True):
            totals[decision.source] += size
        chances = sizes * [shares[decision.source] / totals[decision.source] for decision in decisions]
        self._chances = chances / chances.sum()
        self._runs = [run for n, d in enumerate(decisions) if d.source is Source.MODEL for run in _runs(n, d)]
        speaker = sum(1 << CUES.index(cue) for cue in _SPEAKER_CUES)
        self._carrying_on = [
            (run.decision, row)
            for run in self._runs
            if run.voice in (_PARTY, _LOWER_COURT)
            for row in range(run.start + 1, run.end)
            if not (decisions[run.decision].features.marks[row, :_OPENING] & speaker).any()
        ]

    def stretch(self) -> Window:
        """Sentences as they stand in a decision. Where that ends, another fills the window up."""
        pieces, room = [], self._length
        while room:
            decision = self._random.choice(len(self._decisions), p=self._chances)
            rows = self._labelled[decision]
            first = min(self._random.choice(rows) - room // 2, rows[-1] + _LEAD_OUT - room)
            first = max(first, rows[0] - _LEAD_IN, 0)
            pieces.append(self._piece(decision, first, first + room))
            room -= len(pieces[-1].tokens)
        return self._joined(pieces)

    def splice(self, borrowing: float) -> Window:
        """The openings of runs from many decisions, so that only a cue can say when the voice changes.

        By the chance `borrowing`, a party or a court below goes on with sentences that either spoke
        elsewhere. That teaches that such a sentence has the voice that came before it, whatever its subject.
        """
        pieces: list[Window] = []
        while sum(len(piece.tokens) for piece in pieces) < self._length:
            first = self._random.integers(len(self._runs))
            for run in self._runs[first : first + self._random.integers(_MOST_RUNS_IN_A_ROW) + 1]:
                pieces.append(self._piece(run.decision, run.start, min(run.start + self._count(), run.end)))
                if run.voice in (_PARTY, _LOWER_COURT) and self._random.random() < borrowing:
                    before = pieces[-1]
                    pieces += (self._borrowed(before) for _ in range(self._count()))
        return self._joined(pieces)

    def _count(self) -> int:
        return int(self._random.geometric(1 / _MEAN_RUN))

    def _borrowed(self, before: Window) -> Window:
        decision, row = self._carrying_on[self._random.integers(len(self._carrying_on))]
        sentence = self._piece(decision, row, row + 1)
        return sentence._replace(evidence=before.evidence[:1], surroundings=before.surroundings[-1:])

    def _piece(self, decision: int, start: int, end: int) -> Window:
        return Window._make(column[start:end] for column in self._decisions[decision])

    def _joined(self, pieces: Sequence[Window]) -> Window:
        return Window._make(np.concatenate(column)[: self._length] for column in zip(*pieces, strict=True))


def _evidence(decision: VoicedDecision) -> Floats:
    allowed = decision.allowed
    evidence: Floats = np.where(allowed, 1, _MISLABELLED * allowed.any(axis=1, keepdims=True))
    if decision.source is Source.UK:
        for voice in (_PARTY, _LOWER_COURT):
            evidence[allowed[:, _COURT], voice] = _UNMARKED_IN_UK
    return evidence.astype(np.float32)


def _runs(number: int, decision: VoicedDecision) -> list[_Run]:
    voices = np.where(decision.allowed.any(axis=1), decision.allowed.argmax(axis=1), -1)
    edges = [0, *(np.flatnonzero(np.diff(voices)) + 1).tolist(), len(voices)]
    return [_Run(number, start, end, voices[start]) for start, end in pairwise(edges) if voices[start] >= 0]
