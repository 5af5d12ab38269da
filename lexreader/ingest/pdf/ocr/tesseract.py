"""The Tesseract program: finding it, running it, and saying how to install it."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from lexreader.core.errors import Cancelled, UnreadableFile
from lexreader.i18n import N_, _
from lexreader.ingest.pdf.extract.picture import Picture

_SECONDS_A_PAGE = 120
# A program started from the desktop does not get the shell's PATH.
_USUAL_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    r"%ProgramFiles%\Tesseract-OCR",
    r"%LocalAppData%\Programs\Tesseract-OCR",
)


class NotInstalled(UnreadableFile):
    """A scan needs Tesseract, or its data for the scan's language, and that is missing."""

    def __init__(self, language: str | None = None, name: str = "") -> None:
        """Without a language, the program itself is missing. `name` is the language's."""
        needed = f"Tesseract's {name} language data" if language else "the OCR program Tesseract"
        # This goes into the decision's text, which must be the same whatever the user's language.
        self.remedy = f"{needed}: {_how_to_install(language, N_)}"
        if language:
            cause = _(
                "The PDF has no readable text layer, and reading its pages needs Tesseract's {name} "
                "language data: {how}."
            )
        else:
            cause = _(
                "The PDF has no readable text layer, and reading its pages needs the OCR program "
                "Tesseract: {how}."
            )
        self.how = _how_to_install(language, _)
        super().__init__(cause.format(name=_(name), how=self.how))


def _how_to_install(language: str | None, _: Callable[[str], str]) -> str:
    """A clause that says what to do, in the language that `_` gives."""
    match sys.platform:
        case "darwin":
            formulae = "tesseract-lang" if language else "tesseract tesseract-lang"
            return _("run “{command}”").format(command=f"brew install {formulae}")
        case "win32" if language:
            how = _("tick it in Tesseract's installer, or put {file} in its tessdata folder")
            return how.format(file=f"{language}.traineddata")
        case "win32":
            return _("run “{command}”").format(command="winget install UB-Mannheim.TesseractOCR")
    debian = f"tesseract-ocr-{language.replace('_', '-')}" if language else "tesseract-ocr"
    fedora = f"tesseract-langpack-{language}" if language else "tesseract"
    how = _("run “{debian}” (on Fedora, “{fedora}”)")
    return how.format(debian=f"sudo apt install {debian}", fedora=f"sudo dnf install {fedora}")


def find_program() -> str | None:
    """Not by `shutil.which`, which on Windows looks first in the working folder, among the downloads."""
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    folders = [*os.environ.get("PATH", "").split(os.pathsep), *map(os.path.expandvars, _USUAL_FOLDERS)]
    programs = (Path(folder.strip('"'), name) for folder in folders)
    runnable = (it for it in programs if it.is_absolute() and os.access(it, os.X_OK) and it.is_file())
    return next(map(str, runnable), None)


class Tesseract:
    """Runs the installed program, from any number of threads. `stop` ends every run."""

    def __init__(self) -> None:
        program = find_program()
        if program is None:
            raise NotInstalled
        self._program = program
        self._stopped = Event()
        listed = set((self._run(["--list-langs"], b"") or b"").decode(errors="replace").splitlines()[1:])
        self.languages = sorted(listed - {"osd", "equ", ""})

    def stop(self) -> None:
        self._stopped.set()

    def read(self, picture: Picture, language: str, dpi: int) -> bytes:
        """The page as hOCR."""
        options = ["-l", language, "--dpi", str(dpi), "-c", "tessedit_create_hocr=1"]
        hocr = self._run(["stdin", "stdout", *options], _as_pgm(picture))
        if hocr is None:
            raise UnreadableFile(_("Tesseract failed on a scanned page; reinstalling it may help."))
        return hocr

    def orientation(self, picture: Picture, dpi: int) -> tuple[int, str | None]:
        """The quarter turns clockwise that bring the page upright, and its script where that is clear."""
        report = self._run(["stdin", "stdout", "--psm", "0", "--dpi", str(dpi)], _as_pgm(picture)) or b""
        facts = dict(re.findall(r"(.+): (\S+)", report.decode(errors="replace")))
        is_clear = float(facts.get("Script confidence", 0)) > 0.5
        return int(facts.get("Rotate", 0)) // 90, facts.get("Script") if is_clear else None

    def _run(self, arguments: list[str], given: bytes) -> bytes | None:
        """What it prints, or None if it fails. The page goes through a pipe, so no copy is left on disk."""
        try:
            process = subprocess.Popen(
                [self._program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # pages in parallel are faster than its threads
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise UnreadableFile(
                _("Tesseract could not be started ({strerror}).").format(strerror=error.strerror)
            ) from error
        done = Event()
        with process, ThreadPoolExecutor(1) as watch:
            killed = watch.submit(self._kill_when_due, process, done)
            output, __ = process.communicate(given)
            done.set()
        if self._stopped.is_set():
            raise Cancelled
        if killed.result():
            raise UnreadableFile(
                _("Tesseract took more than {seconds_a_page} seconds over one scanned page.").format(
                    seconds_a_page=_SECONDS_A_PAGE
                )
            )
        return None if process.returncode else output

    def _kill_when_due(self, process: "subprocess.Popen[bytes]", done: Event) -> bool:
        deadline = time.monotonic() + _SECONDS_A_PAGE
        while not done.wait(0.05):
            if self._stopped.is_set() or time.monotonic() > deadline:
                process.kill()
                return True
        return False


def _as_pgm(picture: Picture) -> bytes:
    return b"P5 %d %d 255\n" % picture.shape[::-1] + picture.tobytes()
