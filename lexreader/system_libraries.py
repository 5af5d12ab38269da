"""What Qt needs from Linux, which its wheels leave out. Without it, Qt ends the process.

The set-up scripts use this before anything is installed, so it needs only the standard library.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from typing import NamedTuple


class Packages(NamedTuple):
    """One thing's name for each package manager."""

    apt: str
    dnf: str
    pacman: str


INSTALL = {"apt": "apt-get install", "dnf": "dnf install", "pacman": "pacman -S"}

FOR_DRAWING = {
    "libEGL.so.1": Packages("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": Packages("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": Packages("libx11-6", "libX11", "libx11"),
    "libdbus-1.so.3": Packages("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Packages("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": Packages("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": Packages("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
FOR_X11 = {
    "libX11-xcb.so.1": Packages("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": Packages("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Packages("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": Packages("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": Packages("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Packages("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": Packages("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": Packages("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": Packages("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": Packages("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": Packages("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
FOR_WAYLAND = {"libwayland-cursor.so.0": Packages("libwayland-cursor0", "libwayland-cursor", "wayland")}
FONT = Packages("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")


def obstacle_to_window() -> str | None:
    """The sentence that says why no window can open, if none can."""
    if sys.platform != "linux":
        return None
    platform = _platform()
    needed = FOR_DRAWING | {"xcb": FOR_X11, "wayland": FOR_WAYLAND}.get(platform, {})
    if obstacle := _obstacle("The window", needed):
        return obstacle
    if platform == "xcb" and not _x11_answers():
        return "There is no screen for the window; “lexreader segment FILE” labels a file without one."
    return None


def obstacle_to_typesetting() -> str | None:
    return _obstacle("Writing a PDF", FOR_DRAWING) if sys.platform == "linux" else None


def missing(libraries: dict[str, Packages]) -> dict[str, Packages]:
    """Qt would load them all anyway, so looking costs next to nothing."""
    return {name: packages for name, packages in libraries.items() if not _loads(name)}


def package_manager() -> str | None:
    return next((name for name, command in INSTALL.items() if shutil.which(command.split()[0])), None)


def names_for(manager: str, packages: Iterable[Packages]) -> list[str]:
    return sorted({getattr(names, manager) for names in packages})


def _obstacle(what: str, libraries: dict[str, Packages]) -> str | None:
    if not (absent := missing(libraries)):
        return None
    if manager := package_manager():
        command = " ".join(["sudo", INSTALL[manager], *names_for(manager, absent.values())])
        return f"{what} needs system libraries that are missing: run “{command}”."
    return f"{what} needs system libraries that are missing: install {', '.join(absent)}."


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _platform() -> str:
    """The one that Qt will settle on."""
    asked = os.environ.get("QT_QPA_PLATFORM", "")
    if asked and not asked.startswith("wayland"):
        return asked.split(";")[0].split(":")[0]
    on_wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return "wayland" if asked or on_wayland else "xcb"


def _x11_answers() -> bool:
    """The connection stays open, because a bare X server restarts when its last client leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
