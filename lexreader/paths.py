"""Where the bundled files and the user's data are."""

import os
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


def user_home() -> Path:
    """The folder for the user's library, settings and models. It may not exist yet."""
    moved = os.environ.get("LEXREADER_HOME")
    return Path(moved).expanduser() if moved else user_data_path("LexReader", appauthor=False)
