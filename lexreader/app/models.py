"""Finding a model by its name."""

from functools import cache
from pathlib import Path

from lexreader.core.errors import ModelError
from lexreader.model.folder import MANIFEST_FILE, Model, read_model
from lexreader.paths import SHIPPED_MODEL

DEFAULT = "default"


def load_model(name: str | None = None) -> Model:
    """The shipped model, or the one in a folder."""
    if name is None or name == DEFAULT:
        return _shipped()
    if not (Path(name) / MANIFEST_FILE).is_file():
        raise ModelError(f"There is no model called {name}.")
    return read_model(Path(name), name)


@cache
def _shipped() -> Model:
    return read_model(SHIPPED_MODEL, DEFAULT)
