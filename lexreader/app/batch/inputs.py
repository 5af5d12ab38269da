"""The files that a list of paths stands for, in an order that depends on their names alone."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexreader.app.files import Identity, identity_of
from lexreader.export.signature import is_export
from lexreader.i18n import _
from lexreader.paths import long_path

# Hidden files, Word's lock files, and what file managers and archivers leave behind.
_LITTER = re.compile(r"\.|~\$|~.*\.tmp$|(thumbs\.db|desktop\.ini|__macosx|icon\r)$", re.IGNORECASE)
# A browser saves "case.html" with a folder of its pictures and scripts.
_ASSETS = re.compile(r"(.+)[_-](?:files|dateien|fichiers|archivos|soubory|pliki|file)", re.IGNORECASE)
_HIDDEN_ON_WINDOWS = 2
_NOTHING = _("There are no decisions in this folder; hidden files and LexReader’s own exports do not count.")


class Input(NamedTuple):
    """One file of a batch, or a folder that gave none."""

    source: str  # the path as given, or as found under a folder that was given
    name: str  # where it stands in that folder
    size: int = 0
    modified: int = 0
    failure: str | None = None  # why a folder gave no files


def find_inputs(paths: Iterable[str], skip: Callable[[str], bool] = lambda path: False) -> list[Input]:
    """Each file once, without LexReader's own exports. A file that is named outright is never skipped."""
    found: dict[str, Input] = {}
    for path in paths:
        if _is_folder(path):
            empty = Input(path, "", failure=_NOTHING)
            inputs = list(_walk(path, "", skip, ())) or [empty]
        else:
            inputs = [_measured(path, Path(path).name)]
        for input in inputs:
            found.setdefault(os.path.normcase(Path(input.source).absolute()), input)
    return list(found.values())


def _walk(
    folder: str, prefix: str, skip: Callable[[str], bool], above: tuple[Identity | None, ...]
) -> Iterator[Input]:
    if (identity := identity_of(folder)) in above:  # a link back up
        return
    try:
        with os.scandir(long_path(folder)) as listing:
            entries = {entry.name: entry for entry in listing if not _is_litter(entry)}
    except OSError as error:
        yield Input(
            folder,
            prefix,
            failure=_("The folder could not be listed: {cause}.").format(cause=error.strerror),
        )
        return
    for name in sorted(entries):
        path = os.path.join(folder, name)  # noqa: PTH118 (Path would respell what the user gave)
        if not _is_folder(path):
            if not (skip(path) or is_export(path)):
                yield _measured(path, prefix + name)
        elif not (
            (page := _ASSETS.fullmatch(name)) and entries.keys() & {f"{page[1]}.html", f"{page[1]}.htm"}
        ):
            yield from _walk(path, f"{prefix}{name}/", skip, (*above, identity))


def _is_folder(path: str) -> bool:
    return bool(path) and os.path.isdir(long_path(path))  # noqa: PTH112 (unlike Path, it raises nothing)


def _is_litter(entry: os.DirEntry[str]) -> bool:
    if (
        os.name == "nt"
        and getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) & _HIDDEN_ON_WINDOWS
    ):
        return True
    return _LITTER.match(entry.name) is not None


def _measured(source: str, name: str) -> Input:
    try:
        status = long_path(source).stat()
    except (OSError, ValueError):  # the reader will say why
        return Input(source, name)
    return Input(source, name, status.st_size, status.st_mtime_ns)
