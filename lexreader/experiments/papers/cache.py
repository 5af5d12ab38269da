"""What a run has finished, kept in its folder under a digest of everything that went into it."""

import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexreader.app.files import atomic_write
from lexreader.model.arrays import Floats


def digest(*ingredients: object) -> str:
    running = hashlib.sha256()
    for ingredient in ingredients:
        running.update(
            ingredient.tobytes() if isinstance(ingredient, np.ndarray) else ascii(ingredient).encode()
        )
        running.update(b"\0")
    return running.hexdigest()[:24]


class Cache:
    """Files appear whole or not at all, so a run may be stopped at any time. None holds a decision's text."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def vectors(self, key: str, encode: Callable[[], Floats]) -> Floats:
        path = self._path("vectors", f"{key}.npy")
        try:
            vectors = np.load(path)
        except (FileNotFoundError, EOFError, ValueError):
            vectors = encode().astype(np.float16)
            with atomic_write(path, durable=False) as file:
                np.save(file, vectors)
        return np.asarray(vectors, np.float32)

    def counts(self, key: str, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """One trained model's hits and misses."""
        path = self._path("trials", f"{key}.json")
        if (found := _read(path)) is None:
            _write(path, found := measure())
        return found

    def keep(self, shelf: str, name: str, result: dict[str, Any]) -> None:
        """A result for the report. It takes the place of an earlier one of that name."""
        _write(self._path(shelf, f"{digest(name)}.json"), result)

    def kept(self, shelf: str) -> Iterator[dict[str, Any]]:
        return filter(None, map(_read, sorted((self.folder / shelf).glob("*.json"))))

    def _path(self, shelf: str, name: str) -> Path:
        (self.folder / shelf).mkdir(parents=True, exist_ok=True)
        return self.folder / shelf / name


def _read(path: Path) -> dict[str, Any] | None:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        return None


def _write(path: Path, record: dict[str, Any]) -> None:
    with atomic_write(path) as file:
        file.write(json.dumps(record).encode())
