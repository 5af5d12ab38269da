"""The sentence reader: convolutions over a sentence's token vectors, which keep its word order."""

import numpy as np

from lexreader.core.progress import Progress, silent
from lexreader.model.arrays import Floats, Indices, Weights
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.voices.features import (
    ACTIVITY,
    NO_TOKEN,
    SENTENCES_AT_ONCE,
    TOKENS,
    VoiceFeatures,
    unpacked,
)


def read_sentences(
    features: VoiceFeatures, weights: Weights, table: TokenTable, progress: Progress = silent
) -> Floats:
    """The tagger's input: for each sentence, what was read in its words, then its context."""
    count, rows = len(features.tokens), []
    for first in range(0, count, SENTENCES_AT_ONCE):
        progress(ACTIVITY, count + first, 2 * count)
        tokens, marks, context, _ = features.take(slice(first, first + SENTENCES_AT_ONCE))
        rows.append(np.hstack([_read(tokens, marks, weights, table), context], dtype=np.float32))
    return np.concatenate(rows)


def _read(tokens: Indices, marks: Indices, weights: Weights, table: TokenTable) -> Floats:
    ids, rows = np.unique(tokens, return_inverse=True)
    present = (tokens != NO_TOKEN)[..., None].astype(np.float32)
    vectors = (table.vectors(ids) @ weights["token"])[rows.reshape(tokens.shape)]
    states = (vectors + unpacked(marks) @ weights["mark"] + weights["place"]) * present
    layer = 0
    while (name := f"convolution_{layer}") in weights:
        # Each layer looks twice as far to either side as the one before.
        reach = 2**layer
        padded = np.pad(states, ((0, 0), (reach, reach), (0, 0)))
        window = np.concatenate([padded[:, :TOKENS], states, padded[:, 2 * reach :]], axis=2)
        found = window.reshape(tokens.size, -1) @ weights[name] + weights[f"{name}_bias"]
        found = np.maximum(found, 0).reshape(states.shape) * present
        states = states + found if layer else found
        layer += 1
    return np.hstack([states.max(axis=1), states.sum(axis=1) / (present.sum(axis=1) + 1)])
