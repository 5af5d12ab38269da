"""Passing decisions, with the work on them, to a classmate or another computer."""

from pathlib import Path, PurePath

SUFFIX = ".lexshare"


def is_share(path: str | Path) -> bool:
    return PurePath(path).suffix.lower() == SUFFIX
