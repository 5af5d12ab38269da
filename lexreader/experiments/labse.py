"""Cutting the default token table from LaBSE."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from lexreader.core.errors import ModelError
from lexreader.core.labelled import LabelledDecision
from lexreader.model.arrays import Floats, unit_rows
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.encoders.wordpiece import CONTINUES, WordPieces

LABSE = "sentence-transformers/LaBSE"
TOKENS = 200_000
DIMENSIONS = 256
_HALF_SALIENT_AT = 2e-3
_COMMONEST_OF_LABSE = 90_000


def download(name: str) -> Path:
    try:
        return Path(hf_hub_download(LABSE, name))
    except OSError as error:
        raise ModelError(f"{LABSE} could not be downloaded from Hugging Face.") from error


def cut_table(decisions: Iterable[LabelledDecision]) -> TokenTable:
    """Keep every character, LaBSE's commonest tokens in all its languages, and those the courts use most."""
    vocabulary, vectors = _fold_case(*_embeddings())
    frequency = _peak_frequency(vocabulary, decisions)
    essential = np.array([len(token.removeprefix(CONTINUES)) == 1 for token in vocabulary])
    essential[:_COMMONEST_OF_LABSE] = True
    kept = np.sort(np.argsort(-(frequency + essential), kind="stable")[:TOKENS])
    salience = _HALF_SALIENT_AT / (_HALF_SALIENT_AT + frequency[kept])
    return TokenTable.quantise([vocabulary[index] for index in kept], _widest_axes(vectors[kept]), salience)


def _embeddings() -> tuple[dict[str, int], Floats]:
    ids = json.loads(download("tokenizer.json").read_bytes())["model"]["vocab"]
    with safe_open(download("model.safetensors"), "np") as weights:
        return ids, weights.get_tensor("embeddings.word_embeddings.weight")


def _fold_case(ids: dict[str, int], vectors: Floats) -> tuple[list[str], Floats]:
    """Courts shout their rulings, so "DENIED" must be "denied". The commonest spelling lends its vector."""
    first: dict[str, int] = {}
    for token, index in sorted(ids.items(), key=lambda entry: entry[1]):
        if len(token) == 1 or not token.startswith("["):
            folded = unicodedata.normalize("NFKC", token.lower()).replace("\u0307", "")
            if folded not in first or (token == folded and len(token.removeprefix(CONTINUES)) == 1):
                first[folded] = index
    vocabulary = [token for token in first if token.split() == [token]]
    return vocabulary, vectors[[first[token] for token in vocabulary]]


def _peak_frequency(vocabulary: list[str], decisions: Iterable[LabelledDecision]) -> Floats:
    """Each token's share of the text of the court that uses it most, so that small languages count too."""
    words = WordPieces("\n".join(vocabulary))
    texts = defaultdict(list)
    for decision in decisions:
        texts[decision.context].append(decision.text)
    peak = np.zeros(len(vocabulary))
    for court in texts.values():
        ids, _ = words.tokenise(court)
        # The constant keeps a court with little text from making its every word look common.
        peak = np.maximum(peak, np.bincount(ids, minlength=len(vocabulary)) / (len(ids) + 20_000))
    return peak


def _widest_axes(vectors: Floats) -> Floats:
    centred = unit_rows(vectors - vectors.mean(axis=0))
    _, axes = np.linalg.eigh(centred.T @ centred)
    projected: Floats = centred @ axes[:, ::-1][:, :DIMENSIONS]
    return projected
