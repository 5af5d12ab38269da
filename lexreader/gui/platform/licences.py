"""Other people's work that LexReader runs on: versions, licences and notices. It needs no Qt."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lexreader.paths import RESOURCES

# A frozen app has no package metadata. Its builder writes this instead, with the system's libraries added.
INVENTORY = RESOURCES / "licences" / "inventory.json"
_NOTICE = re.compile(r"licen[cs]es?\b|copying|notice|thirdpartynotices", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_QT = (
    "Qt and Qt for Python (PySide6, Shiboken6) are copyright The Qt Company Ltd and other contributors, and "
    "are used unchanged under the GNU Lesser General Public License, version 3. They are separate files, "
    "which you may replace with builds of your own. Their source is at "
    "https://download.qt.io/official_releases/, and the code of others within Qt is listed at "
    "https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)
_LABSE = "The token table is cut from the input embeddings of Google's LaBSE (sentence-transformers/LaBSE)."
# What a package has compiled in and gives no licence text for: its credit, and the licence's name.
_COMPILED_IN = {
    "lxml": (
        "Its wheels contain GNU libiconv, copyright the Free Software Foundation, under the licence below. "
        "Its source is at https://www.gnu.org/software/libiconv/, and lxml's at https://lxml.de/. "
        "You may replace lxml's files with a build of your own.",
        "LGPL-2.1",
    ),
    "selectolax": ("It contains Lexbor, copyright Alexander Borisov, under the licence below.", "Apache-2.0"),
}


class Component(NamedTuple):
    """A library or model that LexReader runs on."""

    name: str
    version: str
    licence: str
    notice: str = ""  # a package's is read only when `notice_of` is asked


def components() -> list[Component]:
    if INVENTORY.exists():
        return [Component(*entry) for entry in json.loads(INVENTORY.read_bytes())]
    return [
        Component("Python", platform.python_version(), "PSF-2.0", _python_notice()),
        Component("LaBSE", "", "Apache-2.0", f"{_LABSE}\n\n{licence_text('Apache-2.0')}"),
        *(Component(package.name, package.version, _licence(package)) for package in required_packages()),
    ]


def notice_of(component: Component) -> str:
    if component.notice:
        return component.notice
    if _is_qt(component.name):
        return "\n\n".join((_QT, licence_text("LGPL-3.0"), licence_text("GPL-3.0")))
    package = distribution(component.name)
    files = [file for file in package.files or () if file.suffix not in _CODE and _NOTICE.search(str(file))]
    texts = []
    for file in files:
        with suppress(OSError):  # a distribution's packager may have moved it
            texts.append(f"[{file}]\n\n{file.read_binary().decode(errors='replace')}")
    if compiled_in := _COMPILED_IN.get(canonicalize_name(component.name)):
        texts += [compiled_in[0], licence_text(compiled_in[1])]
    if texts:
        return "\n\n".join(texts)
    return licence_text("Apache-2.0") if "Apache" in component.licence else f"Licence: {component.licence}"


def required_packages() -> list[Distribution]:
    """All that LexReader needs, directly or not, without its extras."""
    found: dict[str, Distribution] = {}
    waiting = list(map(Requirement, _direct_requirements()))
    while waiting:
        needed = waiting.pop()
        with suppress(PackageNotFoundError):
            if (name := canonicalize_name(needed.name)) not in found:
                found[name] = distribution(name)
                for requirement in map(Requirement, found[name].requires or ()):
                    marker = requirement.marker
                    if not marker or any(marker.evaluate({"extra": e}) for e in ("", *needed.extras)):
                        waiting.append(requirement)
    return [found[name] for name in sorted(found) if name != "lexreader"]


def _direct_requirements() -> list[str]:
    if (project := RESOURCES.with_name("pyproject.toml")).exists():  # a clone, which may not be installed
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return ["lexreader"]


def _licence(package: Distribution) -> str:
    if _is_qt(package.name):
        return "LGPL-3.0-only"  # of the three that it offers
    facts = package.metadata
    classified = [c.split(" :: ")[-1] for c in facts.get_all("Classifier", ()) if c.startswith("License ::")]
    stated = [*facts.get_all("License-Expression", ()), *facts.get_all("License", ()), *classified]
    return next((words for words in stated if 0 < len(words) < 80), "see its notice")


def _is_qt(name: str) -> bool:
    return name.lower().startswith(("pyside6", "shiboken6"))


def _python_notice() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):  # the second is conda's
            if (path := Path(folder, name)).exists():
                return path.read_text("utf-8")
    return "Copyright the Python Software Foundation: https://docs.python.org/3/license.html"


def licence_text(licence: str) -> str:
    """The full text of a standard licence, by its SPDX name."""
    return (RESOURCES / "licences" / f"{licence}.txt").read_text("utf-8")
