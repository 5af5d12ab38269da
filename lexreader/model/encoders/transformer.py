"""A transformer from Hugging Face as a sentence encoder, once converted."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from lexreader.model.arrays import Floats
from lexreader.model.encoders.base import GRAPH_FILE, encode_by_length
from lexreader.model.runtime import Graph

TOKENIZER_FILE = "tokenizer.json"
# More would pad more, and spill each layer's output from the processor's cache.
TOKENS_AT_ONCE = 256


class Transformer:
    """A transformer sentence encoder, as an ONNX graph."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._tokenizer = Tokenizer.from_str((folder / TOKENIZER_FILE).read_text(encoding="utf-8"))
        self._graph = Graph(folder / GRAPH_FILE)

    def encode(self, sentences: Sequence[str]) -> Floats:
        return encode_by_length(self._graph, tokenise(self._tokenizer, sentences), TOKENS_AT_ONCE)


def tokenise(tokenizer: Tokenizer, sentences: Sequence[str]) -> list[list[int]]:
    # One at a time, because a batch would start a thread for every core.
    return [tokenizer.encode(sentence).ids or [0] for sentence in sentences]
