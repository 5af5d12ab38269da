"""Adding, listing and removing sentence encoders."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Literal, NamedTuple

from lexreader.core.errors import ModelError
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _
from lexreader.model.encoders import registry
from lexreader.model.encoders.base import LASER
from lexreader.model.encoders.token_table import TABLE_FILE, TokenTable
from lexreader.paths import SHIPPED_MODEL, move_into_place

LASER_ADDRESS = "https://dl.fbaipublicfiles.com/nllb/laser"
_WORKSPACE = ".partial-"
_ABANDONED_AFTER = 24 * 3600  # seconds


class EncoderEntry(NamedTuple):
    """An installed encoder, as it is listed."""

    name: str
    origin: Literal["default", "bundled", "added"]
    size: int  # bytes


def list_encoders() -> list[EncoderEntry]:
    entries = [EncoderEntry(TokenTable.name, "default", (SHIPPED_MODEL / TABLE_FILE).stat().st_size)]
    for name, folder in registry.installed_encoders().items():
        size = sum(file.stat().st_size for file in folder.iterdir())
        added = folder.parent == registry.user_encoders()
        entries.append(EncoderEntry(name, "added" if added else "bundled", size))
    return entries


def add_encoder(name: str, source: Path | None = None, progress: Progress = silent) -> None:
    """Convert LASER or a Hugging Face model from the files in `source`, or else download them first.

    The encoder appears whole and working, or not at all.
    """
    target = registry.user_encoders() / registry.folder_name(name)
    # Replacing it could change the vectors under the models that were trained on it.
    if name == TokenTable.name or registry.find_encoder(name):
        raise ModelError(_("The encoder {name} is already installed.").format(name=name))
    if source and not source.is_dir():
        raise ModelError(_("{source} is not a folder.").format(source=source))
    try:
        with _workspace() as workspace:
            converted = workspace / "converted"
            converted.mkdir()
            if name == LASER:
                _convert_laser(source or _download_laser(workspace, progress), converted, progress)
            else:
                _convert_transformer(name, source, converted, progress)
            progress(_("Checking"), 0, 0)
            _try_out(name, converted)
            if target.exists():  # what is left of a damaged copy
                target.rename(workspace / "damaged")
            move_into_place(converted, target)
    except OSError as error:
        raise ModelError(
            _("The encoder {name} could not be installed: {strerror}.").format(
                name=name, strerror=error.strerror
            )
        ) from error


def remove_encoder(name: str) -> None:
    folder = registry.user_encoders() / registry.folder_name(name)
    if not folder.is_dir():
        if name == TokenTable.name or registry.find_encoder(name):
            raise ModelError(_("The encoder {name} is part of LexReader.").format(name=name))
        raise ModelError(_("The encoder {name} is not installed.").format(name=name))
    try:
        with _workspace() as workspace:
            folder.rename(workspace / "removed")
    except OSError as error:
        raise ModelError(
            _("The encoder {name} could not be removed: {strerror}.").format(
                name=name, strerror=error.strerror
            )
        ) from error


def _download_laser(folder: Path, progress: Progress) -> Path:
    from lexreader.app.models.downloads import download
    from lexreader.model.encoders.convert.laser import SOURCE_FILES

    for file in SOURCE_FILES:
        download(f"{LASER_ADDRESS}/{file}", folder / file, progress)
    return folder


def _convert_laser(source: Path, folder: Path, progress: Progress) -> None:
    from lexreader.model.encoders.convert.laser import convert_laser

    progress(_("Converting"), 0, 0)
    convert_laser(source, folder)


def _convert_transformer(name: str, source: Path | None, folder: Path, progress: Progress) -> None:
    from lexreader.app.models.downloads import hugging_face_files
    from lexreader.model.encoders.convert.transformer import convert_transformer

    files = partial(_file_in, source) if source else hugging_face_files(name, folder.parent, progress)
    convert_transformer(name, files, folder, progress)


def _file_in(folder: Path, name: str) -> Path | None:
    return folder / name if (folder / name).is_file() else None


def _try_out(name: str, folder: Path) -> None:
    try:
        registry.read_encoder(name, folder).encode(["The appeal is dismissed."])
    except Exception as error:  # onnxruntime's errors share no base class
        raise ModelError(_("The weights of {name} do not fit together.").format(name=name)) from error
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


@contextmanager
def _workspace() -> Iterator[Path]:
    """A passing folder beside the encoders, so that moving one in or out is a single rename."""
    for left_by_a_crash in registry.user_encoders().glob(f"{_WORKSPACE}*"):
        with suppress(OSError):
            if time.time() - left_by_a_crash.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(left_by_a_crash)
    folder = registry.user_encoders() / f"{_WORKSPACE}{token_hex(4)}"
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
