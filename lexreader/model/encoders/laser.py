"""LASER2 (2022), the successor of the first paper's sentence encoder, once converted."""

import json
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from lexreader.model.arrays import Floats
from lexreader.model.encoders.base import GRAPH_FILE, LASER, encode_by_length
from lexreader.model.encoders.laser_text import normalise
from lexreader.model.runtime import Graph

PIECES_FILE = "pieces.spm"
DICTIONARY_FILE = "dictionary.json"
END, UNKNOWN = 2, 3
# An LSTM reads its weights again at every step, so it gains from far larger batches than a transformer.
_TOKENS_AT_ONCE = 1024


class Laser:
    """The LASER sentence encoder, as an ONNX graph."""

    name = LASER

    def __init__(self, folder: Path) -> None:
        self._pieces = SentencePieceProcessor(model_proto=(folder / PIECES_FILE).read_bytes())
        self._dictionary: dict[str, int] = json.loads((folder / DICTIONARY_FILE).read_bytes())
        self._graph = Graph(folder / GRAPH_FILE)

    def tokenise(self, sentence: str) -> list[int]:
        """The ids are the checkpoint's own, not SentencePiece's."""
        pieces = " ".join(self._pieces.encode(normalise(sentence), out_type=str)).split()
        return [*(self._dictionary.get(piece, UNKNOWN) for piece in pieces), END]

    def encode(self, sentences: Sequence[str]) -> Floats:
        return encode_by_length(self._graph, list(map(self.tokenise, sentences)), _TOKENS_AT_ONCE)
