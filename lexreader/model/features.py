"""What is found in each sentence: its meaning, its look, its cues and its hints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.cues import find_cues
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.encoders.vocabulary import codes_of
from lexreader.model.hints import find_hints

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
    hints: Floats

    def __len__(self) -> int:
        return len(self.lengths)

    def take(self, rows: Indices | Flags) -> "Features":
        return Features(*(column[rows] for column in vars(self).values()))

    @staticmethod
    def join(all_features: Sequence["Features"]) -> "Features":
        columns = zip(*(vars(features).values() for features in all_features), strict=True)
        return Features(*(np.concatenate(column) for column in columns))


def extract_features(
    sentences: Sequence[str], opens_block: Flags, language: str, encoder: Encoder, hinted: bool = True
) -> Features:
    """Features that are not `hinted` serve `basic_input` alone."""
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
    hints = find_hints(words, language) if hinted else np.zeros((len(words), 0), np.float32)
    return Features(vectors, looks, cues, cue_shares, lengths, opens_block, detections, numbers, hints)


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
