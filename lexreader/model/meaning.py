"""Comparing passages by meaning, in any two languages, with the token table's vectors.

A fixed linear map takes away what tells languages apart. A decision is stored as the centre of its passages,
and each passage as the signs of its difference from that centre, in 32 bytes. Those find candidates, which
are then compared with the question token by token.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from lexreader.model.arrays import Floats, Indices, unit_rows
from lexreader.model.encoders.token_table import TokenTable
from lexreader.paths import RESOURCES

SPACE_FILE = RESOURCES / "search" / "meaning.safetensors"
WIDTH = 256  # of the token table's vectors, which come first in a sentence's

_LANGUAGE_WEIGHT, _EVENNESS = 30, 5  # how hard the map presses on languages, and how little on the rest
_SIGN_WEIGHT = 0.8 / np.sqrt(WIDTH)  # about the size of a number in a passage's difference from the centre
_CENTRE_SCALE = 400  # brings a centre's numbers to the range of a byte
_PRECISION_WEIGHT, _WHOLE_WEIGHT = 0.5, 0.3
_SAME, _AS_GOOD_AS_SAME = 0.99, 0.6  # cosines of two tokens; a good translation has the second
_SHARED_WEIGHT = 1.3
_MOST_TOKENS = 200  # of a question; the most telling are kept
_SIGNS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) * np.float32(2) - 1
_PRIOR_PASSAGES = 20  # a language with few passages is taken to score like the whole library
_AT_ONCE = 16_384


class Packed(NamedTuple):
    """The vectors of one decision's passages, as they are stored."""

    centre: bytes
    signs: bytes


def fit_space(by_language: Mapping[str, Floats]) -> dict[str, Floats]:
    """The contents of `SPACE_FILE`, from the vectors of passages in each language."""
    means = np.array([vectors.mean(axis=0) for vectors in by_language.values()])
    within = np.cov(np.vstack([vectors - vectors.mean(axis=0) for vectors in by_language.values()]).T)
    floor = _EVENNESS * np.trace(within) / WIDTH * np.eye(WIDTH)
    sizes, axes = np.linalg.eigh(within + _LANGUAGE_WEIGHT * np.cov(means.T) + floor)
    matrix = (axes * np.sqrt(sizes.min() / sizes)) @ axes.T
    return {"mean": means.mean(axis=0).astype(np.float16), "matrix": matrix.astype(np.float16)}


def project(vectors: Floats) -> Floats:
    """Sentence vectors, or sums of them, as directions in the space that all languages share."""
    mean, matrix = _space()
    return unit_rows((unit_rows(vectors[:, :WIDTH]) - mean) @ matrix)


def pack(passages: Floats) -> Packed:
    """For projected vectors."""
    centre = passages.sum(axis=0) / (len(passages) + 1)
    stored = np.clip((centre * _CENTRE_SCALE).round(), -127, 127).astype(np.int8)
    return Packed(stored.tobytes(), np.packbits(passages > centre, axis=1).tobytes())


def centres_of(decisions: Sequence[Packed]) -> Floats:
    centres = np.frombuffer(b"".join(one.centre for one in decisions), np.int8).reshape(-1, WIDTH)
    return centres / np.float32(_CENTRE_SCALE)


def rough_likeness(question: Floats, decisions: Sequence[Packed]) -> tuple[Floats, Indices]:
    """Roughly the cosine of a projected vector with every passage, and how many each decision has."""
    signs = np.frombuffer(b"".join(one.signs for one in decisions), np.uint8).reshape(-1, WIDTH // 8)
    counts = np.array([len(one.signs) // signs.shape[1] for one in decisions])
    likeness = np.repeat(centres_of(decisions) @ question, counts)
    by_byte = (question.reshape(-1, 8) @ _SIGNS.T * _SIGN_WEIGHT).astype(np.float32)
    for first in range(0, len(signs), _AT_ONCE):  # in pieces that stay in the processor's cache
        piece = likeness[first : first + _AT_ONCE]
        for table, column in zip(by_byte, signs[first : first + _AT_ONCE].T, strict=True):
            piece += table.take(column)
    return likeness, counts


def standardised(scores: Floats, groups: Indices) -> Floats:
    """How far each score stands out in its group. The question's own language scores higher throughout."""
    counts = np.bincount(groups) + _PRIOR_PASSAGES
    apart = scores - ((np.bincount(groups, scores) + _PRIOR_PASSAGES * scores.mean()) / counts)[groups]
    spread = np.sqrt((np.bincount(groups, apart**2) + _PRIOR_PASSAGES * scores.var()) / counts)
    return np.asarray(apart / (spread + 1e-6)[groups])


def likeness(table: TokenTable, question: str, passages: Sequence[str], groups: Indices) -> Floats:
    """How well each passage answers to the question, up to 1.

    It is mostly whether each token of the question has a near one in the passage, and partly the reverse.
    A group, which is a language, is marked down for sharing the question's tokens, or it would hide the rest.
    """
    asked = np.unique(table.tokenise([question])[0])
    asked = asked[np.argsort(-table.salience(asked), kind="stable")[:_MOST_TOKENS]]
    ids, counts = table.tokenise(passages)
    owners, ids = np.divmod(np.unique(np.repeat(np.arange(len(counts)), counts) << 32 | ids), 1 << 32)
    tokens, column = np.unique(ids, return_inverse=True)
    firsts, matrix = np.flatnonzero(np.diff(owners, prepend=-1)), _space()[1]
    near = unit_rows(table.vectors(tokens) @ matrix) @ unit_rows(table.vectors(asked) @ matrix).T
    rarity = np.log1p(len(passages) / np.bincount(column))
    nearest = np.maximum.reduceat(near[column], firsts)
    shared = np.bincount(groups[owners[firsts]], (nearest > _SAME).mean(axis=1), groups.max() + 1)
    recall = np.minimum(nearest / _AS_GOOD_AS_SAME, 1) @ table.salience(asked) / table.salience(asked).sum()
    needed = np.minimum(near.max(axis=1) / _AS_GOOD_AS_SAME, 1)
    weights = (table.salience(tokens) * rarity)[column]
    precision = np.add.reduceat(needed[column] * weights, firsts) / np.add.reduceat(weights, firsts)
    wholes = project(table.encode([question, *passages]))
    scores = _WHOLE_WEIGHT * (wholes[1:] @ wholes[0])
    scores[owners[firsts]] += recall + _PRECISION_WEIGHT * precision
    scores /= 1 + _SHARED_WEIGHT * shared[groups] / np.bincount(groups)[groups]
    return np.asarray(scores / (1 + _PRECISION_WEIGHT + _WHOLE_WEIGHT), np.float32)


@cache
def _space() -> tuple[Floats, Floats]:
    space = load_file(SPACE_FILE)
    return space["mean"].astype(np.float32), space["matrix"].astype(np.float32)
