"""What the tagger needs of a sentence encoder, and batching for those that run a graph."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from lexreader.model.arrays import Floats, unit_rows
from lexreader.model.runtime import Graph

LASER = "laser"
GRAPH_FILE = "encoder.onnx"


class Encoder(Protocol):
    """Turns sentences into vectors."""

    @property
    def name(self) -> str:
        """Recorded in a model's manifest, to find the encoder again."""

    def encode(self, sentences: Sequence[str]) -> Floats:
        """One float32 row for each sentence."""


def encode_by_length(graph: Graph, sentences: Sequence[Sequence[int]], tokens_at_once: int) -> Floats:
    """One vector a sentence, in the order given, of length 1 as the tagger expects."""
    lengths = np.fromiter(map(len, sentences), np.int32, len(sentences))
    waiting = order = np.argsort(-lengths, kind="stable")
    vectors = []
    while len(waiting):
        longest = lengths[waiting[0]]
        batch, waiting = np.split(waiting, [max(tokens_at_once // longest, 1)])
        ids = np.zeros((len(batch), longest), np.int32)
        for row, index in zip(ids, batch, strict=True):
            row[: lengths[index]] = sentences[index]
        vectors.append(graph(ids=ids, lengths=lengths[batch]))
    if not vectors:
        return encode_by_length(graph, [[0]], tokens_at_once)[:0]
    return unit_rows(np.concatenate(vectors)[np.argsort(order)])
