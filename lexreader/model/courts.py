"""Telling courts apart by their habits: how a decision opens, how it closes, and its turns of phrase.

No fixed likeness separates two courts of one language, so a taught court has to beat the courts that the
shipped model knows. None of this depends on an encoder.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load, save

from lexreader.core.document import BlockKind, Document
from lexreader.model.arrays import Floats, Indices, unit_rows
from lexreader.model.encoders.vocabulary import codes_of
from lexreader.paths import SHIPPED_MODEL

WIDTH = 2048
KNOWN_COURTS_FILE = "known-courts.safetensors"

_STRETCHES = (slice(300), slice(1000), slice(-600, None), slice(12_000))
_GRAM = 5
_DIGIT = re.compile(r"\d")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ALIKE = 0.35  # two decisions of one court, as a rule
_BENEFIT_OF_DOUBT = 0.8  # for a taught court, against the nearest known one
_TYPICAL = 0.9
# In a script that no known court uses, any decision would beat them all.
_LEAST_LIKENESS = 0.15


def style_of(document: Document) -> Floats:
    """Groups of five characters, hashed over each other, so that the words cannot be read back."""
    notes = (block.start for block in document.blocks if block.kind is BlockKind.FOOTNOTE)
    text = document.text[: next(notes, None) or None]
    hashed = (_hashed(text[stretch], salt) for salt, stretch in enumerate(_STRETCHES, 1))
    return unit_rows(sum(hashed, np.zeros(WIDTH))).astype(np.float32)


def _hashed(text: str, salt: int) -> Floats:
    plain = _DIGIT.sub("0", " ".join(text.split())).ljust(_GRAM)
    codes = codes_of(plain)
    hashes = np.full(len(codes) - _GRAM + 1, salt << 32, np.uint64)
    for offset in range(_GRAM):
        hashes = (hashes + codes[offset : offset + len(hashes)]) * _MIXER
    grams = np.unique(hashes >> np.uint64(40)).astype(np.intp)
    return unit_rows(np.bincount(grams % WIDTH, grams // WIDTH % 2 * 2 - 1, WIDTH).astype(np.float64))


@dataclass(frozen=True)
class Courts:
    """For each court, the mean style of its decisions, and how many they were."""

    styles: Floats
    counts: Indices

    def __len__(self) -> int:
        return len(self.counts)

    @staticmethod
    def of(groups: Sequence[Floats]) -> "Courts":
        means = np.array([group.mean(axis=0) for group in groups], np.float32).reshape(-1, WIDTH)
        return Courts(means, np.array([len(group) for group in groups], np.int32))

    @property
    def arrays(self) -> dict[str, Any]:
        return {"styles": self.styles, "counts": self.counts}

    def take(self, rows: Indices) -> "Courts":
        return Courts(self.styles[rows], self.counts[rows])

    def absorbing(self, court: int, others: "Courts", other: int) -> "Courts":
        """With one of the others counted as part of one of these."""
        styles, counts = self.styles.copy(), self.counts.copy()
        counts[court] += others.counts[other]
        styles[court] += (others.styles[other] - styles[court]) * (others.counts[other] / counts[court])
        return Courts(styles, counts)

    def likeness(self, styles: Floats) -> Floats:
        likeness: Floats = styles @ self.styles.T * self._scale
        return likeness

    def bar(self, styles: Floats) -> Floats:
        """The likeness that a taught court needs, to claim a decision from these."""
        bar: Floats = np.maximum(self.likeness(styles).max(axis=-1) * _BENEFIT_OF_DOUBT, _LEAST_LIKENESS)
        return bar

    def has_as_members(self, court: int, styles: Floats) -> bool:
        """These decisions are about as like the court's own as those are like each other."""
        mean, count = self.styles[court], self.counts[court]
        among_its_own = (count * mean @ mean - 1) / (count - 1) if count > 1 else 1
        return bool(styles.mean(axis=0) @ mean >= _TYPICAL * among_its_own)

    @cached_property
    def _scale(self) -> Floats:
        """The mean of a few decisions is like no other decision, so that is made up for."""
        scale: Floats = np.sqrt(1 + (1 / _ALIKE - 1) / self.counts) / (
            np.linalg.norm(self.styles, axis=1) + 1e-6
        )
        return scale


def sort_by_court(styles: Floats, known: Courts) -> tuple[list[Indices], Courts]:
    """Each court's decisions, and its style. A known court lends its own, which rests on more decisions."""
    nearest = known.likeness(styles).argmax(axis=1)
    recognised = [
        court for court in np.unique(nearest) if known.has_as_members(court, styles[nearest == court])
    ]
    groups: list[Indices] = [np.flatnonzero(nearest == court) for court in recognised]
    groups += _new_courts(styles, np.flatnonzero(~np.isin(nearest, recognised)), known)
    courts = Courts.of([styles[group] for group in groups])
    for index, court in enumerate(recognised):
        courts = courts.absorbing(index, known, court)
    return groups, courts


def _new_courts(styles: Floats, rows: Indices, known: Courts) -> list[Indices]:
    """Each decision joins the group that would claim it, or starts one."""
    groups: list[list[int]] = []
    sums = np.zeros_like(styles)
    for row, bar in zip(rows, known.bar(styles[rows]), strict=True):
        so_far = Courts(sums[: len(groups)], np.array([len(group) for group in groups], int))
        joined = int(np.append(so_far.likeness(styles[row]), bar).argmax())
        if joined == len(groups):
            groups.append([])
        groups[joined].append(row)
        sums[joined] += styles[row]
    return [np.array(group) for group in groups]


@cache
def known_courts() -> Courts:
    return read_known_courts()[1]


def read_known_courts() -> tuple[list[str], Courts]:
    stored = load((SHIPPED_MODEL / KNOWN_COURTS_FILE).read_bytes())
    names = stored["names"].tobytes().decode().split("\n")
    return names, Courts(stored["styles"].astype(np.float32), stored["counts"])


def write_known_courts(names: Sequence[str], courts: Courts, folder: Path) -> None:
    stored: dict[str, Any] = {
        "names": np.frombuffer("\n".join(names).encode(), np.uint8),
        "styles": courts.styles.astype(np.float16),
        "counts": courts.counts,
    }
    (folder / KNOWN_COURTS_FILE).write_bytes(save(stored))
