"""A label scheme: the classes that a tagger chooses among, and how decoding treats them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from lexreader.core.labels import LABELS, PARTS, Part
from lexreader.model.arrays import Flags

Class = TypeVar("Class", bound=StrEnum)


@dataclass(frozen=True)
class LabelScheme(Generic[Class]):
    """The classes of one layer, in the order of a tagger's outputs."""

    classes: tuple[Class, ...]
    groups: tuple[tuple[Class, ...], ...] = ()  # the coarser labels, if there are any
    stand_alone: tuple[Class, ...] = ()  # may be one sentence long, so smoothing passes through them
    asides: tuple[Class, ...] = ()  # interrupt a run without ending it, so steering skips them

    def __len__(self) -> int:
        return len(self.classes)

    def index(self, member: Class) -> int:
        return self.classes.index(member)

    def flags(self, members: Iterable[Class]) -> Flags:
        """For each class, whether it is one of these."""
        chosen = set(members)
        return np.array([member in chosen for member in self.classes])

    @cached_property
    def in_group(self) -> Flags:
        """Classes by groups. Summing over it turns figures by class into figures by group."""
        groups = self.groups or [(member,) for member in self.classes]
        return np.column_stack([self.flags(group) for group in groups])

    @cached_property
    def runs_on(self) -> Flags:
        """For each class, whether it tends to persist from one sentence to the next."""
        return ~self.flags(self.stand_alone)


PART_SCHEME = LabelScheme(
    PARTS,
    groups=tuple(label.parts for label in LABELS),
    stand_alone=(Part.HEADING, Part.RULING),
    asides=(Part.HEADING, Part.FOOTNOTES),
)
