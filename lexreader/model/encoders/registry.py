"""Finding an encoder by the name in a model's manifest."""

import re
from functools import cache, lru_cache
from pathlib import Path

from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.encoders.base import GRAPH_FILE, LASER, Encoder
from lexreader.model.encoders.token_table import TokenTable
from lexreader.paths import SHIPPED_MODEL, user_home

BUNDLED_ENCODERS = SHIPPED_MODEL.with_name("encoders")

# Hugging Face's rule for names. It keeps a manifest from pointing outside the folder, and leaves "--" free.
_WORDS = r"[A-Za-z0-9_]+(?:[-.][A-Za-z0-9_]+)*"
_NAME = rf"{_WORDS}(?:/{_WORDS})?"
_SLASH = "--"


def load_encoder(name: str) -> Encoder:
    if name == TokenTable.name:
        return shipped_table()
    folder = find_encoder(name)
    if not folder:
        raise ModelError(
            _("The encoder {name} is not installed: run `lexreader encoder add {name}`.").format(name=name)
        )
    return _read(name, folder, (folder / GRAPH_FILE).stat().st_mtime_ns)


def read_encoder(name: str, folder: Path) -> Encoder:
    try:
        if name == LASER:
            from lexreader.model.encoders.laser import Laser

            return Laser(folder)
        from lexreader.model.encoders.transformer import Transformer

        return Transformer(name, folder)
    except Exception as error:  # the tokenisers' errors share no base class
        raise ModelError(
            _("The encoder {name} is damaged: remove it and add it again.").format(name=name)
        ) from error


def find_encoder(name: str) -> Path | None:
    """The user's own copy comes before a bundled one."""
    folders = (root / folder_name(name) for root in (user_encoders(), BUNDLED_ENCODERS))
    return next((folder for folder in folders if (folder / GRAPH_FILE).is_file()), None)


def installed_encoders() -> dict[str, Path]:
    graphs = (graph for root in (BUNDLED_ENCODERS, user_encoders()) for graph in root.glob(f"*/{GRAPH_FILE}"))
    found = {graph.parent.name.replace(_SLASH, "/"): graph.parent for graph in graphs}
    return {name: found[name] for name in sorted(found) if re.fullmatch(_NAME, name)}


def user_encoders() -> Path:
    return user_home() / "encoders"


def folder_name(name: str) -> str:
    if len(name) > 200 or not re.fullmatch(_NAME, name):
        raise ModelError(
            _("{name!r} is not an encoder's name, such as laser or OWNER/MODEL.").format(name=name[:200])
        )
    return name.replace("/", _SLASH)


@cache
def shipped_table() -> TokenTable:
    """The token table that comes with the app."""
    return TokenTable.load(SHIPPED_MODEL, mapped=True)


@lru_cache(maxsize=2)
def _read(name: str, folder: Path, written_at: int) -> Encoder:
    """`written_at` tells an encoder from the one that it replaced."""
    return read_encoder(name, folder)
