"""The default encoder: a sentence is an average of static multilingual token vectors."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save

from lexreader.model.arrays import Floats, Indices, unit_rows
from lexreader.model.encoders.wordpiece import WordPieces

TABLE_FILE = "tokens.safetensors"
DETECTORS_FILE = "detectors.safetensors"
_OPENING_TOKENS = 6
_OPENING_WIDTH = 128
_BLOCK = 32  # tokens
_POOLED_AT_ONCE = 48
_TOKENISED_AT_ONCE = 8 * _POOLED_AT_ONCE
# Sixteen evenly spaced levels over 2.5 deviations either way lose least of a normal variable.
_STEP = 0.335
_LEVELS = (np.arange(16, dtype=np.float32) - 7.5) * np.float32(_STEP)
_PAIRS = np.stack([np.repeat(_LEVELS, 16), np.tile(_LEVELS, 16)], axis=1)


class _Group(NamedTuple):
    """The tokens of a few hundred sentences."""

    salience: Floats  # of each token, once
    vectors: Floats
    column: Indices  # the running text, as places among those
    counts: Indices  # for each sentence


class TokenTable:
    """Four bits a number, widest dimensions first. A token's salience is low when it is common."""

    name = "labse-tokens"

    def __init__(
        self, vocabulary: bytes, packed: Indices, salience: Floats, detectors: Floats | None = None
    ) -> None:
        """The vocabulary has one token a line. `detectors` has a column for each, and their biases last."""
        self._detectors = np.zeros((1, 0), np.float32) if detectors is None else detectors
        self._vocabulary = vocabulary
        self._words = WordPieces(vocabulary)
        self._packed = packed
        self._salience = salience

    @classmethod
    def quantise(cls, vocabulary: Sequence[str], vectors: Floats, salience: Floats) -> "TokenTable":
        standard = unit_rows(vectors) * np.sqrt(vectors.shape[1])
        levels = np.clip(np.floor(standard / _STEP) + 8, 0, 15).astype(np.uint8)
        return cls(
            "\n".join(vocabulary).encode(),
            levels[:, 0::2] * 16 + levels[:, 1::2],
            salience.astype(np.float16),
        )

    @classmethod
    def load(cls, folder: Path, mapped: bool = False) -> "TokenTable":
        """A mapped table is read as it is used, and shared between processes. Windows then locks its file."""
        with safe_open(folder / TABLE_FILE, "np") as file:
            vocabulary, salience = file.get_tensor("vocabulary").tobytes(), file.get_tensor("salience")
            vectors = _mapped(folder / TABLE_FILE, "vectors") if mapped else file.get_tensor("vectors")
        beside = folder / DETECTORS_FILE
        detectors = load_file(beside)["detectors"] if beside.exists() else None
        return cls(vocabulary, vectors, salience, detectors)

    def with_detectors(self, detectors: Floats) -> "TokenTable":
        """The same table, with these word detectors after any that it has."""
        if self._detectors.size:
            detectors = np.hstack([self._detectors, detectors])
        return TokenTable(self._vocabulary, self._packed, self._salience, detectors)

    def save(self, folder: Path) -> None:
        vocabulary = np.frombuffer(self._vocabulary, np.uint8)
        table = {"vocabulary": vocabulary, "vectors": self._packed, "salience": self._salience}
        (folder / TABLE_FILE).unlink(missing_ok=True)  # it may be mapped
        (folder / TABLE_FILE).write_bytes(save(table))
        if self._detectors.size:
            (folder / DETECTORS_FILE).write_bytes(save({"detectors": self._detectors}))

    def encode(self, sentences: Sequence[str]) -> Floats:
        """Each sentence's mean by salience, then the mean of its opening, which often says who speaks."""
        return np.concatenate([_pooled(group) for group in self._tokenised(sentences)])

    def encode_and_detect(self, sentences: Sequence[str]) -> tuple[Floats, Floats]:
        """Each sentence's vector, and each detector's strongest response to any of its tokens.

        In a mean, one word such as "submitted" is drowned by a long sentence. A maximum keeps it.
        """
        groups = [(_pooled(group), self._detect(group)) for group in self._tokenised(sentences)]
        vectors, detections = map(np.concatenate, zip(*groups, strict=True))
        return vectors, detections

    def tokenise(self, sentences: Sequence[str]) -> tuple[Indices, Indices]:
        """All the sentences' ids in one array, and how many each sentence has."""
        return self._words.tokenise(sentences)

    def vectors(self, ids: Indices) -> Floats:
        """One row for each token."""
        packed = self._packed.take(ids, axis=0)
        return _PAIRS.take(packed, axis=0).reshape(len(ids), 2 * packed.shape[1])

    def salience(self, ids: Indices) -> Floats:
        """How much each token says: little when it is common."""
        return self._salience[ids].astype(np.float32)

    def _tokenised(self, sentences: Sequence[str]) -> Iterator[_Group]:
        for start in range(0, len(sentences), _TOKENISED_AT_ONCE):
            ids, counts = self._words.tokenise(sentences[start : start + _TOKENISED_AT_ONCE])
            tokens, column = np.unique(ids, return_inverse=True)
            yield _Group(self.salience(tokens), self.vectors(tokens), column, counts)

    def _detect(self, group: _Group) -> Floats:
        __, vectors, column, counts = group
        weights, bias = self._detectors[:-1], self._detectors[-1]
        responses = vectors[:, : len(weights)] @ weights
        # NumPy compares whole arrays far faster than short runs, so each sentence is padded to whole blocks.
        blocks, ends = -(-counts // _BLOCK), counts.cumsum()
        firsts = blocks.cumsum() - blocks
        starts = _BLOCK * np.arange(blocks.sum()) + (ends - counts - _BLOCK * firsts).repeat(blocks)
        places = np.minimum(starts + np.arange(_BLOCK)[:, None], (ends - 1).repeat(blocks))
        strongest = responses.take(column.take(places), axis=0).max(axis=0)
        found = np.zeros((len(counts), len(bias)), np.float32)
        found[counts > 0] = np.maximum.reduceat(strongest, firsts[counts > 0]) + bias
        return np.maximum(found, 0)


def _pooled(group: _Group) -> Floats:
    """Cutting words gains from large groups of sentences, and pooling from small ones."""
    firsts = np.arange(_POOLED_AT_ONCE, len(group.counts), _POOLED_AT_ONCE)
    columns = np.split(group.column, group.counts.cumsum()[firsts - 1])
    pooled = []
    for column, counts in zip(columns, np.split(group.counts, firsts), strict=True):
        used = np.bincount(column, minlength=len(group.salience)) > 0
        own = (used.cumsum() - 1).take(column)
        pooled.append(_pool(group.salience[used], group.vectors.compress(used, axis=0), own, counts))
    return np.concatenate(pooled)


def _pool(salience: Floats, vectors: Floats, column: Indices, counts: Indices) -> Floats:
    cell = np.repeat(np.arange(len(counts)), counts) * len(salience) + column
    opens = np.arange(len(column)) - np.repeat(counts.cumsum() - counts, counts) < _OPENING_TOKENS

    def tally(cells: Indices) -> Floats:
        shape = len(counts), len(salience)
        return np.bincount(cells, minlength=shape[0] * shape[1]).astype(np.float32).reshape(shape)

    whole = (tally(cell) * salience) @ vectors
    opening = tally(cell[opens]) @ vectors[:, :_OPENING_WIDTH]
    return np.hstack([unit_rows(whole), unit_rows(opening)])


def _mapped(path: Path, name: str) -> Indices:
    """A tensor of bytes in a safetensors file, which that library would copy."""
    file = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int(file[:8].view("<u8")[0])
    entry = json.loads(file[8:start].tobytes())[name]
    return file[start:][slice(*entry["data_offsets"])].reshape(entry["shape"])
