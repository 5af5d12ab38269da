"""A model is a folder of data: a manifest, the tagger's graph and, for the shipped one, the token table."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from safetensors import SafetensorError

from lexreader.core.errors import ModelError
from lexreader.core.labels import PARTS
from lexreader.model.arrays import Floats
from lexreader.model.decoding import Decoding
from lexreader.model.encoder import Encoder
from lexreader.model.encoders.installed import load_encoder
from lexreader.model.features import Description, tagger_input
from lexreader.model.runtime import Graph
from lexreader.model.token_table import TABLE_FILE, TokenTable
from lexreader.paths import SHIPPED_MODEL

FORMAT = 1
MANIFEST_FILE = "manifest.json"
GRAPH_FILE = "tagger.onnx"
CARD_FILE = "card.md"


@dataclass(frozen=True)
class Model:
    name: str
    encoder: Encoder
    graph: bytes
    decoding: Decoding
    card: str = ""

    @cached_property
    def _tagger(self) -> Graph:
        return Graph(self.graph)

    def score(self, description: Description) -> Floats:
        return self._tagger(inputs=tagger_input(description))


def read_model(folder: Path, name: str) -> Model:
    try:
        manifest = json.loads((folder / MANIFEST_FILE).read_bytes())
        if manifest["format"] != FORMAT or manifest["parts"] != list(PARTS):
            raise ModelError(f"The model {name} was made by a newer version of LexReader.")
        brings_its_table = folder != SHIPPED_MODEL and (folder / TABLE_FILE).exists()
        card = folder / CARD_FILE
        return Model(
            name,
            TokenTable.load(folder) if brings_its_table else load_encoder(manifest["encoder"]),
            (folder / GRAPH_FILE).read_bytes(),
            Decoding(**{key: float(value) for key, value in manifest["decoding"].items()}),
            card.read_text(encoding="utf-8") if card.exists() else "",
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
        raise ModelError(f"The model {name} is damaged or incomplete.") from error


def write_model(model: Model, folder: Path) -> None:
    manifest = {
        "format": FORMAT,
        "encoder": model.encoder.name,
        "parts": PARTS,
        "decoding": asdict(model.decoding),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / GRAPH_FILE).write_bytes(model.graph)
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
