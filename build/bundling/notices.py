"""The versions, licences and notices of all that is in the bundle, for the About box and as a text file."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from bundling import Entry
from bundling.contents import NEVER_USED, encoders
from lexreader.gui.platform.licences import Component, components, licence_text, notice_of
from lexreader.model.encoders.base import LASER

_COMMON_LICENCES = Path("/usr/share/common-licenses")
_MICROSOFTS = re.compile(r"(msvcp|vcruntime|concrt|vcomp)\d|ucrtbase|api-ms-win-", re.IGNORECASE)
_SEE_NOTICE = "see its notice"


def inventory(entries: Iterable[Entry]) -> list[Component]:
    launcher = Component("PyInstaller", version("pyinstaller"), "GPL-2.0-or-later WITH Bootloader-exception")
    bundled = [component for component in components() if component.name.replace("-", "_") not in NEVER_USED]
    listed = [component._replace(notice=notice_of(component)) for component in (*bundled, launcher)]
    listed += map(encoder_notice, encoders())
    if sys.platform == "win32":
        return listed + windows_libraries(entries, Path(sys.base_prefix))
    return listed + (_system_packages(entries) if sys.platform == "linux" else [])


def encoder_notice(name: str) -> Component:
    """The notice for a bundled sentence encoder."""
    if name == LASER:
        credit = "Converted to ONNX. Copyright (c) Facebook, Inc. and its affiliates. All rights reserved."
        return Component("LASER", "", "BSD-3-Clause", f"{credit}\n\n{licence_text('BSD-3-Clause')}")
    words = f"The sentence encoder {name}, converted to ONNX, keeps its maker's licence."
    return Component(name, "", _SEE_NOTICE, words)


def windows_libraries(entries: Iterable[Entry], python: Path) -> list[Component]:
    """Microsoft's runtime, and the libraries that a conda Python keeps in packages of their own.

    Python's usual build for Windows names its libraries in its own licence.
    """
    sources = {Path(source) for _, source, _ in entries}
    runtime = sorted({path.name.lower() for path in sources if _MICROSOFTS.match(path.name)})
    words = "Copyright Microsoft Corporation. Passed on unchanged, as the Distributable Code of Visual Studio"
    notice = f"{words} and the Windows SDK: {', '.join(runtime)}."
    listed = [Component("Microsoft Visual C++ runtime", "", _SEE_NOTICE, notice)] if runtime else []
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        used = [name for name in package["files"] if name.endswith(".dll") and python / name in sources]
        if used and package["name"] != "python":
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            files = (
                path for path in sorted(folder.rglob("*")) if path.suffix.lower() not in (".docx", ".rtf")
            )
            texts = [path.read_text("utf-8", "replace") for path in files if path.is_file()]
            if not texts and package["license"] != "blessing":  # SQLite is in the public domain
                print(f"No licence was found for {package['name']}. Add it before you pass the bundle on.")
            listed.append(
                Component(package["name"], package["version"], package["license"], "\n\n".join(texts))
            )
    return listed


def as_json(listed: list[Component]) -> bytes:
    return json.dumps(listed).encode()


def as_text(listed: list[Component]) -> bytes:
    rule = "=" * 78
    sections = (
        f"{rule}\n{name} {release} ({licence})\n{rule}\n\n{notice}\n"
        for name, release, licence, notice in listed
    )
    return ("Other people's work in this copy of LexReader.\n\n" + "\n".join(sections)).encode()


def _system_packages(entries: Iterable[Entry]) -> list[Component]:
    ours = (sysconfig.get_path("platlib"), sysconfig.get_path("platstdlib"), str(Path(__file__).parents[2]))
    sources = {source for _, source, kind in entries if kind != "SYMLINK" and not source.startswith(ours)}
    owners = {source: _debian_package_of(source) for source in sources if not source.endswith(".zip")}
    listed = [_debian_notice(package) for package in sorted(set(filter(None, owners.values())))]
    cited = {name for c in listed for name in re.findall(r"common-licenses/([\w.-]*\w)", c.notice)}
    listed += [
        Component(f"common-licenses/{name}", "", "cited above", (_COMMON_LICENCES / name).read_text("utf-8"))
        for name in sorted(cited)
        if (_COMMON_LICENCES / name).exists()
    ]
    strays = sorted(
        Path(s).name
        for s, owner in owners.items()
        if not owner and not s.startswith(sys.base_prefix + "/lib/")
    )
    if strays:
        print(f"No licence was found for {', '.join(strays)}. Add theirs before you pass the bundle on.")
    return listed


def _debian_package_of(source: str) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    real = str(Path(source).resolve())
    # The package may know the file by its place before /lib was merged into /usr/lib.
    found = _dpkg("--search", real, real.removeprefix("/usr"))
    return found.partition(": ")[0].split(", ")[0] or None


def _debian_notice(package: str) -> Component:
    name = package.partition(":")[0]
    release, source = _dpkg("--show", "--showformat=${Version} ${source:Package}", package).split()
    origin = f"Unchanged from the builder's system. Its source is the package {source}, version {release}."
    copyright = Path("/usr/share/doc", name, "copyright")
    text = copyright.read_text("utf-8", "replace") if copyright.exists() else ""
    return Component(name, release, _SEE_NOTICE, f"{origin}\n\n{text}")


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout
