"""From Meta's LASER2 files to an installed encoder, with neither torch nor fairseq."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor

from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.arrays import Floats, Weights
from lexreader.model.encoders.base import GRAPH_FILE
from lexreader.model.encoders.convert.checkpoint import read_checkpoint
from lexreader.model.encoders.convert.graph_builder import GraphBuilder
from lexreader.model.encoders.laser import DICTIONARY_FILE, PIECES_FILE

# laser2.cvocab is not needed: only LASER3 reads it.
SOURCE_PIECES, SOURCE_CHECKPOINT = SOURCE_FILES = "laser2.spm", "laser2.pt"
# Torch stacks an LSTM's gates as input, forget, cell, output; ONNX as input, output, forget, cell.
_GATES = [0, 3, 1, 2]


def convert_laser(source: Path, folder: Path) -> None:
    for file in SOURCE_FILES:
        if not (source / file).is_file():
            raise ModelError(_("{source} has no {file}.").format(source=source, file=file))
    pieces = (source / SOURCE_PIECES).read_bytes()
    vocabulary = _vocabulary(pieces)
    checkpoint = read_checkpoint(source / SOURCE_CHECKPOINT)
    try:
        dictionary = _dictionary(checkpoint)
        graph = write_lstm(checkpoint["model"], checkpoint["params"]["num_layers"])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise ModelError(
            _("{source_checkpoint} is not a LASER2 encoder.").format(source_checkpoint=SOURCE_CHECKPOINT)
        ) from error
    if len(vocabulary & dictionary.keys()) <= min(len(vocabulary), len(dictionary)) / 2:
        raise ModelError(
            _("{source_pieces} and {source_checkpoint} do not belong together.").format(
                source_pieces=SOURCE_PIECES, source_checkpoint=SOURCE_CHECKPOINT
            )
        )
    write_laser(pieces, dictionary, graph, folder)


def write_laser(pieces: bytes, dictionary: dict[str, int], graph: bytes, folder: Path) -> None:
    (folder / PIECES_FILE).write_bytes(pieces)
    (folder / DICTIONARY_FILE).write_text(json.dumps(dictionary, ensure_ascii=False), encoding="utf-8")
    (folder / GRAPH_FILE).write_bytes(graph)


def write_lstm(weights: Weights, layers: int) -> bytes:
    """Stacked BiLSTMs, and each output's highest value over the sentence."""
    if not all(np.isfinite(array).all() for array in weights.values()):
        raise ValueError("the weights are not all numbers")
    draft = GraphBuilder()
    states = draft.add("Gather", weights["embed_tokens.weight"], draft.add("Transpose", "ids"))
    hidden = weights["lstm.weight_hh_l0"].shape[1]
    for layer in range(layers):
        reading, recurrent, *biases = (
            _both_directions(weights, f"lstm.{kind}_l{layer}")
            for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        inputs = states, reading, recurrent, np.hstack(biases), "lengths"
        directions = draft.add("LSTM", *inputs, hidden_size=hidden, direction="bidirectional")
        states = draft.add("Reshape", draft.add("Transpose", directions, perm=[0, 2, 1, 3]), [0, 0, -1])
    is_token = draft.add("Unsqueeze", draft.add("Transpose", draft.is_token()), [2])
    without_padding = draft.add("Where", is_token, states, -np.inf)
    return draft.finish(draft.add("ReduceMax", without_padding, axes=[0], keepdims=0))


def _both_directions(weights: Weights, name: str) -> Floats:
    gates = (np.split(weights[name + direction], 4) for direction in ("", "_reverse"))
    return np.stack([np.concatenate([apart[gate] for gate in _GATES]) for apart in gates])


def _vocabulary(pieces: bytes) -> set[str]:
    try:
        processor = SentencePieceProcessor()
        processor.load_from_serialized_proto(pieces)
        return set(processor.id_to_piece(list(range(len(processor)))))
    except (RuntimeError, ValueError) as error:
        raise ModelError(
            _("{source_pieces} is damaged, or is not a SentencePiece model.").format(
                source_pieces=SOURCE_PIECES
            )
        ) from error


def _dictionary(checkpoint: Any) -> dict[str, int]:
    """A piece that has no embedding is left out, and so read as unknown."""
    rows = len(checkpoint["model"]["embed_tokens.weight"])
    return {str(piece): int(index) for piece, index in checkpoint["dictionary"].items() if 0 <= index < rows}
