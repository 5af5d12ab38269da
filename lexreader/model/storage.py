"""Reading and writing a model's folder: a manifest, graphs and, for the shipped one, the token table."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.courts import Courts
from lexreader.model.decoding import Decoding
from lexreader.model.encoders.base import Encoder
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.encoders.token_table import TABLE_FILE, TokenTable
from lexreader.model.habits import Habits
from lexreader.model.model import Model, Specialist, VoiceSpecialist
from lexreader.model.scheme import PART_SCHEME
from lexreader.paths import SHIPPED_MODEL

FORMAT = 4
READABLE_FORMATS = (1, 2, 3, 4)  # 2 and 4 let a tagger read more columns, and 3 adds each court's habits
DEFAULT = "default"
MANIFEST_FILE = "manifest.json"
GRAPH_FILE = "tagger.onnx"
CARD_FILE = "card.md"
_SPECIALIST_FILE, _COURTS_FILE = "specialist-{}.onnx", "courts-{}.safetensors"
_VOICES_FILE = "voices-{}.safetensors"
_HABITS_FILE = "habits-{}-{}.safetensors"
_PROBE = "The appeal is dismissed, and the appellant shall pay the costs."


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED_MODEL, DEFAULT)


def read_model(folder: Path, name: str) -> Model:
    try:
        manifest = json.loads((folder / MANIFEST_FILE).read_bytes())
        if manifest["format"] not in READABLE_FORMATS or manifest["parts"] != list(PART_SCHEME.classes):
            raise ModelError(
                _("The model {name} was made by a newer version of LexReader.").format(name=name)
            )
        base_name = manifest.get("base", name)
        on_shipped = manifest.get("base") == DEFAULT
        base = shipped_model() if on_shipped else _read_tagger(folder, base_name, manifest)
        if "probe" in manifest:
            check_probe(manifest["probe"], base.encoder, name)
        specialists = tuple(
            _read_specialist(folder, number, frozenset(learned_from), number in manifest.get("habits", ()))
            for number, learned_from in enumerate(manifest.get("specialists", ()), 1)
        )
        voices = tuple(
            _read_voices(folder / _VOICES_FILE.format(number), frozenset(learned_from))
            for number, learned_from in enumerate(manifest.get("voices", ()), 1)
        )
        model = base.with_specialists(name, specialists).with_voice_specialists(name, voices)
        card = (folder / CARD_FILE).read_text(encoding="utf-8") if (folder / CARD_FILE).exists() else ""
        return replace(model, card=card, manifest=manifest)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
        raise ModelError(_("The model {name} is damaged or incomplete.").format(name=name)) from error


def _read_specialist(folder: Path, number: int, learned_from: frozenset[str], has_habits: bool) -> Specialist:
    courts = Courts(**load((folder / _COURTS_FILE.format(number)).read_bytes()))
    habits = tuple(
        Habits.from_arrays(load((folder / _HABITS_FILE.format(number, court + 1)).read_bytes()))
        for court in range(len(courts) if has_habits else 0)
    )
    return Specialist((folder / _SPECIALIST_FILE.format(number)).read_bytes(), courts, learned_from, habits)


def _read_voices(path: Path, learned_from: frozenset[str]) -> VoiceSpecialist:
    arrays = load(path.read_bytes())
    return VoiceSpecialist(arrays.pop("weights"), Courts(**arrays), learned_from)


def _read_tagger(folder: Path, name: str, manifest: Mapping[str, Any]) -> Model:
    brings_its_table = folder != SHIPPED_MODEL and (folder / TABLE_FILE).exists()
    return Model(
        name,
        TokenTable.load(folder) if brings_its_table else load_encoder(manifest["encoder"]),
        (folder / GRAPH_FILE).read_bytes(),
        Decoding(**{key: float(value) for key, value in manifest["decoding"].items()}),
        learned_from=frozenset(manifest.get("learned_from", ())),
    )


def write_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files_of(model).items():
        (folder / name).write_bytes(content)


def files_of(model: Model) -> dict[str, bytes]:
    base = model.base or model
    manifest = {
        **model.manifest,
        "format": FORMAT,
        "encoder": model.encoder.name,
        "parts": model.scheme.classes,
        "decoding": asdict(model.decoding),
    }
    files = {} if model.base and base.name == DEFAULT else {GRAPH_FILE: base.graph}
    if base.learned_from:
        manifest["learned_from"] = sorted(base.learned_from)
    if model.base:
        manifest["base"] = base.name
        manifest["specialists"] = [sorted(specialist.learned_from) for specialist in model.specialists]
        manifest["habits"] = [number for number, one in enumerate(model.specialists, 1) if one.habits]
    for number, specialist in enumerate(model.specialists, 1):
        files[_SPECIALIST_FILE.format(number)] = specialist.graph
        files[_COURTS_FILE.format(number)] = save(specialist.courts.arrays)
        for court, habits in enumerate(specialist.habits, 1):
            files[_HABITS_FILE.format(number, court)] = save(habits.arrays)
    if model.voice_specialists:
        manifest["voices"] = [sorted(voices.learned_from) for voices in model.voice_specialists]
    for number, voices in enumerate(model.voice_specialists, 1):
        files[_VOICES_FILE.format(number)] = save({"weights": voices.weights, **voices.courts.arrays})
    if model.card:
        files[CARD_FILE] = model.card.encode()
    return files | {MANIFEST_FILE: (json.dumps(manifest, indent=2) + "\n").encode()}


def probe_of(encoder: Encoder) -> list[float]:
    """An encoder keeps its name from one version to the next, though its vectors may mean something else."""
    return [round(float(number), 4) for number in encoder.encode([_PROBE])[0, :48]]


def check_probe(probe: list[float], encoder: Encoder, name: str) -> None:
    then, now = np.array(probe, float), np.array(probe_of(encoder))
    if then.shape != now.shape or not np.linalg.norm(then - now) <= 0.1 * np.linalg.norm(now):
        raise ModelError(
            _(
                "The model {name} was made with another version of the encoder {name_2}, so it has "
                "to be trained again."
            ).format(name=name, name_2=encoder.name)
        )
