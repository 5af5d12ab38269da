"""python build/smoke.py [ARCHIVE]: unpack the bundle and use it as a newcomer would.

It runs from a read-only folder with spaces and accents in its path, in another folder, with an empty home.
On Linux it needs Xvfb and xdotool.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bundling import CONSOLE, WINDOWED
from environment import ROOT

LARGEST_DOWNLOAD = 150_000_000
_UNDER_THE_GPL = re.compile(r"readline|gdbm|libdb-|virtualkeyboard", re.IGNORECASE)
_PATIENCE = 300
_NOBODY = 65534


class Newcomer:
    def __init__(self, programs: Path, scratch: Path) -> None:
        self.programs = programs
        self.session, self.home = scratch / "Mes décisions", scratch / "Jiří"
        # Nothing is read-only to root.
        as_root = sys.platform == "linux" and os.geteuid() == 0
        self._identity: dict[str, Any] = (
            {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if as_root else {}
        )
        for folder in (self.session, self.home):
            folder.mkdir()
            folder.chmod(0o777)
        passed_on = ("SYSTEMROOT", "TEMP", "TMPDIR", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
        self.variables = {name: os.environ[name] for name in passed_on if name in os.environ}
        self.variables |= {"HOME": str(self.home), "USERPROFILE": str(self.home), "PATH": os.defpath}
        if sys.platform == "win32":  # its data folder does not follow the home
            self.variables["LEXREADER_HOME"] = str(self.home / "LexReader")

    def start(self, program: str, *words: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [self.programs / (program + ".exe" * (sys.platform == "win32")), *words],
            cwd=self.session,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **self._identity,
        )

    def run(self, *words: str, program: str = CONSOLE, statuses: tuple[int, ...] = (0,)) -> str:
        with self.start(program, *words) as process:
            try:
                output, errors = process.communicate(timeout=_PATIENCE)
            finally:
                process.kill()
        if process.returncode not in statuses or "Traceback" in errors:
            sys.exit(f"{program} {' '.join(words)} ended with {process.returncode}:\n{errors}")
        return output

    def label(self, *words: str) -> list[dict[str, Any]]:
        return list(map(json.loads, self.run("segment", "--format", "jsonl", *words).splitlines()))


def check(passed: object, claim: str) -> None:
    if not passed:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def read_and_export(user: Newcomer) -> None:
    shutil.copytree(ROOT / "resources" / "samples", user.session / "samples")
    sample = "samples/en-harlow-v-brightwater.html"
    user.run("segment", sample, "--format", "pdf", "-o", "arrêt.pdf")
    (decision,) = user.label("arrêt.pdf")
    labels = {sentence["label"] for sentence in decision["sentences"]}
    check(
        "Brightwater" in decision["text"] and {"analysis", "outcome"} <= labels, "typesets and labels a PDF"
    )

    user.run("segment", "arrêt.pdf", "--format", "pdf", "-o", "marked.pdf")
    check(b"/Highlight" in (user.session / "marked.pdf").read_bytes(), "marks up the original PDF")
    for format in ("json", "csv", "html", "md", "akn", "docx"):
        export = user.session / f"export.{format}"
        user.run("segment", "arrêt.pdf", "--format", format, "-o", export.name)
        content = zipfile.Path(export, "word/document.xml") if format == "docx" else export
        check(b"Brightwater" in content.read_bytes(), f"exports {format}")

    shutil.copytree(ROOT / "tests" / "ingest" / "fixtures", user.session / "formats")
    czech = "Stížnost se zamítá, řízení končí. Žádný z účastníků nemá právo na náhradu nákladů řízení."
    (user.session / "czech.txt").write_bytes(czech.encode("cp1250"))
    inputs = [str(path) for path in (user.session / "formats").glob("*-fictional.*")]
    decisions = user.label("--jobs", "2", "czech.txt", "export.docx", *inputs)
    check(len(decisions) == 2 + len(inputs), "reads other formats on two workers")
    check(decisions[0]["text"].strip() == czech, "finds a text's encoding")


def fine_tune(user: Newcomer) -> None:
    with (user.session / "taught.jsonl").open("w", encoding="utf-8") as lessons:
        for decision in user.label("samples"):
            spans = [
                {"start": s["start"], "end": s["end"], "labels": [s["label"]]} for s in decision["sentences"]
            ]
            print(
                json.dumps({"id": decision["source"], "text": decision["text"], "spans": spans}), file=lessons
            )
    user.run("train", "--from", "taught.jsonl", "--name", "mine", "--effort", "0.1", "--no-activate")
    check(user.label("arrêt.pdf", "--model", "mine")[0]["model"] == "mine", "fine-tunes, and uses the result")


def show_window(user: Newcomer) -> None:
    def titled(words: str) -> bool:
        if sys.platform != "linux":  # a decision reaches the library once a window has shown it
            return bool(user.run("search", words, statuses=(0, 1)))
        search = ["xdotool", "search", "--onlyvisible", "--name", words]
        return subprocess.run(search, env=user.variables, capture_output=True, check=False).returncode == 0

    def eventually(condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + _PATIENCE / 2
        while window.poll() is None and time.monotonic() < deadline:
            if condition():
                return True
            time.sleep(0.5)
        return False

    with screen(user), user.start(WINDOWED, "arrêt.pdf") as window:
        try:
            check(eventually(lambda: titled("Brightwater")), "shows the PDF in a window")
            user.run("samples/de-lindenau-mietminderung.html", program=WINDOWED)
            check(eventually(lambda: titled("Lindenau")), "sends a second file to that window")
            window.terminate()
            window.wait(_PATIENCE)
        finally:
            window.kill()
            errors = window.communicate()[1]
            sys.stderr.write(errors)
        check("Traceback" not in errors and (sys.platform == "win32" or window.returncode == 0), "closes")


@contextmanager
def screen(user: Newcomer) -> Iterator[None]:
    if sys.platform != "linux":
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        user.variables["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def unpack(archive: Path, folder: Path) -> Path:
    """Gives the folder that holds the programs."""
    folder.mkdir()
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
        return folder / f"{WINDOWED}.app" / "Contents" / "MacOS"
    if sys.platform == "win32":
        shutil.unpack_archive(archive, folder)
    else:
        subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    return folder / WINDOWED


def main(archive: Path) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch).chmod(0o755)
        installed = Path(scratch, "Programy a přílohy")
        user = Newcomer(unpack(archive, installed), Path(scratch))
        files = sorted(installed.rglob("*"))
        if not any(path.name == "encoder.onnx" for path in files):
            size = archive.stat().st_size
            check(size <= LARGEST_DOWNLOAD, f"the download is within the limit ({size / 1e6:.0f} MB)")
        check(
            not [path for path in files if _UNDER_THE_GPL.search(path.name)], "no known GPL library is in it"
        )
        for path in files:
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~0o222)
        read_and_export(user)
        fine_tune(user)
        show_window(user)
        check(sorted(installed.rglob("*")) == files, "writes nothing into its own folder")


if __name__ == "__main__":
    built = (ROOT / "dist").glob(f"{WINDOWED}-*")
    given = [
        *map(Path, sys.argv[1:]),
        *sorted((path for path in built if path.suffix != ".exe"), key=os.path.getmtime)[-1:],
    ]
    main(given[0] if given else sys.exit("There is no bundle in dist/: run python build/bundle.py first."))
