"""What the rest of a decision says of a sentence's voice: what it stands under, and whom it names.

A voice can run on for pages under one heading, which is further than a network remembers.
"""

import re
from collections.abc import Sequence

import numpy as np

from lexreader.model.arrays import Flags, Floats, Indices

_NUMBER = re.compile(r"[\[(]?(\d{1,3}(?:\.\d{1,2}){0,4})[\]).]*\s")
_BULLET = tuple("-–—•*·")
_WORD = re.compile(r"[^\W\d_]{3,}")
_SUBJECT = 60  # characters, within which a sentence names its speaker
_LONGEST_HEADING = 90
_MEMORY = 25  # sentences


def surroundings(sentences: Sequence[str], opens_block: Flags, speakers: Floats) -> Floats:
    """One row a sentence. `speakers` has a column for each kind of cue that says who speaks."""
    rows = np.arange(len(sentences))
    alone = opens_block & np.append(opens_block[1:], True)
    headings = alone & [len(text) <= _LONGEST_HEADING and text[-1] not in ".,;。" for text in sentences]
    introductions = np.array([text[-1] in ":：" for text in sentences])
    parents, numbering = _outline(sentences)
    bullets = np.array([[text.startswith(_BULLET)] for text in sentences])
    columns: list[Floats | Flags] = [numbering, bullets, _names(sentences, speakers)]
    for leads in (_latest(headings), _latest(introductions), _latest(opens_block), parents):
        nearness = (leads >= 0) / (1 + (rows - leads) / _MEMORY)
        columns += [speakers[leads] * nearness[:, None], nearness[:, None]]
    return np.hstack(columns, dtype=np.float32)


def _latest(chosen: Flags) -> Indices:
    """For each sentence, the last chosen one up to it, or -1."""
    return np.maximum.accumulate(np.where(chosen, np.arange(len(chosen)), -1))


def _outline(sentences: Sequence[str]) -> tuple[Indices, Flags]:
    """For a sentence in paragraph 4.2, the first of paragraph 4; and how each number follows the last.

    It goes deeper, stays among sub-paragraphs, comes back up, or starts to count again.
    """
    parents, steps = np.full(len(sentences), -1), np.zeros((len(sentences), 4), bool)
    opened: dict[tuple[int, ...], int] = {}
    last: tuple[int, ...] = ()
    for row, text in enumerate(sentences):
        if match := _NUMBER.match(text):
            number = tuple(map(int, match[1].split(".")))
            deeper = len(number) - len(last)
            steps[row] = deeper > 0, deeper == 0 and len(number) > 1, deeper < 0, number <= last
            opened[number], last = row, number
        parents[row] = opened.get(last[:-1], -1)
    return parents, steps


def _names(sentences: Sequence[str], speakers: Floats) -> Floats:
    """The cues of the other sentences that open with the same names: does Ms Vale argue, or hold?"""
    common = {word for text in sentences for word in _WORD.findall(text) if word.islower()}
    numbers: dict[str, int] = {}
    mentions = {
        (row, numbers.setdefault(word.lower(), len(numbers)))
        for row, text in enumerate(sentences)
        for word in _WORD.findall(text, 0, _SUBJECT)
        if word[0].isupper() and word.lower() not in common
    }
    rows, names = np.array(sorted(mentions), np.intp).reshape(-1, 2).T
    counted = np.column_stack([speakers, np.ones(len(sentences))])
    totals = np.zeros((len(numbers), counted.shape[1]))
    np.add.at(totals, names, counted[rows])
    others = totals[names] - counted[rows]
    profiles = np.zeros_like(counted)
    np.maximum.at(profiles, rows, others / (others[:, -1:] + 1.5))
    return profiles
