"""Decisions whose labels are known, for training and measuring."""

from dataclasses import dataclass
from typing import NamedTuple

from lexreader.core.annotations import VoiceCorrection
from lexreader.core.labels import Part


class LabelledSpan(NamedTuple):
    """The text is one of these parts."""

    start: int
    end: int
    parts: frozenset[Part]


@dataclass(frozen=True)
class LabelledDecision:
    """Later spans lie over earlier ones. Text that no span covers is unlabelled."""

    id: str
    text: str
    spans: tuple[LabelledSpan, ...]
    context: str = ""
    labelled_by: str = ""
    voices: tuple[VoiceCorrection, ...] = ()  # where the user corrected who speaks
