"""The user's models, and which of them is in use.

Each is a folder that never changes once it is there. It appears, and goes, by a single rename.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from lexreader.app.model_records import SHIPPED, History, Record, card_of, name_key, same_name
from lexreader.app.writing import sync
from lexreader.core.errors import ModelError
from lexreader.model.model import Model
from lexreader.model.storage import DEFAULT, MANIFEST_FILE, files_of, probe_of, read_model, shipped_model
from lexreader.paths import user_home

_IN_USE_FILE = "in-use.json"  # every model that was activated and not rolled back, the one in use last
_ABANDONED_AFTER = 3600


class ModelShelf:
    def __init__(self, *, private: bool = False) -> None:
        """A private shelf shows the stored models, and keeps its own changes in memory."""
        self.private = private
        self._folder = user_home() / "models"
        self._unstored: dict[str, tuple[Record, Model]] = {}
        self._unstored_trail: list[str] | None = None

    def records(self) -> list[Record]:
        """The newest first, and the shipped model last."""
        stored = (_read_record(manifest) for manifest in self._folder.glob(f"[0-9a-f]*/{MANIFEST_FILE}"))
        found = [*filter(None, stored), *(record for record, _ in list(self._unstored.values()))]
        found.sort(key=lambda record: (record.history.version, record.history.made))
        latest = {name_key(record.history.name): record for record in found}
        found = [replace(r, latest=latest[name_key(r.history.name)] is r) for r in found]
        return [*sorted(found, key=lambda record: record.history.made, reverse=True), SHIPPED]

    def has(self, name: str) -> bool:
        return self._look_up(name) is not None

    def find(self, name: str) -> Record:
        if not (record := self._look_up(name)):
            raise ModelError(f"There is no model called {name}.")
        return record

    def load(self, record: Record) -> Model:
        if record.shipped:
            return shipped_model()
        if record.id in self._unstored:
            return replace(self._unstored[record.id][1], name=record.name)
        return _read_model(self._folder / record.id, record.name)

    def active(self) -> Record:
        return self._activated()[-1]

    def in_use(self) -> Model:
        record = self.active()
        try:
            return self.load(record)
        except ModelError as error:
            if record.shipped:
                raise
            remedy = (
                f"Use another meanwhile, in the Training tab or with `lexreader models activate {DEFAULT}`."
            )
            raise ModelError(f"{error} {remedy}") from error

    def previous(self) -> Record | None:
        """What rolling back returns to."""
        return next(iter(self._activated()[-2:-1]), None)

    def activate(self, record: Record) -> Model:
        model = self.load(record)  # one that does not load must not take over
        self._write_trail([*self._activated(), record])
        return model

    def roll_back(self) -> Record:
        if not (previous := self.previous()):
            raise ModelError("There is no earlier model to roll back to.")
        self.load(previous)
        self._write_trail(self._activated()[:-1])
        return previous

    def save(self, model: Model, history: History) -> Record:
        """A name that is taken passes to this model. Its holder stays, as an earlier version."""
        versions = (r.history.version for r in self.records() if same_name(r.history.name, history.name))
        history = replace(history, version=max(versions, default=0) + 1, made=datetime.now(UTC).isoformat())
        record, base = Record(os.urandom(8).hex(), history, model.learned_from), model.base
        model = replace(
            model,
            card=card_of(record, base.name if base else None, base.card if base else ""),
            manifest={"history": asdict(history), "probe": probe_of(model.encoder)},
        )
        if self.private:
            self._unstored[record.id] = record, model
            return record
        with self._writing("The model could not be saved") as partial:
            partial.mkdir()
            for name, content in files_of(model).items():
                _write_durably(partial / name, content)
            read_model(partial, record.name)
            partial.rename(self._folder / record.id)
        return record

    def delete(self, record: Record) -> None:
        """If it was in use, the one before it is again. Models that went on from it stay whole."""
        if record.shipped:
            raise ModelError("The model that comes with LexReader cannot be deleted.")
        if self._unstored.pop(record.id, None):
            return
        if self.private:
            raise ModelError("A stored model cannot be deleted in private mode.")
        with self._writing("The model could not be deleted") as partial:
            (self._folder / record.id).rename(partial)

    def _look_up(self, name: str) -> Record | None:
        if name == DEFAULT:
            return SHIPPED
        return next((record for record in self.records() if record.answers_to(name)), None)

    def _activated(self) -> list[Record]:
        ids = self._unstored_trail
        if ids is None:
            try:
                ids = [str(id) for id in json.loads((self._folder / _IN_USE_FILE).read_bytes())]
            except (OSError, ValueError, TypeError):
                return [SHIPPED]
        records = {record.id: record for record in self.records()}
        trail = [SHIPPED]
        for id in ids:
            if id in records and id != trail[-1].id:
                trail.append(records[id])
        return trail

    def _write_trail(self, trail: list[Record]) -> None:
        ids = [record.id for record in trail]
        if self.private:
            self._unstored_trail = ids
            return
        with self._writing("The model in use could not be changed") as partial:
            _write_durably(partial, json.dumps(ids).encode())
            partial.replace(self._folder / _IN_USE_FILE)

    @contextmanager
    def _writing(self, failure: str) -> Iterator[Path]:
        """Gives a path to work in, and clears it away with whatever a crash has left."""
        partial = self._folder / f".{os.urandom(6).hex()}.partial"
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            yield partial
        except OSError as error:
            raise ModelError(f"{failure}: {error.strerror}.") from error
        finally:
            for left in self._folder.glob(".*.partial"):
                with suppress(OSError):
                    if left == partial or time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                        shutil.rmtree(left) if left.is_dir() else left.unlink()


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)
        sync(file)


def _read_record(path: Path) -> Record | None:
    """None for a folder that holds no model of ours, or has just been deleted."""
    try:
        manifest = json.loads(path.read_bytes())
        learned = frozenset(manifest.get("learned_from", ())).union(*manifest.get("specialists", ()))
        return Record(path.parent.name, History(**manifest["history"]), learned)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


_read_model = lru_cache(maxsize=4)(read_model)
