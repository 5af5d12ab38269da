"""A model as one file: numbers in safetensors, with no graph, code or text of any decision.

The graphs are built anew from the weights, so nothing in a stranger's file is ever run.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexreader.app.files import atomic_write
from lexreader.app.models.info import History, ModelInfo, model_name
from lexreader.app.models.store import ModelStore
from lexreader.app.voices import prepare_voices
from lexreader.core.errors import ModelError
from lexreader.core.labels import PARTS
from lexreader.core.voice import VOICES
from lexreader.i18n import _
from lexreader.ingest.prose.plain import read_text
from lexreader.model.arrays import Weights
from lexreader.model.courts import WIDTH, Courts
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.features import extract_features
from lexreader.model.habits import Habits
from lexreader.model.inputs import input_widths
from lexreader.model.model import Model, Specialist, VoiceSpecialist
from lexreader.model.storage import DEFAULT, FORMAT, READABLE_FORMATS, check_probe, probe_of, shipped_model
from lexreader.model.training.network import initial_weights, input_width

SUFFIX = ".lexmodel"
LARGEST_FILE = 100_000_000
_WIDEST_LAYER = 1024
_MOST_SPECIALISTS = 100
_LARGEST_WEIGHT = 100
_DIGEST = re.compile("[0-9a-f]{16}")


def export_model(store: ModelStore, info: ModelInfo, path: Path) -> None:
    from lexreader.model.onnx_graph import read_weights  # onnx is slow to import

    if info.shipped:
        raise ModelError(_("Everyone who has LexReader has this model already."))
    model, history = store.load(info), info.history
    base = model.base or model
    groups: dict[str, Any] = {} if base.name == DEFAULT else {"base": read_weights(base.graph)}
    for number, specialist in enumerate(model.specialists):
        groups |= {
            f"weights{number}": read_weights(specialist.graph),
            f"courts{number}": specialist.courts.arrays,
            **{f"habits{number}-{court}": habits.arrays for court, habits in enumerate(specialist.habits)},
        }
    for number, voices in enumerate(model.voice_specialists):
        groups[f"voices{number}"] = {"weights": voices.weights, **voices.courts.arrays}
    facts = {
        "format": FORMAT,
        "parts": PARTS,
        "name": history.name,
        "encoder": model.encoder.name,
        "probe": probe_of(model.encoder),
        "figures": [history.decisions, history.wrong_before, history.wrong_after],
        "learned_from": [sorted(base.learned_from), *(sorted(one.learned_from) for one in model.specialists)],
        "voices": [sorted(one.learned_from) for one in model.voice_specialists],
    }
    arrays = {f"{group}.{name}": array for group, named in groups.items() for name, array in named.items()}
    content = save(arrays | {"model.facts": np.frombuffer(json.dumps(facts).encode(), np.uint8)})
    with atomic_write(path) as file:
        file.write(content)


def import_model(store: ModelStore, path: Path, name: str | None = None) -> ModelInfo:
    """It is not put to use until the user says so."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ModelError(
            _("{path} cannot be read: {strerror}.").format(path=path, strerror=error.strerror)
        ) from error
    if len(content) > LARGEST_FILE:
        raise ModelError(
            _("{path} is larger than {largest_file} MB, which no model file is.").format(
                path=path, largest_file=LARGEST_FILE // 10**6
            )
        )
    try:
        model, history = _unpack(content, name)
    except (
        SafetensorError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise ModelError(
            _("{path} is not a LexReader model file, or it is damaged.").format(path=path)
        ) from error
    return store.save(model, history)


def _unpack(content: bytes, name: str | None) -> tuple[Model, History]:
    groups: dict[str, dict[str, Any]] = {}
    for key, array in load(content).items():
        group, member = key.split(".")
        groups.setdefault(group, {})[member] = array
    facts = json.loads(groups.pop("model")["facts"].tobytes())
    if facts["format"] not in READABLE_FORMATS or facts["parts"] != list(PARTS):
        raise ModelError(_("This model was made by a newer version of LexReader."))
    name = model_name(facts["name"] if name is None else name)
    encoder = load_encoder(facts["encoder"])
    check_probe(facts["probe"], encoder, name)
    own, *learned = map(_digests, facts["learned_from"])
    heard = list(map(_digests, facts.get("voices", ())))
    _require(max(len(learned), len(heard)) <= _MOST_SPECIALISTS)
    if "base" in groups:
        base_name = f"{name} (general)" if learned else name
        base = Model(base_name, encoder, _graph(groups.pop("base"), encoder), Decoding(), learned_from=own)
    else:
        base = shipped_model()
        _require(bool(learned or heard) and encoder is base.encoder)
    specialists = tuple(_specialist(groups, n, digests, encoder) for n, digests in enumerate(learned))
    voices = tuple(_voices(digests, **groups.pop(f"voices{n}")) for n, digests in enumerate(heard))
    decisions, before, after = facts["figures"]
    _require(not groups and _is_count(decisions, 10**6))
    _require(before is after is None or (_is_count(before, 100) and _is_count(after, 100)))
    model = base.with_specialists(name, specialists).with_voice_specialists(name, voices)
    return model, History(name, decisions, base.name, True, before, after)


def _specialist(
    groups: dict[str, dict[str, Any]], number: int, learned_from: frozenset[str], encoder: Encoder
) -> Specialist:
    """Takes its arrays out of the groups."""
    graph, courts = _graph(groups.pop(f"weights{number}"), encoder), _courts(**groups.pop(f"courts{number}"))
    with_habits = range(len(courts) if f"habits{number}-0" in groups else 0)
    habits = tuple(_habits(groups.pop(f"habits{number}-{court}"), encoder) for court in with_habits)
    return Specialist(graph, courts, learned_from, habits)


def _habits(arrays: dict[str, Any], encoder: Encoder) -> Habits:
    habits = Habits.from_arrays(arrays)
    _require(
        arrays["decisions"].dtype == np.int32 and habits.is_sound(encoder.encode(["Dismissed."]).shape[1])
    )
    return habits


def _graph(weights: Weights, encoder: Encoder) -> bytes:
    from lexreader.model.onnx_graph import write_graph

    hidden, projection = weights["gru_state"].shape[2], len(weights.get("projection_bias", ()))
    _require(0 < hidden <= _WIDEST_LAYER and projection <= _WIDEST_LAYER)
    features = extract_features(["Dismissed."], np.ones(1, bool), "en", encoder)
    width = input_width(weights)
    _require(width in input_widths(features))
    expected = initial_weights(width, projection, hidden, np.random.default_rng(0))
    _require(
        {name: w.shape for name, w in weights.items()} == {name: w.shape for name, w in expected.items()}
    )
    _require(all(w.dtype == np.float32 and np.abs(w).max() <= _LARGEST_WEIGHT for w in weights.values()))
    return write_graph(weights)


def _voices(learned_from: frozenset[str], weights: Any, styles: Any, counts: Any) -> VoiceSpecialist:
    width = prepare_voices(read_text("Dismissed."), "en").vectors.shape[1]
    _require(weights.shape == (width + 1, len(VOICES)) and weights.dtype == np.float32)
    _require(np.abs(weights).max() <= _LARGEST_WEIGHT)
    return VoiceSpecialist(weights, _courts(styles, counts), learned_from)


def _courts(styles: Any, counts: Any) -> Courts:
    _require(counts.ndim == 1 and styles.shape == (len(counts), WIDTH))
    _require(styles.dtype == np.float32 and counts.dtype == np.int32)
    _require(np.abs(styles).max() <= 1 and 1 <= counts.min() <= counts.max() <= 10**6)
    return Courts(styles, counts)


def _digests(listed: list[str]) -> frozenset[str]:
    _require(all(map(_DIGEST.fullmatch, listed)))
    return frozenset(listed)


def _is_count(value: object, most: int) -> bool:
    return type(value) is int and 0 <= value <= most


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not as a model file should be")
