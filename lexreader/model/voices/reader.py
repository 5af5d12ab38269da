"""The sentence reader: convolutions over a sentence's token vectors, which keep its word order."""

import numpy as np

from lexreader.model.arrays import Floats, Indices, Weights
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.voices.features import NO_TOKEN, TOKENS, unpacked


def token_vectors(tokens: Indices, vocabulary: Indices, table: TokenTable) -> tuple[Floats, Indices]:
    """The distinct vectors of these tokens, and each token's row. One outside the vocabulary has zeros."""
    ids, rows = np.unique(np.where(np.isin(tokens, vocabulary), tokens, NO_TOKEN), return_inverse=True)
    return table.vectors(ids) * (ids != NO_TOKEN)[:, None], rows.reshape(tokens.shape)


def read_words(
    tokens: Indices, marks: Indices, vocabulary: Indices, weights: Weights, table: TokenTable
) -> Floats:
    """One vector for each sentence, from its row of tokens and their marks."""
    vectors, rows = token_vectors(tokens, vocabulary, table)
    present = (tokens != NO_TOKEN)[..., None].astype(np.float32)
    states = (
        (vectors @ weights["token"])[rows] + unpacked(marks) @ weights["mark"] + weights["place"]
    ) * present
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
