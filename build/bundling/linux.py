"""What a Linux bundle needs beyond the others: the system's libraries, a font and a desktop entry."""

import re
import shutil
import subprocess
from pathlib import Path

from bundling import BUNDLED, Entry
from lexreader.paths import RESOURCES

# The C library belongs to the machine. So do Wayland's and CUPS's, which are there wherever they are of use.
_THE_MACHINES = re.compile(r"(ld-linux|lib(c|m|dl|pthread|rt|util|resolv|cups)\.so|libwayland-)")
_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf")
_HERE = Path(__file__).parent


def with_needed_libraries(binaries: list[Entry]) -> list[Entry]:
    """Just those that the modules and plugins link to.

    PyInstaller's own choice has those of plugins that were trimmed, and lacks OpenGL's and some of X11's.
    """
    known = {Path(place).name: (place, source, kind) for place, source, kind in binaries if kind != "SYMLINK"}
    waiting = [entry for entry in known.values() if not _is_only_linked_to(entry)]
    kept = {Path(entry[0]).name: entry for entry in waiting}
    while waiting:
        source = waiting.pop()[1]
        for name in _links_of(source):
            if name not in kept and not _THE_MACHINES.match(name):
                kept[name] = known.get(name) or (name, _where_is(name, source), "BINARY")
                waiting.append(kept[name])
    return [*kept.values(), *(entry for entry in binaries if entry[2] == "SYMLINK")]


def fonts() -> list[Entry]:
    """For a machine that has none."""
    installed = {path.name: path for path in Path("/usr/share/fonts").rglob("DejaVu*.ttf")}
    if absent := [name for name in _FONTS if name not in installed]:
        raise SystemExit(f"The bundle needs the DejaVu fonts, and {absent[0]} is not installed.")
    files = [_HERE / "fonts.conf", *(installed[name] for name in _FONTS)]
    return [(f"{BUNDLED}/resources/fonts/{path.name}", str(path), "DATA") for path in files]


def add_desktop_entry(folder: Path) -> None:
    shutil.copyfile(RESOURCES / "icons" / "lexreader.svg", folder / "lexreader.svg")
    shutil.copyfile(_HERE / "lexreader.desktop", folder / "lexreader.desktop")
    Path(shutil.copyfile(_HERE / "add-to-menu.sh", folder / "add-to-menu.sh")).chmod(0o755)


def _is_only_linked_to(entry: Entry) -> bool:
    place, _, kind = entry
    if kind != "BINARY" or place.startswith("libpython"):
        return False
    return "/" not in place or place.startswith("PySide6/Qt/lib/")


def _links_of(binary: str) -> list[str]:
    headers = subprocess.check_output(["objdump", "-p", binary], text=True, errors="replace")
    return re.findall(r"NEEDED +(\S+)", headers)


def _where_is(library: str, user: str) -> str:
    linked = subprocess.check_output(["ldd", user], text=True)
    if found := re.search(rf"\s{re.escape(library)} => (/.+) \(0x", linked):
        return found[1]
    raise SystemExit(f"{Path(user).name} needs {library}, which this machine lacks.")
