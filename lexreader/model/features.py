"""What the tagger is told about each sentence: its meaning, its look, its cues and its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.cues import BASIC_CUES, CUES, HEADING_CUES, find_cues
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.encoders.vocabulary import codes_of

_LETTER_SPACED = re.compile(r" [^\W\d_](?: [^\W\d_]){3,}(?![^\W\d_])")
_NUMBERED = re.compile(r"(?P<arabic>[\[(¶]? ?\d{1,3}\b)|(?P<roman>[IVX]{1,5}\b[.) ])|(?P<letter>\(?\w[.)] )")
_LEADING_NUMBER = re.compile(r"[\[(¶]? ?(\d{1,3})(?![\d/,]|[.:]\d)")
_CHARACTER_CLASSES = (
    "upper",
    "lower",
    "digit",
    ".。",
    ",，、",
    ":：",
    ";；",
    '"“”„«»「」',
    "()[]（）",
    "§",
    "/-–",
    "?？",
)
_HEADING_SHARE = 0.3
_NEARBY = 8  # sentences either way
_TRACKED_CUES = [CUES.index(cue) for cue in ("disposition", "party_speech", "court_voice", "closing")]


@dataclass(frozen=True)
class Features:
    """Rows that depend on their own sentence alone, so that training can drop and reorder them."""

    vectors: Floats
    looks: Floats
    cues: Floats
    cue_shares: Floats
    lengths: Indices
    opens_block: Flags
    detections: Floats  # what the token table's word detectors found; no columns for another encoder
    numbers: Indices  # the number that the sentence starts with, or 0

    def __len__(self) -> int:
        return len(self.lengths)

    def take(self, rows: Indices | Flags) -> "Features":
        return Features(*(column[rows] for column in vars(self).values()))

    @staticmethod
    def join(all_features: Sequence["Features"]) -> "Features":
        columns = zip(*(vars(features).values() for features in all_features), strict=True)
        return Features(*(np.concatenate(column) for column in columns))


def extract_features(
    sentences: Sequence[str], opens_block: Flags, language: str, encoder: Encoder
) -> Features:
    words = list(sentences)
    for row in _with_lone_characters(sentences):
        words[row] = _LETTER_SPACED.sub(_close_up, " " + words[row])[1:]
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    was_spaced = lengths < np.fromiter(map(len, sentences), np.intp, len(words))
    cues, cue_shares = find_cues(words, np.flatnonzero(was_spaced), language)
    looks = np.column_stack([_looks(words, lengths), was_spaced]).astype(np.float32)
    numbers = np.array([int(m[1]) if (m := _LEADING_NUMBER.match(word)) else 0 for word in words], np.int16)
    if isinstance(encoder, TokenTable):
        vectors, detections = encoder.encode_and_detect(words)
    else:
        vectors, detections = encoder.encode(words), np.zeros((len(words), 0), np.float32)
    return Features(vectors, looks, cues, cue_shares, lengths, opens_block, detections, numbers)


def tagger_input(features: Features) -> Floats:
    """One row a sentence. Columns are only ever appended: a user's older tagger reads the first of them."""
    further = (
        _centred(features.detections),
        _end_matter(features),
        _cue_balance(features),
        _numbering(features),
    )
    return np.hstack([*_basic_columns(features), *further], dtype=np.float32)


def basic_input(features: Features) -> Floats:
    """The first columns of `tagger_input`, which are all that a tagger of format 1 reads."""
    return np.hstack(_basic_columns(features), dtype=np.float32)


def place_columns(features: Features) -> slice:
    """The columns of `tagger_input` that say where a sentence stands in its decision and its paragraph."""
    *before, place, _around = (columns.shape[1] for columns in _basic_columns(features))
    return slice(sum(before), sum(before) + place)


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


def _with_lone_characters(sentences: Sequence[str]) -> set[int]:
    """The few sentences that may be letter-spaced, which NumPy finds much sooner than the pattern."""
    spaces = codes_of(" " + " ".join(sentences)) == ord(" ")
    found = np.flatnonzero(spaces[:-6] & spaces[2:-4] & spaces[4:-2] & spaces[6:])
    ends = np.cumsum([len(sentence) + 1 for sentence in sentences])
    return set(np.searchsorted(ends, found, side="right").tolist())


def _close_up(match: re.Match[str]) -> str:
    return " " + match[0].replace(" ", "")


@cache
def _class_of_code() -> Indices:
    """Cased scripts end below the punctuation of the CJK ones."""
    classes = np.full(0x10000, len(_CHARACTER_CLASSES), np.uint8)
    letters = np.arange(0x2000, dtype=np.uint32).view("U1")
    for index, test in enumerate((np.strings.isupper, np.strings.islower, np.strings.isdigit)):
        classes[: len(letters)][test(letters)] = index
    for index, members in enumerate(_CHARACTER_CLASSES[3:], 3):
        classes[[ord(member) for member in members]] = index
    return classes


def _looks(sentences: Sequence[str], lengths: Indices) -> Floats:
    codes = np.frombuffer("".join(sentences).encode("utf-32-le"), np.uint32)
    classes = _class_of_code().take(codes, mode="clip")
    width = len(_CHARACTER_CLASSES) + 1
    cells = np.repeat(np.arange(len(lengths)) * width, lengths) + classes
    counts = np.bincount(cells, minlength=len(lengths) * width).reshape(-1, width)[:, :-1]
    ends = lengths.cumsum()
    numbering = [match.lastindex if (match := _NUMBERED.match(sentence)) else 0 for sentence in sentences]
    return np.column_stack(
        [
            np.log(lengths) / 2 - 2,
            lengths < 12,
            lengths < 50,
            counts[:, 0] / (counts[:, 0] + counts[:, 1] + 1),
            np.sqrt(counts / lengths[:, None]) * 2,
            classes[ends - lengths, None] == np.arange(3),
            classes[ends - 1, None] == np.arange(width),
            np.array(numbering)[:, None] == np.arange(1, 4),
        ]
    )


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
    latest = np.maximum.accumulate(np.where(headings.any(axis=1), np.arange(len(headings)), -1))
    seen = marks.cumsum(axis=0) - marks
    return np.hstack([headings[latest] & (latest >= 0)[:, None], seen / (seen + 1.0)])


def _end_matter(features: Features) -> Floats:
    """The headings of annexes, notes and appeal instructions: here, at any point before, and at any after."""
    shares = np.sqrt(features.cue_shares[:, len(BASIC_CUES) :])
    # Only a short line is a heading, and one in the first sentences is the caption's.
    headings = shares * (features.lengths < 80)[:, None]
    headings[:5] = 0
    before, after = np.maximum.accumulate(headings), np.maximum.accumulate(headings[::-1])[::-1]
    return np.hstack([2 * shares, 2 * before, 2 * after])


def _cue_balance(features: Features) -> Floats:
    """For each cue, how much more of it lies before than after, and how dense it is just before and after.

    These say the same of a decision of any length, where a GRU's memory fades.
    """
    cues = features.cues[:, len(HEADING_CUES) : len(BASIC_CUES)]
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
