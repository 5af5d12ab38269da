"""The sentences that a brief is made of, and what the user thought of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from lexreader.core.opinion import Opinion


class KeyRole(StrEnum):
    """What a key sentence tells, in the order of a brief."""

    FACTS = "facts"
    HISTORY = "history"  # how the case came here
    ISSUE = "issue"
    RULE = "rule"
    HOLDING = "holding"  # with its main reasons
    RULING = "ruling"


class KeySentence(NamedTuple):
    """A whole sentence, or a few that only stand together. It never includes a paragraph's number."""

    start: int
    end: int
    # Why it was offered, for `Feedback`: a short line of ASCII with none of the decision's words.
    evidence: str = ""


class OpinionLine(NamedTuple):
    """A separate opinion, with the sentence that best gives its point, if any does."""

    opinion: Opinion
    sentence: KeySentence | None


class Feedback(NamedTuple):
    """The user's yes or no to a key sentence."""

    role: KeyRole
    accepted: bool
    evidence: str  # the key sentence's


@dataclass(frozen=True)
class KeySentences:
    """What is suggested for a decision's brief. Both mappings have every role."""

    chosen: Mapping[KeyRole, tuple[KeySentence, ...]] = field(hash=False)  # in text order
    further: Mapping[KeyRole, tuple[KeySentence, ...]] = field(hash=False)  # not chosen; the best first
    separate_opinions: tuple[OpinionLine, ...] = ()  # in text order
    bench: tuple[str, ...] = ()  # the judges' names, as printed
