"""The tagger's input: each sentence's features, its place, and what stands around it."""

from itertools import accumulate

import numpy as np

from lexreader.model.arrays import Flags, Floats
from lexreader.model.cues import BASIC_CUES, CUES, HEADING_CUES
from lexreader.model.features import Features
from lexreader.model.hints import HEADING_HINTS, HINTS, PROSE_HINTS

_HEADING_SHARE = 0.3
_LONGEST_HINTED_HEADING = 120
_NEARBY = 8  # sentences either way
_TRACKED_CUES = [CUES.index(cue) for cue in ("disposition", "party_speech", "court_voice", "closing")]
_FIRST_DETECTORS = 64  # all that a tagger of format 2 or 3 reads


def tagger_input(features: Features) -> Floats:
    """One row a sentence. Columns are only ever appended: a user's older tagger reads the first of them."""
    return np.hstack([columns for group in _by_format(features) for columns in group], dtype=np.float32)


def input_widths(features: Features) -> list[int]:
    """How many columns a tagger reads, for each format that added some."""
    return list(accumulate(sum(columns.shape[1] for columns in group) for group in _by_format(features)))


def basic_input(features: Features) -> Floats:
    """The first columns of `tagger_input`, which are all that a tagger of format 1 reads."""
    return np.hstack(_basic_columns(features), dtype=np.float32)


def place_columns(features: Features) -> slice:
    """The columns of `tagger_input` that say where a sentence stands in its decision and its paragraph."""
    *before, place, _around = (columns.shape[1] for columns in _basic_columns(features))
    return slice(sum(before), sum(before) + place)


def _by_format(features: Features) -> list[list[Floats]]:
    detections = _centred(features.detections)
    cues = features.cues[:, len(HEADING_CUES) : len(BASIC_CUES)]
    return [
        _basic_columns(features),
        [detections[:, :_FIRST_DETECTORS], _end_matter(features), _balance(cues), _numbering(features)],
        [*_hint_columns(features), detections[:, _FIRST_DETECTORS:]],
    ]


def _basic_columns(features: Features) -> list[Floats]:
    vectors = _centred(features.vectors)
    vectors *= np.float32(8)
    cues = features.cues[:, : len(BASIC_CUES)], features.cue_shares[:, : len(BASIC_CUES)]
    return [vectors, features.looks, *cues, _place(features), _cues_around(features)]


def _centred(rows: Floats) -> Floats:
    """Taking away the decision's mean takes away most of its language and topic."""
    centred = rows.astype(np.float32)
    centred -= centred.sum(axis=0) / (len(rows) + 2)
    return centred


def _place(features: Features) -> Floats:
    count = len(features)
    before = np.arange(count)
    after = before[::-1]
    ends = features.lengths.cumsum()
    characters_before, characters_after = ends - features.lengths, ends[-1] - ends
    closes_block = np.append(features.opens_block[1:], True)
    return np.column_stack(
        [
            (characters_before + ends) / ends[-1] - 1,
            *(np.exp(-distance / scale) for distance in (before, after) for scale in (2, 10)),
            *(
                np.exp(-distance / scale)
                for distance in (characters_before, characters_after)
                for scale in (600, 4000)
            ),
            np.full(count, min(np.log(count), 6) / 2 - 2),
            features.opens_block,
            closes_block,
            features.opens_block & closes_block,
        ]
    )


def _cues_around(features: Features) -> Floats:
    """The nearest headings and cues either way, which may be further off than a GRU remembers."""
    headings = features.cue_shares[:, : len(HEADING_CUES)] >= _HEADING_SHARE
    marks = np.column_stack([headings, features.cues[:, _TRACKED_CUES] > 0])
    return np.hstack([_so_far(headings, marks), _so_far(headings[::-1], marks[::-1])[::-1]])


def _so_far(headings: Flags, marks: Flags) -> Floats:
    seen = marks.cumsum(axis=0) - marks
    return np.hstack([_latest(headings), seen / (seen + 1.0)])


def _latest(headings: Flags) -> Flags:
    """For each sentence, the kinds of the last heading up to it."""
    rows = np.maximum.accumulate(np.where(headings.any(axis=1), np.arange(len(headings)), -1))
    kinds: Flags = headings[rows] & (rows >= 0)[:, None]
    return kinds


def _hint_columns(features: Features) -> list[Floats]:
    strengths, shares = features.hints[:, len(HEADING_HINTS) : len(HINTS)], features.hints[:, len(HINTS) :]
    headings = shares >= _HEADING_SHARE
    return [
        2 * strengths,
        2 * np.sqrt(shares) * (features.lengths < _LONGEST_HINTED_HEADING)[:, None],
        np.hstack([_latest(headings), _latest(headings[::-1])[::-1]], dtype=np.float32),
        _balance(strengths[:, : len(PROSE_HINTS)]),
    ]


def _end_matter(features: Features) -> Floats:
    """The headings of annexes, notes and appeal instructions: here, at any point before, and at any after."""
    shares = np.sqrt(features.cue_shares[:, len(BASIC_CUES) :])
    # Only a short line is a heading, and one in the first sentences is the caption's.
    headings = shares * (features.lengths < 80)[:, None]
    headings[:5] = 0
    before, after = np.maximum.accumulate(headings), np.maximum.accumulate(headings[::-1])[::-1]
    return np.hstack([2 * shares, 2 * before, 2 * after])


def _balance(cues: Floats) -> Floats:
    """For each cue, how much more of it lies before than after, and how dense it is just before and after.

    These say the same of a decision of any length, where a GRU's memory fades.
    """
    seen = np.vstack([np.zeros_like(cues[:1]), cues.cumsum(axis=0)])
    rows = np.arange(len(cues))
    before = seen[:-1] - seen[np.maximum(rows - _NEARBY, 0)]
    after = seen[np.minimum(rows + 1 + _NEARBY, len(cues))] - seen[1:]
    balance = (seen[:-1] + seen[1:] - seen[-1]) / (seen[-1] + 2)
    return np.hstack([balance, before / (before + 2), after / (after + 2)])


def _numbering(features: Features) -> Floats:
    """How the latest number stands to those before it. Notes, orders and annexes start counting again."""
    numbered = features.numbers > 0
    numbers = np.append(0, features.numbers[numbered])
    steps = np.diff(numbers, prepend=0)
    behind = np.log1p(np.maximum.accumulate(numbers) - numbers) / 3
    state = np.column_stack([numbers == 1, steps == 1, steps < 0, behind])[numbered.cumsum()]
    return np.hstack([state, state * numbered[:, None]])
