"""Leaving out what PyInstaller collects and LexReader never loads."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from bundling import Entry
from lexreader.i18n import LANGUAGES

_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/([\w-]+/)(?:lib)?([\w-]+)")
_PLUGINS_KEPT = re.compile(
    r"platforms/q(xcb|wayland|wayland-generic|offscreen|windows|cocoa)"
    r"|platforminputcontexts/(compose|ibus).*|platformthemes/qxdgdesktopportal"
    r"|wayland-shell-integration/xdg-shell|wayland-decoration-client/.*"
    r"|imageformats/qsvg|iconengines/.*|printsupport/.*|styles/.*"
)
_UNUSED = re.compile(
    r"Qt6?(Qml|Quick|VirtualKeyboard|Pdf|Network)"  # the plugins above drew them in; one is GPL only
    rf"|PySide6/(Qt/)?translations/(?!qtbase_({'|'.join(LANGUAGES)})\.qm)|opengl32sw\.dll"
    r"|libonnxruntime\.(so\.)?\d"  # for C programs: the Python module has all of it again
    r"|\.(pyi|pyx|pxd|pxi|h|c)$"
)


def trimmed(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_used(entry)]


def without_dangling_links(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    """PyInstaller links to some libraries from the top folder."""
    files = {PurePath(place).name for place, _, kind in (*entries, *others) if kind != "SYMLINK"}
    return [
        (place, source, kind)
        for place, source, kind in entries
        if kind != "SYMLINK" or ".framework" in place or PurePath(source).name in files
    ]


def _is_used(entry: Entry) -> bool:
    place = PurePath(entry[0]).as_posix()
    if plugin := _PLUGIN.match(place):
        return bool(_PLUGINS_KEPT.fullmatch(plugin[1] + plugin[2]))
    return not _UNUSED.search(place)
