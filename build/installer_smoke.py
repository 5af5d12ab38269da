"""python build/installer_smoke.py: install, use, upgrade and uninstall LexReader.

It works on the account's real Start menu, registry and library, so it refuses one that has used LexReader.
"""

import os
import shutil
import subprocess
import sys
import time
import winreg
from collections.abc import Callable
from pathlib import Path

from bundling import CONSOLE, WINDOWED
from environment import ROOT
from smoke import check

_PATIENCE = 240
_LISTED = r"Microsoft\Windows\CurrentVersion\Uninstall\LexReader"
_FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", WINDOWED)
_LIBRARY = Path(os.environ["LOCALAPPDATA"], WINDOWED)
_SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", f"{WINDOWED}.lnk")


def setting(key: str, name: str = "") -> str | None:
    """A value in the user's registry, under Software."""
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"Software\{key}") as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def is_offered_for(extension: str) -> bool:
    return setting(rf"Classes\{extension}\OpenWithProgids", "LexReader.Document") is not None


def run(command: str | list[str | Path]) -> int:
    return subprocess.run(command, stdout=subprocess.DEVNULL, timeout=_PATIENCE, check=False).returncode


def eventually(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(1)
    return True


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def install(installer: Path) -> None:
    default_for_pdf = setting(r"Classes\.pdf")
    check(run([installer, "/S"]) == 0 and (_FOLDER / f"{WINDOWED}.exe").exists(), "installs for the user")
    check(_SHORTCUT.exists(), "is in the Start menu")
    check(all(map(is_offered_for, (".pdf", ".docx", ".lexshare"))), "is under Open With")
    check(setting(r"Classes\.pdf") == default_for_pdf, "leaves the program for PDFs as it was")
    check(setting(r"Classes\.lexshare") == "LexReader.Document", "opens shared files by default")


def use(installer: Path) -> None:
    sample = ROOT / "resources" / "samples" / "en-harlow-v-brightwater.html"
    command = setting(r"Classes\LexReader.Document\shell\open\command") or ""
    with subprocess.Popen(command.replace("%1", str(sample))) as window:
        try:
            found = eventually(lambda: run([_FOLDER / f"{CONSOLE}.exe", "search", "Brightwater"]) == 0)
            check(found, "Open With's command opens a decision")
            check(run([installer, "/S"]) == 2, "is not replaced while it runs")
        finally:
            window.kill()
    check(eventually(lambda: run([installer, "/S"]) == 0), "is replaced once it has closed")


def uninstall() -> None:
    library, own = contents(_LIBRARY), _FOLDER / "_internal" / "my notes.txt"
    own.write_text("mine")
    run(setting(_LISTED, "QuietUninstallString") or "")  # it goes on in a copy of itself
    check(eventually(lambda: setting(_LISTED, "DisplayName") is None), "uninstalls")
    check(contents(_FOLDER) == {own: b"mine"}, "removes its own files and no others")
    check(not _SHORTCUT.exists() and not is_offered_for(".pdf"), "leaves the Start menu and Open With")
    check(library and contents(_LIBRARY) == library, "keeps the library")


if __name__ == "__main__":
    if _FOLDER.exists() or _LIBRARY.exists() or setting(_LISTED, "DisplayName"):
        sys.exit("This account has used LexReader. Run this in one that has not.")
    os.environ.pop("LEXREADER_HOME", None)
    newest = max((ROOT / "dist").glob("*-setup.exe"), key=os.path.getmtime)
    install(newest)
    use(newest)
    uninstall()
    for made_here in (_FOLDER, _LIBRARY):
        shutil.rmtree(made_here)
