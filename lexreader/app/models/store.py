"""The model store: the user's installed models, and which of them is in use."""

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

from lexreader.app.files import sync
from lexreader.app.models.info import SHIPPED, History, ModelInfo, card_of, name_key, same_name
from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.model import Model
from lexreader.model.storage import DEFAULT, MANIFEST_FILE, files_of, probe_of, read_model, shipped_model
from lexreader.paths import move_into_place, user_home

_IN_USE_FILE = "in-use.json"  # every model that was activated and not rolled back, the one in use last
_ABANDONED_AFTER = 3600


class ModelStore:
    """The installed models, each in a folder of its own."""

    def __init__(self, *, private: bool = False) -> None:
        """A private store shows the stored models, and keeps its own changes in memory."""
        self.private = private
        self._folder = user_home() / "models"
        self._unstored: dict[str, tuple[ModelInfo, Model]] = {}
        self._unstored_trail: list[str] | None = None

    def infos(self) -> list[ModelInfo]:
        """The newest first, and the shipped model last."""
        stored = (_read_record(manifest) for manifest in self._folder.glob(f"[0-9a-f]*/{MANIFEST_FILE}"))
        found = [*filter(None, stored), *(info for info, _model in list(self._unstored.values()))]
        found.sort(key=lambda info: (info.history.version, info.history.made))
        latest = {name_key(info.history.name): info for info in found}
        found = [replace(r, latest=latest[name_key(r.history.name)] is r) for r in found]
        return [*sorted(found, key=lambda info: info.history.made, reverse=True), SHIPPED]

    def has(self, name: str) -> bool:
        return self._look_up(name) is not None

    def find(self, name: str) -> ModelInfo:
        if not (info := self._look_up(name)):
            raise ModelError(_("There is no model called {name}.").format(name=name))
        return info

    def load(self, info: ModelInfo) -> Model:
        if info.shipped:
            return shipped_model()
        if info.id in self._unstored:
            return replace(self._unstored[info.id][1], name=info.name)
        return _read_model(self._folder / info.id, info.name)

    def active(self) -> ModelInfo:
        return self._activated()[-1]

    def in_use(self) -> Model:
        info = self.active()
        try:
            return self.load(info)
        except ModelError as error:
            if info.shipped:
                raise
            remedy = _(
                "Use another meanwhile, in the Training tab or with `lexreader models activate {default}`."
            ).format(default=DEFAULT)
            raise ModelError(f"{error} {remedy}") from error

    def previous(self) -> ModelInfo | None:
        """What rolling back returns to."""
        return next(iter(self._activated()[-2:-1]), None)

    def activate(self, info: ModelInfo) -> Model:
        model = self.load(info)  # one that does not load must not take over
        self._write_trail([*self._activated(), info])
        return model

    def roll_back(self) -> ModelInfo:
        if not (previous := self.previous()):
            raise ModelError(_("There is no earlier model to roll back to."))
        self.load(previous)
        self._write_trail(self._activated()[:-1])
        return previous

    def save(self, model: Model, history: History) -> ModelInfo:
        """A name that is taken passes to this model. Its holder stays, as an earlier version."""
        versions = (r.history.version for r in self.infos() if same_name(r.history.name, history.name))
        history = replace(history, version=max(versions, default=0) + 1, made=datetime.now(UTC).isoformat())
        info, base = ModelInfo(os.urandom(8).hex(), history, model.learned_from), model.base
        model = replace(
            model,
            card=card_of(info, base.name if base else None, base.card if base else ""),
            manifest={"history": asdict(history), "probe": probe_of(model.encoder)},
        )
        if self.private:
            self._unstored[info.id] = info, model
            return info
        with self._writing(_("The model could not be saved: {cause}.")) as partial:
            partial.mkdir()
            for name, content in files_of(model).items():
                _write_durably(partial / name, content)
            read_model(partial, info.name)
            move_into_place(partial, self._folder / info.id)
        return info

    def delete(self, info: ModelInfo) -> None:
        """If it was in use, the one before it is again. Models that went on from it stay whole."""
        if info.shipped:
            raise ModelError(_("The model that comes with LexReader cannot be deleted."))
        if self._unstored.pop(info.id, None):
            return
        if self.private:
            raise ModelError(_("A stored model cannot be deleted in private mode."))
        with self._writing(_("The model could not be deleted: {cause}.")) as partial:
            (self._folder / info.id).rename(partial)

    def _look_up(self, name: str) -> ModelInfo | None:
        if name == DEFAULT:
            return SHIPPED
        return next((info for info in self.infos() if info.answers_to(name)), None)

    def _activated(self) -> list[ModelInfo]:
        ids = self._unstored_trail
        if ids is None:
            try:
                ids = [str(id) for id in json.loads((self._folder / _IN_USE_FILE).read_bytes())]
            except (OSError, ValueError, TypeError):
                return [SHIPPED]
        infos = {info.id: info for info in self.infos()}
        trail = [SHIPPED]
        for id in ids:
            if id in infos and id != trail[-1].id:
                trail.append(infos[id])
        return trail

    def _write_trail(self, trail: list[ModelInfo]) -> None:
        ids = [info.id for info in trail]
        if self.private:
            self._unstored_trail = ids
            return
        with self._writing(_("The model in use could not be changed: {cause}.")) as partial:
            _write_durably(partial, json.dumps(ids).encode())
            partial.replace(self._folder / _IN_USE_FILE)

    @contextmanager
    def _writing(self, failure: str) -> Iterator[Path]:
        """Gives a path to work in, and clears it away with what a crash has left. `failure` names a cause."""
        partial = self._folder / f".{os.urandom(6).hex()}.partial"
        try:
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            yield partial
        except OSError as error:
            raise ModelError(failure.format(cause=error.strerror)) from error
        finally:
            for left in self._folder.glob(".*.partial"):
                with suppress(OSError):
                    if left == partial or time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                        shutil.rmtree(left) if left.is_dir() else left.unlink()


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("xb") as file:
        file.write(content)
        sync(file)


def _read_record(path: Path) -> ModelInfo | None:
    """None for a folder that holds no model of ours, or has just been deleted."""
    try:
        manifest = json.loads(path.read_bytes())
        learned = frozenset(manifest.get("learned_from", ())).union(
            *manifest.get("specialists", ()), *manifest.get("voices", ())
        )
        return ModelInfo(path.parent.name, History(**manifest["history"]), learned)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


_read_model = lru_cache(maxsize=4)(read_model)


def load_model(name: str | None = None) -> Model:
    """The shipped model for "default", one of the user's, or the one in a folder. None is the one in use."""
    store = ModelStore()
    if name is None:
        return store.in_use()
    if not store.has(name) and _is_model_folder(name):
        return read_model(Path(name), name)
    return store.load(store.find(name))


def _is_model_folder(name: str) -> bool:
    try:
        return (Path(name) / MANIFEST_FILE).is_file()
    except OSError:  # too long for a path
        return False
