"""python build/bundle.py: set up, the first time, and build the app for this platform into dist/."""

import platform
import shutil
import subprocess
import sys
import tarfile
from ctypes.util import find_library
from pathlib import Path
from tempfile import TemporaryDirectory

from bundling import WINDOWED
from environment import ROOT, become, set_up

DIST = ROOT / "dist"
_AS_IT_IS = "--no-set-up"  # build with the Python that runs this


def provide_for_linux() -> None:
    """Qt's libraries are installed, not just unpacked, so that the bundle can cite their licences."""
    from lexreader.system_libraries import FONT, Packages, names_for, package_manager
    from system_packages import install, lacking_for_qt

    python = "libpython{}.{}".format(*sys.version_info)
    # Debian packages Python's shared library apart from the program.
    has_library = sys.base_prefix != "/usr" or find_library(python.removeprefix("lib"))
    present = {
        Packages("binutils", "binutils", "binutils"): shutil.which("objdump"),
        Packages(python, "python3-libs", "python"): has_library,
        FONT._replace(dnf="dejavu-fonts-all"): any(Path("/usr/share/fonts").rglob("DejaVuSerif-Bold.ttf")),
    }
    lacking = [*lacking_for_qt(), *(packages for packages, found in present.items() if not found)]
    if lacking and (manager := package_manager()):
        names = names_for(manager, lacking)
        print(f"Installing system packages: {' '.join(names)}", flush=True)
        try:
            install(manager, names)
        except (OSError, subprocess.CalledProcessError):
            sys.exit("That failed. Install them as root, and run this again.")


def build() -> None:
    # PyInstaller's usual work folder is build/, which here holds source.
    with TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level", "WARN", "--workpath", work, "--distpath", str(DIST)]
        if subprocess.call([sys.executable, "-m", "PyInstaller", *options, str(ROOT / "lexreader.spec")]):
            sys.exit("PyInstaller failed, for the reason above.")
    shutil.copy(DIST / WINDOWED / "_internal" / "THIRD-PARTY.txt", DIST / WINDOWED)
    if sys.platform == "linux":
        from bundling.linux import add_desktop_entry

        add_desktop_entry(DIST / WINDOWED)


def pack() -> Path:
    from lexreader import __version__

    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = DIST / f"{WINDOWED}-{__version__}-{system}-{platform.machine().lower()}"
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(stem), "zip", DIST, WINDOWED))
    if sys.platform == "darwin":  # ditto keeps the links and the signature
        subprocess.run(
            ["ditto", "-c", "-k", "--keepParent", DIST / f"{WINDOWED}.app", f"{stem}.zip"], check=True
        )
        return Path(f"{stem}.zip")
    with tarfile.open(f"{stem}.tar.xz", "w:xz", preset=2) as archive:  # more takes minutes
        archive.add(DIST / WINDOWED, WINDOWED, filter=_without_owner)
    return Path(f"{stem}.tar.xz")


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    if sys.argv[1:] != [_AS_IT_IS]:
        if sys.platform == "linux":
            provide_for_linux()
        set_up("bundle")
        become(__file__, _AS_IT_IS)
    print("Building the bundle, which takes a few minutes.", flush=True)
    build()
    download = pack()
    print(f"{download}: {download.stat().st_size / 1e6:.0f} MB")
