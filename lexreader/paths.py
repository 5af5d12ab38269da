"""Where the bundled files and the user's data are, and what Windows asks of a path."""

import ntpath
import os
import sys
import time
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a clone has it beside the package.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

RESOURCES = _BUNDLED / "resources"
MANUAL = _BUNDLED / "docs"
MANUAL_FOLDERS = ("guide", "reference", "images")  # those that come with the app
SHIPPED_MODEL = _BUNDLED / "models" / "default"
SHIPPED_VOICES = _BUNDLED / "models" / "voices"
SHIPPED_BRIEFS = _BUNDLED / "models" / "briefs"

# Windows stops at 248 characters for a folder, and a temporary file's name may follow.
_SHORT_ENOUGH = 200
_HELD_OPEN = (5, 32, 33)  # Windows' errors: access denied, sharing violation, lock violation
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)  # seconds


def user_home() -> Path:
    """The folder for the user's library, settings and models. It may not exist yet."""
    moved = os.environ.get("LEXREADER_HOME")
    return Path(moved).expanduser() if moved else user_data_path("LexReader", appauthor=False)


def long_path(path: str | Path) -> Path:
    """The path as the system takes it at any length. It is for opening, not for showing or storing."""
    return Path(extended(ntpath.abspath(path)) or path) if sys.platform == "win32" and path else Path(path)


def extended(absolute: str) -> str | None:
    """The spelling that lifts Windows' limit of 260 characters, or None if the path needs none."""
    if len(absolute.encode("utf-16-le", "surrogatepass")) // 2 <= _SHORT_ENOUGH:
        return None
    if absolute.startswith(("\\\\?\\", "\\\\.\\")):
        return None
    return "\\\\?\\UNC" + absolute[1:] if absolute.startswith("\\\\") else "\\\\?\\" + absolute


def move_into_place(source: Path, target: str | Path) -> None:
    """Rename, replacing a file. On Windows it waits a moment for a virus scanner or indexer to let go."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
        time.sleep(pause)
    source.replace(target)
