"""The model of voices: a few small networks over the shipped token table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexreader.core.errors import ModelError
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _
from lexreader.model.arrays import Floats, Indices, Weights
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.runtime import Graph
from lexreader.model.voices.decoding import step_scores
from lexreader.model.voices.features import ACTIVITY, SENTENCES_AT_ONCE, VoiceFeatures
from lexreader.model.voices.reader import read_words
from lexreader.paths import SHIPPED_VOICES

NETWORKS = 3
_READER_FILE, _TAGGER_FILE = "reader-{}.safetensors", "tagger-{}.onnx"


@dataclass(frozen=True, eq=False)
class VoiceNetwork:
    """The reader turns each sentence into a vector, and the tagger follows the voices through them."""

    vocabulary: Indices  # the tokens that the reader sees; of any other it sees only the cues
    reader: Weights
    graph: bytes

    def outputs(self, features: VoiceFeatures, report: Callable[[int], None]) -> Floats:
        """The tagger's outputs. `report` is told how many sentences have been read."""
        inputs = []
        for first in range(0, len(features.tokens), SENTENCES_AT_ONCE):
            report(first)
            tokens, marks, *context = features.take(slice(first, first + SENTENCES_AT_ONCE))
            words = read_words(tokens, marks, self.vocabulary, self.reader, shipped_table())
            inputs.append(np.hstack([words, *context], dtype=np.float32))
        return self._tagger(inputs=np.concatenate(inputs))

    @cached_property
    def _tagger(self) -> Graph:
        return Graph(self.graph)


@dataclass(frozen=True, eq=False)
class VoiceModel:
    """The mean of several networks. One alone can hear a whole run wrongly by the luck of its training."""

    networks: tuple[VoiceNetwork, ...]

    def score(self, features: VoiceFeatures, progress: Progress = silent) -> Floats:
        """Scores by sentence, the voice before it, and its own voice. This is the second half of the work."""
        count, networks = len(features.tokens), len(self.networks)

        def report(number: int, read: int) -> None:
            progress(ACTIVITY, count + (number * count + read) // networks, 2 * count)

        outputs = [network.outputs(features, partial(report, n)) for n, network in enumerate(self.networks)]
        return step_scores(np.mean(outputs, axis=0))


@cache
def shipped_voices() -> VoiceModel:
    """The model of voices that comes with the app."""
    return read_voice_model(SHIPPED_VOICES)


def read_voice_model(folder: Path) -> VoiceModel:
    """The model that `write_voice_model` left in this folder."""
    try:
        return VoiceModel(tuple(_read_network(folder, number) for number in range(1, NETWORKS + 1)))
    except (OSError, KeyError, SafetensorError) as error:
        raise ModelError(
            _("The model of voices in {folder} is damaged or incomplete.").format(folder=folder)
        ) from error


def _read_network(folder: Path, number: int) -> VoiceNetwork:
    arrays = load((folder / _READER_FILE.format(number)).read_bytes())
    vocabulary = arrays.pop("vocabulary")
    reader = {name: array.astype(np.float32) for name, array in arrays.items()}
    return VoiceNetwork(vocabulary, reader, (folder / _TAGGER_FILE.format(number)).read_bytes())


def write_voice_model(model: VoiceModel, folder: Path) -> None:
    """Write the weights, the readers' in half precision."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, network in enumerate(model.networks, 1):
        arrays: dict[str, Any] = {"vocabulary": network.vocabulary}
        arrays |= {name: np.ascontiguousarray(array, np.float16) for name, array in network.reader.items()}
        (folder / _READER_FILE.format(number)).write_bytes(save(arrays))
        (folder / _TAGGER_FILE.format(number)).write_bytes(network.graph)
