"""Finding a model by its name."""

from pathlib import Path

from lexreader.app.model_shelf import ModelShelf
from lexreader.model.model import Model
from lexreader.model.storage import DEFAULT as DEFAULT
from lexreader.model.storage import MANIFEST_FILE, read_model


def load_model(name: str | None = None) -> Model:
    """The shipped model for "default", one of the user's, or the one in a folder. None is the one in use."""
    shelf = ModelShelf()
    if name is None:
        return shelf.in_use()
    if not shelf.has(name) and _is_model_folder(name):
        return read_model(Path(name), name)
    return shelf.load(shelf.find(name))


def _is_model_folder(name: str) -> bool:
    try:
        return (Path(name) / MANIFEST_FILE).is_file()
    except OSError:  # too long for a path
        return False
