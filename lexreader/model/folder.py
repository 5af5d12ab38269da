"""A model is a folder of data: a manifest, the tagger's graph and, for the shipped one, the token table.

A taught model adds specialists, each a tagger for the courts that it learned. All other decisions go to its
base, which is the shipped model unless the folder has a tagger of its own.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from lexreader.core.document import Document
from lexreader.core.errors import ModelError
from lexreader.core.labels import PARTS
from lexreader.model.arrays import Floats
from lexreader.model.courts import Courts, known_courts, style_of
from lexreader.model.decoding import Decoding
from lexreader.model.encoder import Encoder
from lexreader.model.encoders.installed import load_encoder
from lexreader.model.features import Description, tagger_input
from lexreader.model.runtime import Graph
from lexreader.model.token_table import TABLE_FILE, TokenTable
from lexreader.paths import SHIPPED_MODEL

FORMAT = 1
DEFAULT = "default"
MANIFEST_FILE = "manifest.json"
GRAPH_FILE = "tagger.onnx"
CARD_FILE = "card.md"
_SPECIALIST_FILE, _COURTS_FILE = "specialist-{}.onnx", "courts-{}.safetensors"
_PROBE = "The appeal is dismissed, and the appellant shall pay the costs."


@dataclass(frozen=True, eq=False)
class Specialist:
    graph: bytes
    courts: Courts
    learned_from: frozenset[str]  # digests of decisions


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    encoder: Encoder
    graph: bytes  # of a taught model, its newest specialist's
    decoding: Decoding
    card: str = ""
    manifest: Mapping[str, Any] = field(default_factory=dict)
    learned_from: frozenset[str] = frozenset()  # digests of the user's decisions, for any of its taggers
    base: "Model | None" = None
    specialists: tuple[Specialist, ...] = ()
    known: Courts | None = None  # the courts that a specialist has to beat, if not the shipped model's

    @cached_property
    def _tagger(self) -> Graph:
        return Graph(self.graph)

    def score(self, description: Description) -> Floats:
        return self._tagger(inputs=tagger_input(description))

    def labeller_of(self, document: Document) -> "Model":
        """The one tagger that this decision goes to, under the name that its labels should carry."""
        if self.base is None:
            return self
        index = self.specialist_for(style_of(document))
        return self.base if index is None else self._labellers[index]

    def specialist_for(self, style: Floats) -> int | None:
        claims = [specialist.courts.likeness(style).max() for specialist in self.specialists]
        return int(np.argmax(claims)) if claims and max(claims) > self.rivals.bar(style) else None

    def with_specialists(self, name: str, specialists: tuple[Specialist, ...]) -> "Model":
        """The same base, with these in place of any that it has."""
        base = self.base or self
        if not specialists:
            return base
        learned = base.learned_from.union(*(specialist.learned_from for specialist in specialists))
        graph = specialists[-1].graph
        return Model(name, base.encoder, graph, base.decoding, "", {}, learned, base, specialists, base.known)

    @property
    def rivals(self) -> Courts:
        return self.known or known_courts()

    @cached_property
    def _labellers(self) -> list["Model"]:
        return [Model(self.name, self.encoder, one.graph, self.decoding) for one in self.specialists]


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED_MODEL, DEFAULT)


def read_model(folder: Path, name: str) -> Model:
    try:
        manifest = json.loads((folder / MANIFEST_FILE).read_bytes())
        if manifest["format"] != FORMAT or manifest["parts"] != list(PARTS):
            raise ModelError(f"The model {name} was made by a newer version of LexReader.")
        base_name = manifest.get("base", name)
        on_shipped = manifest.get("base") == DEFAULT
        base = shipped_model() if on_shipped else _read_tagger(folder, base_name, manifest)
        if "probe" in manifest:
            check_probe(manifest["probe"], base.encoder, name)
        specialists = tuple(
            Specialist(
                (folder / _SPECIALIST_FILE.format(number)).read_bytes(),
                Courts(**load((folder / _COURTS_FILE.format(number)).read_bytes())),
                frozenset(learned_from),
            )
            for number, learned_from in enumerate(manifest.get("specialists", ()), 1)
        )
        card = (folder / CARD_FILE).read_text(encoding="utf-8") if (folder / CARD_FILE).exists() else ""
        return replace(base.with_specialists(name, specialists), card=card, manifest=manifest)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
        raise ModelError(f"The model {name} is damaged or incomplete.") from error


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
        "parts": PARTS,
        "decoding": asdict(model.decoding),
    }
    files = {} if model.base and base.name == DEFAULT else {GRAPH_FILE: base.graph}
    if base.learned_from:
        manifest["learned_from"] = sorted(base.learned_from)
    if model.base:
        manifest["base"] = base.name
        manifest["specialists"] = [sorted(specialist.learned_from) for specialist in model.specialists]
    for number, specialist in enumerate(model.specialists, 1):
        files[_SPECIALIST_FILE.format(number)] = specialist.graph
        files[_COURTS_FILE.format(number)] = save(specialist.courts.arrays)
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
            f"The model {name} was made with another version of the encoder {encoder.name}, "
            "so it has to be trained again."
        )
