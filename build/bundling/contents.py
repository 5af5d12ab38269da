"""The modules and data that go into the bundle."""

import pkgutil
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from bundling import BUNDLED
from lexreader.gui.platform.licences import required_packages
from lexreader.model.encoders.base import GRAPH_FILE, LASER
from lexreader.model.encoders.registry import BUNDLED_ENCODERS, find_encoder
from lexreader.paths import MANUAL, MANUAL_FOLDERS, RESOURCES, SHIPPED_BRIEFS, SHIPPED_MODEL, SHIPPED_VOICES

_UNDER_THE_GPL = ("readline", "_gdbm", "dbm.gnu", "_dbm", "dbm.ndbm")
NEVER_USED = (
    "curses",
    "_curses",
    "tkinter",
    "_tkinter",
    "pydoc_data",
    "numpy.f2py",
    "onnx.reference",
    "lxml.html",
    "lxml.isoschematron",
    "lxml.objectify",
    "hf_xet",  # without it, Hugging Face's files come over plain HTTPS
    "PySide6.QtNetwork",
)


def own_modules() -> list[str]:
    """Commands, readers and writers are imported by name, where PyInstaller cannot see it."""
    package = RESOURCES.with_name("lexreader")
    folders = {path.parent for path in package.rglob("*.py")}
    return sorted(
        ".".join((*folder.relative_to(package.parent).parts, module.name))
        for folder in folders
        for module in pkgutil.iter_modules([str(folder)])
    )


def excluded_modules() -> list[str]:
    """Libraries try optional imports, so whatever else the builder has installed would be swept in."""
    required = {"lexreader", *(package.name for package in required_packages())}
    strangers = [
        module
        for module, packages in packages_distributions().items()
        if required.isdisjoint(packages) and module.isidentifier() and module not in sys.stdlib_module_names
    ]
    return sorted({*strangers, *_UNDER_THE_GPL, *NEVER_USED} - {"_distutils_hack"})


def data_folders() -> list[tuple[str, str]]:
    folders = {RESOURCES: "resources", SHIPPED_MODEL: "models/default", SHIPPED_VOICES: "models/voices"}
    folders[SHIPPED_BRIEFS] = "models/briefs"
    folders |= {MANUAL / name: f"docs/{name}" for name in MANUAL_FOLDERS}
    folders |= {folder: f"models/encoders/{name}" for name, folder in encoders().items()}
    return [(str(source), f"{BUNDLED}/{place}") for source, place in folders.items()]


def encoders() -> dict[str, Path]:
    """Those in models/encoders, and LASER if the builder has added it."""
    found = {graph.parent.name: graph.parent for graph in BUNDLED_ENCODERS.glob(f"*/{GRAPH_FILE}")}
    if laser := find_encoder(LASER):
        found.setdefault(LASER, laser)
    return found
