"""What the tagger needs of a sentence encoder."""

from collections.abc import Sequence
from typing import Protocol

from lexreader.model.arrays import Floats


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Recorded in a model's manifest, to find the encoder again."""

    def encode(self, sentences: Sequence[str]) -> Floats:
        """One float32 row for each sentence."""
