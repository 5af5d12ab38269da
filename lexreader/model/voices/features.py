"""What the model of voices is told about each sentence: its words in order, and its look and place."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexreader.core.document import Document, Span
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _
from lexreader.model.arrays import Floats, Indices
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.features import Features, extract_features
from lexreader.model.inputs import basic_input
from lexreader.model.voices.cues import CUES, RANKS, Piece, split_at_cues
from lexreader.model.voices.quotations import quoted_shares
from lexreader.model.voices.surroundings import surroundings

# A long sentence is read by its opening and its end, where many languages put the verb of saying.
OPENING_TOKENS, TOKENS = 36, 48
NO_TOKEN = -1
# After the cues' own bits come three for a court: of lower, the same or higher rank than the writer.
MARKS = len(CUES) + 3
SENTENCES_AT_ONCE = 256
ACTIVITY = _("Finding who speaks")

_CAPTION = 1200
_LONGEST_SENTENCE = 3000
_EARLY = 60  # characters
_BELOW, _LEVEL = len(CUES), len(CUES) + 1
_SPEAKERS = (
    [CUES.index("court_below"), _BELOW],
    [CUES.index("own_voice"), CUES.index("assessment"), _LEVEL],
    *([CUES.index(cue)] for cue in ("party", "argues", "held", "statute", "precedent")),
)


class VoiceFeatures(NamedTuple):
    """One row a sentence."""

    tokens: Indices  # ids in the token table, filled up with NO_TOKEN
    marks: Indices  # each token's cues, as bits
    context: Floats  # look, place, cues and quotation marks
    surroundings: Floats

    def take(self, rows: slice) -> "VoiceFeatures":
        """Some of the sentences."""
        return VoiceFeatures._make(column[rows] for column in self)


def voice_features(
    document: Document,
    sentences: Sequence[Span],
    language: str,
    table: TokenTable,
    progress: Progress = silent,
) -> VoiceFeatures:
    """Describe a decision's sentences, a few hundred at a time so that memory stays level."""
    block_of = np.searchsorted([b.start for b in document.blocks], [s.start for s in sentences], "right")
    opens_block = np.diff(block_of, prepend=-1) > 0
    rank = _writers_rank(document.text[:_CAPTION], language)
    groups, looks = [], []
    for first in range(0, len(sentences), SENTENCES_AT_ONCE):
        progress(ACTIVITY, first, 2 * len(sentences))
        rows = slice(first, first + SENTENCES_AT_ONCE)
        texts = [_shortened(document.text[start:end]) for start, end in sentences[rows]]
        pieces = [[_ranked(piece, rank) for piece in split_at_cues(text, language)] for text in texts]
        groups.append((*_tokens(pieces, table), _cue_summary(pieces)))
        looks.append(extract_features(texts, opens_block[rows], language, _NoEncoder(), hinted=False))
    tokens, marks, cues = map(np.concatenate, zip(*groups, strict=True))
    writer = np.tile(np.arange(len(RANKS)) == rank, (len(sentences), 1))
    columns = basic_input(Features.join(looks)), cues, writer, quoted_shares(document, sentences)
    around = surroundings([document.text[slice(*span)] for span in sentences], opens_block, _speakers(cues))
    return VoiceFeatures(tokens, marks, np.hstack(columns, dtype=np.float16), around.astype(np.float16))


class _NoEncoder:
    """Leaves a sentence's meaning out of its features: the network reads the words itself."""

    name = "none"

    def encode(self, sentences: Sequence[str]) -> Floats:
        return np.zeros((len(sentences), 0), np.float32)


def _shortened(sentence: str) -> str:
    half = _LONGEST_SENTENCE // 2
    return sentence if len(sentence) <= _LONGEST_SENTENCE else f"{sentence[:half]} {sentence[-half:]}"


def _rank_of(piece: Piece) -> int | None:
    ranks = piece.cues & (1 << len(RANKS)) - 1
    return ranks.bit_length() - 1 if ranks else None


def _writers_rank(caption: str, language: str) -> int | None:
    """The rank of the first court that the caption names, which is usually the one that decides."""
    ranks = map(_rank_of, split_at_cues(caption, language))
    return next((rank for rank in ranks if rank is not None), None)


def _ranked(piece: Piece, writers_rank: int | None) -> Piece:
    """Mark a court's rank against the writer's: a court of appeal is the court below only to a higher one."""
    rank = _rank_of(piece)
    if rank is None or writers_rank is None:
        return piece
    relation = 1 + (rank > writers_rank) - (rank < writers_rank)
    return Piece(piece.text, piece.cues | 1 << len(CUES) + relation)


def _tokens(sentences: Sequence[Sequence[Piece]], table: TokenTable) -> tuple[Indices, Indices]:
    """Each sentence's tokens and their marks, in rows of one length."""
    pieces = [piece for sentence in sentences for piece in sentence]
    ids, counts = table.tokenise([piece.text for piece in pieces])
    marks = np.repeat(np.array([piece.cues for piece in pieces], np.int32), counts)
    ends = counts.cumsum()[np.cumsum([len(sentence) for sentence in sentences]) - 1]
    lengths = np.diff(ends, prepend=0)[:, None]
    column = np.arange(TOKENS)
    place = column + (column >= OPENING_TOKENS) * np.maximum(lengths - TOKENS, 0)
    source = np.where(place < lengths, ends[:, None] - lengths + place, -1)
    return np.append(ids, NO_TOKEN).astype(np.int32)[source], np.append(marks, np.int32(0))[source]


def _cue_summary(sentences: Sequence[Sequence[Piece]]) -> Floats:
    """For each mark: how often it is in the whole sentence, and how near the start."""
    found = []
    for row, pieces in enumerate(sentences):
        offset = 0
        for text, cues in pieces:
            if cues:
                found.append((row, cues, offset))
            offset += len(text)
    rows, marks, offsets = np.array(found, np.intp).reshape(-1, 3).T
    counts, nearness = np.zeros((2, len(sentences), MARKS), np.float32)
    np.add.at(counts, rows, unpacked(marks))
    np.maximum.at(nearness, rows, unpacked(marks) * np.exp(-offsets / _EARLY)[:, None])
    return np.hstack([2 * counts / (counts + 1), nearness])


def _speakers(summary: Floats) -> Floats:
    """From the summary of cues, how strongly each sentence points to each kind of speaker."""
    strength = (np.minimum(summary[:, :MARKS], 1) + summary[:, MARKS:]) / 2
    return np.column_stack([strength[:, marks].max(axis=1) for marks in _SPEAKERS])


def unpacked(marks: Indices) -> Floats:
    """Bits as a further axis of ones and zeros."""
    return (marks[..., None] >> np.arange(MARKS, dtype=marks.dtype) & 1).astype(np.float32)
