"""A model: an encoder and its taggers.

A trained model adds specialists, each a tagger for the courts that it learned. All other decisions go to its
base, which is the shipped model unless it has a tagger of its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from lexreader.core.document import Document
from lexreader.core.labels import Part
from lexreader.model.arrays import Floats, Indices
from lexreader.model.courts import Courts, known_courts, style_of
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.features import Features
from lexreader.model.habits import Habits
from lexreader.model.inputs import tagger_input
from lexreader.model.runtime import Graph
from lexreader.model.scheme import PART_SCHEME, LabelScheme


@dataclass(frozen=True, eq=False)
class Specialist:
    """A tagger that a user has taught, and the courts whose decisions go to it."""

    graph: bytes
    courts: Courts
    learned_from: frozenset[str]  # digests of decisions
    habits: tuple[Habits, ...] = ()  # of each court; none if it was stored before format 3

    def of_courts(self, courts: Indices) -> "Specialist":
        """The same tagger, for these of its courts only."""
        habits = tuple(self.habits[court] for court in courts) if self.habits else ()
        return replace(self, courts=self.courts.take(courts), habits=habits)


@dataclass(frozen=True, eq=False)
class VoiceSpecialist:
    """What a user has taught about the voices of one court: see `model.voices.specialist`."""

    weights: Floats
    courts: Courts
    learned_from: frozenset[str]  # digests of decisions


@dataclass(frozen=True, eq=False)
class Model:
    """An encoder, a tagger and its decoding, with any specialists that a user has taught."""

    name: str
    encoder: Encoder
    graph: bytes  # of a taught model, its newest specialist's
    decoding: Decoding
    card: str = ""
    manifest: Mapping[str, Any] = field(default_factory=dict)
    learned_from: frozenset[str] = frozenset()  # digests of the user's decisions, for any of its taggers
    base: "Model | None" = None
    specialists: tuple[Specialist, ...] = ()
    known: Courts | None = None  # the courts that a specialist has to beat, if not the shipped model's
    voice_specialists: tuple[VoiceSpecialist, ...] = ()
    scheme: LabelScheme[Part] = PART_SCHEME
    habits: Habits | None = None  # of the court that `tagger_for` chose it for
    untaught: "Model | None" = None  # the base that such a tagger was tuned from

    @cached_property
    def fingerprint(self) -> str:
        """What tells this model from any other, since one that is trained again keeps its name."""
        voices = b"".join(specialist.weights.tobytes() for specialist in self.voice_specialists)
        return f"{self.name} {sha256(self.graph + voices).hexdigest()[:12]}"

    @cached_property
    def _tagger(self) -> Graph:
        return Graph(self.graph)

    def score(self, features: Features) -> Floats:
        return self._tagger(inputs=tagger_input(features)[:, : self._tagger.width])

    def tagger_for(self, document: Document) -> "Model":
        """The one tagger that this decision goes to, under the name that its labels should carry."""
        if self.base is None:
            return self
        style = style_of(document)
        index = self.specialist_for(style)
        if index is None:
            return self.base
        return self._taggers[index][self.specialists[index].courts.likeness(style).argmax()]

    def specialist_for(self, style: Floats) -> int | None:
        return self._claimant(self.specialists, style)

    def voice_specialist_for(self, style: Floats) -> VoiceSpecialist | None:
        """What has been taught about voices in the court of this style, if anything."""
        index = self._claimant(self.voice_specialists, style)
        return None if index is None else self.voice_specialists[index]

    def _claimant(self, specialists: Sequence[Specialist | VoiceSpecialist], style: Floats) -> int | None:
        claims = [specialist.courts.likeness(style).max() for specialist in specialists]
        return int(np.argmax(claims)) if claims and max(claims) > self.known_courts.bar(style) else None

    def with_voice_specialists(self, name: str, voices: tuple[VoiceSpecialist, ...]) -> "Model":
        """The same labels, with these in place of whatever it has been taught about voices."""
        labels = self.with_specialists(name, self.specialists) if self.voice_specialists else self
        if not voices:
            return labels
        learned = labels.learned_from.union(*(specialist.learned_from for specialist in voices))
        base = labels.base or labels
        return replace(labels, name=name, learned_from=learned, base=base, voice_specialists=voices)

    def with_specialists(self, name: str, specialists: tuple[Specialist, ...]) -> "Model":
        """The same base, with these in place of any that it has."""
        base = self.base or self
        if not specialists:
            return base
        learned = base.learned_from.union(*(specialist.learned_from for specialist in specialists))
        graph = specialists[-1].graph
        return Model(name, base.encoder, graph, base.decoding, "", {}, learned, base, specialists, base.known)

    @property
    def known_courts(self) -> Courts:
        return self.known or known_courts()

    @cached_property
    def _taggers(self) -> list[list["Model"]]:
        """By specialist and court."""
        return [
            [
                Model(self.name, self.encoder, one.graph, self.decoding, habits=habits, untaught=self.base)
                for habits in one.habits or [None] * len(one.courts)
            ]
            for one in self.specialists
        ]
