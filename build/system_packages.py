"""Getting what Python's own installer cannot: Qt's libraries, a font, and on Debian pip itself."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from lexreader import system_libraries as system

_WITHOUT_ASKING = {"apt": "-y -qq --no-install-recommends", "dnf": "-y", "pacman": "--needed --noconfirm"}


def lacking_for_qt() -> list[system.Packages]:
    wayland = system.FOR_WAYLAND if os.environ.get("WAYLAND_DISPLAY") else {}
    absent = system.missing(system.FOR_DRAWING | system.FOR_X11 | wayland)
    return [*absent.values(), *([] if _has_a_font() else [system.FONT])]


def provide(packages: Sequence[system.Packages], private: Path) -> None:
    """Root installs them. For any other user, apt unpacks them into `private`, which needs no password."""
    manager = system.package_manager()
    if not manager:
        names = ", ".join(system.names_for("apt", packages))
        sys.exit(f"Install your system's packages for what Debian calls {names}, and run this again.")
    names = system.names_for(manager, packages)
    print(f"Fetching system packages: {' '.join(names)}", flush=True)
    try:
        if manager == "apt" and os.geteuid():
            _unpack(names, private)
        else:
            install(manager, names)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"That failed. Run “sudo {system.INSTALL[manager]} {' '.join(names)}”, and then this again.")


def install(manager: str, names: Sequence[str]) -> None:
    as_root = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive"]
    if manager == "apt":
        # One source that is out of date should not stop the others.
        subprocess.run([*as_root, "apt-get", "update", "-qq"], check=False)
    command = [*as_root, *system.INSTALL[manager].split(), *_WITHOUT_ASKING[manager].split(), *names]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def variables_for(private: Path) -> dict[str, str]:
    """What lets a program find the packages that were unpacked."""
    variables = {}
    if folders := [str(folder) for folder in _library_folders(private)]:
        variables["LD_LIBRARY_PATH"] = os.pathsep.join(
            filter(None, [*folders, os.environ.get("LD_LIBRARY_PATH")])
        )
    if (private / "fonts.conf").exists():
        variables["FONTCONFIG_FILE"] = str(private / "fonts.conf")
    return variables


def _library_folders(private: Path) -> list[Path]:
    return [*private.glob("lib/*-linux-gnu*"), *private.glob("usr/lib/*-linux-gnu*")]


def _unpack(names: Sequence[str], private: Path) -> None:
    """The folder appears whole, or not at all."""
    with TemporaryDirectory(dir=private.parent) as scratch:
        for folder in ("lists", "archives"):
            Path(scratch, folder, "partial").mkdir(parents=True)
        settings = Path(scratch, "apt.conf")
        settings.write_text(
            f'Dir::State::Lists "{scratch}/lists"; Dir::Cache "{scratch}"; Debug::NoLocking "true";\n'
            "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n",
            "utf-8",
        )
        apt = ["apt-get", "-c", str(settings)]
        subprocess.run([*apt, "update", "-qq"], check=False)
        subprocess.run(
            [*apt, "install", "--download-only", *_WITHOUT_ASKING["apt"].split(), *names], check=True
        )
        for archive in Path(scratch, "archives").glob("*.deb"):
            subprocess.run(["dpkg-deb", "-x", archive, f"{scratch}/files"], check=True)
        Path(scratch, "files").rename(private)
    if (fonts := private / "usr/share/fonts").exists():
        (private / "fonts.conf").write_text(
            '<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>'
            f'<dir>{escape(str(fonts))}</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n',
            "utf-8",
        )


def _has_a_font() -> bool:
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)  # a set begins with its count
    fonts = fontconfig.FcConfigGetFonts(None, 0)
    return bool(fonts and fonts[0])
