"""`lexreader`: a command if the first word is one, else the window."""

import io
import os
import sys
from collections.abc import Sequence

from lexreader.cli.main import complain, is_command, run_command


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our matrices are small: BLAS's threads would only spin, and take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _let_any_text_be_printed()
    if sys.platform == "win32":
        arguments = with_wildcards_expanded(arguments)
    return run_command(arguments) if is_command(arguments) else _open_window(arguments)


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """Windows leaves `*.pdf` to the program. In a search, the star is the query's own."""
    from glob import glob

    if is_command(arguments) and arguments[0] not in ("segment", "add"):
        return list(arguments)
    expanded = []
    for word in arguments:
        matches = glob(word.replace("[", "[[]")) if "*" in word or "?" in word else []  # noqa: PTH207
        expanded += sorted(matches) or [word]
    return expanded


def _let_any_text_be_printed() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a windowed program on Windows has neither
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in a code page that lacks most alphabets.
            encoding = "utf-8" if sys.platform == "win32" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _open_window(paths: Sequence[str]) -> int:
    from lexreader.system_libraries import obstacle_to_window

    if obstacle := obstacle_to_window():
        complain(obstacle)
        return 1
    from lexreader.gui.application import run

    return run(paths)


if __name__ == "__main__":
    sys.exit(main())
