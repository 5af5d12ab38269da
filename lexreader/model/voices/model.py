"""The model of voices: a sentence reader and a tagger, over the shipped token table."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexreader.core.errors import ModelError
from lexreader.core.progress import Progress, silent
from lexreader.model.arrays import Floats, Weights
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.runtime import Graph
from lexreader.model.voices.decoding import step_scores
from lexreader.model.voices.features import VoiceFeatures
from lexreader.model.voices.reader import read_sentences
from lexreader.paths import SHIPPED_VOICES

_READER_FILE, _TAGGER_FILE = "reader.safetensors", "tagger.onnx"


@dataclass(frozen=True, eq=False)
class VoiceModel:
    """The reader turns each sentence into a vector, and the tagger follows the voices through them."""

    reader: Weights
    graph: bytes

    def score(self, features: VoiceFeatures, progress: Progress = silent) -> Floats:
        """Scores by sentence, the voice before it, and its own voice."""
        inputs = read_sentences(features, self.reader, shipped_table(), progress)
        return step_scores(self._tagger(inputs=inputs))

    @cached_property
    def _tagger(self) -> Graph:
        return Graph(self.graph)


@cache
def shipped_voices() -> VoiceModel:
    """The model of voices that comes with the app."""
    return read_voice_model(SHIPPED_VOICES)


def read_voice_model(folder: Path) -> VoiceModel:
    """The model that `write_voice_model` left in this folder."""
    try:
        reader = load((folder / _READER_FILE).read_bytes())
        graph = (folder / _TAGGER_FILE).read_bytes()
    except (OSError, SafetensorError) as error:
        raise ModelError(f"The model of voices in {folder} is damaged or incomplete.") from error
    return VoiceModel({name: array.astype(np.float32) for name, array in reader.items()}, graph)


def write_voice_model(model: VoiceModel, folder: Path) -> None:
    """Write the weights, the reader's in half precision."""
    folder.mkdir(parents=True, exist_ok=True)
    reader = {name: np.ascontiguousarray(array, np.float16) for name, array in model.reader.items()}
    (folder / _READER_FILE).write_bytes(save(reader))
    (folder / _TAGGER_FILE).write_bytes(model.graph)
