# PyInstaller's recipe for Linux, Windows and macOS. `python build/bundle.py` runs it.
# ruff: noqa: E402, F821 (PyInstaller supplies Analysis, SPECPATH and the like)
import os
import sys
from pathlib import Path

ROOT, WORK = Path(SPECPATH), Path(workpath)
sys.path[:0] = [str(ROOT), str(ROOT / "build")]
# PyInstaller imports onnxruntime to look at it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from bundling import BUNDLED, CONSOLE, WINDOWED, contents, icons, linux, notices
from bundling.trimming import trimmed, without_dangling_links
from lexreader import __version__
from lexreader.ingest.formats import FORMATS


def written(name, content):
    (WORK / name).write_bytes(content)
    return str(WORK / name)


analysis = Analysis(
    [str(ROOT / "build" / "frozen.py")],
    pathex=[str(ROOT)],
    datas=contents.data_folders()
    + collect_data_files("chardet")
    + collect_data_files("sentencepiece")
    + collect_data_files("reporters_db", includes=["data/*.json"]),
    hiddenimports=contents.own_modules() + collect_submodules("chardet") + collect_submodules("selectolax"),
    excludes=contents.excluded_modules(),
)
binaries, datas = trimmed(analysis.binaries), trimmed(analysis.datas)
if sys.platform == "linux":
    binaries = linux.with_needed_libraries(binaries)
    datas += linux.fonts()
binaries, datas = without_dangling_links(binaries, datas), without_dangling_links(datas, binaries)

inventory = notices.inventory(binaries + datas)
datas += [
    (
        f"{BUNDLED}/resources/licences/inventory.json",
        written("inventory", notices.as_json(inventory)),
        "DATA",
    ),
    ("THIRD-PARTY.txt", written("notices", notices.as_text(inventory)), "DATA"),
]

icon = None
if sys.platform == "win32":
    icon = written("lexreader.ico", icons.ico())
elif sys.platform == "darwin":
    icon = written("lexreader.icns", icons.icns())

modules = PYZ(analysis.pure)
console, windowed = (
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name == CONSOLE,
        icon=icon,
        upx=False,
    )
    for name in (CONSOLE, WINDOWED)
)
# The folder takes after the last executable, and a console program's app would have no Dock icon.
folder = COLLECT(console, windowed, binaries, datas, name=WINDOWED, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{WINDOWED}.app",
        icon=icon,
        bundle_identifier="lexreader.LexReader",
        version=__version__,
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "LSMinimumSystemVersion": "14.0",  # what the libraries' wheels are built for
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": format.description,
                    "CFBundleTypeExtensions": [extension[1:] for extension in format.extensions],
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                }
                for format in FORMATS
            ],
        },
    )
