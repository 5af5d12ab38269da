"""python build/installer.py: make the installer from the Windows bundle in dist/. It needs NSIS and Qt."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bundling import WINDOWED
from environment import ROOT

DIST = ROOT / "dist"


def lists_for(bundle: Path) -> str:
    """NSIS macros that add and remove the bundle's files, and that go through the extensions it opens."""
    from lexreader.app.sharing import SUFFIX
    from lexreader.ingest.formats import FORMATS

    def installed(path: Path) -> str:
        return "\\".join(("$INSTDIR", *path.relative_to(bundle).parts)).replace("$", "$$")[1:]

    paths = sorted(bundle.rglob("*"), reverse=True)  # a folder's contents come before it
    extensions = sorted({SUFFIX, *(extension for format in FORMATS for extension in format.extensions)})
    lines = [
        f'!define SHARED "{SUFFIX}"',
        "!macro AddFiles",
        'SetOutPath "$INSTDIR"',
        f'File /r "{bundle / "*"}"',
        "!macroend",
        "!macro RemoveFiles",
        *(f'{"RMDir" if path.is_dir() else "Delete"} "{installed(path)}"' for path in paths),
        "!macroend",
        "!macro EachExtension DO",
        *(f"!insertmacro ${{DO}} {extension}" for extension in extensions),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"


def build(bundle: Path) -> Path:
    """Gives the installer, which is written beside the bundle's folder."""
    from bundling import icons
    from lexreader import __version__

    output = bundle.with_name(f"{WINDOWED}-{__version__}-windows-setup.exe")
    with TemporaryDirectory() as work:
        lists, icon = Path(work, "lists.nsh"), Path(work, "lexreader.ico")
        lists.write_text(lists_for(bundle), "utf-8")
        icon.write_bytes(icons.ico())
        facts = {"VERSION": __version__, "ICON": icon, "LISTS": lists, "OUTPUT": output}
        command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", "-XTarget amd64-unicode"]
        command += [f"-D{name}={value}" for name, value in facts.items()]
        if subprocess.call([*command, ROOT / "build" / "bundling" / "installer.nsi"]):
            sys.exit("NSIS failed, for the reason above.")
    return output


if __name__ == "__main__":
    if not (DIST / WINDOWED / f"{WINDOWED}.exe").exists():
        sys.exit("There is no Windows bundle in dist/: build it first.")
    if not shutil.which("makensis"):
        sys.exit("NSIS is not installed. On Debian, its package is nsis.")
    installer = build(DIST / WINDOWED)
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")
