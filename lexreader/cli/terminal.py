"""What the commands print on a terminal: tables, a progress line, and safe text."""

import time
from collections.abc import Iterable, Sequence
from typing import TextIO

from lexreader.core.labels import Label
from lexreader.export.characters import printable
from lexreader.i18n import _

Cell = str | int | float | None


def table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    lines = [list(header), *([_shown(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _shown(cell: Cell) -> str:
    return "-" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)


PARTS_HELP = _("labels, and the parts within them:") + "".join(
    f"\n  {label:<12}{', '.join(label.parts)}" for label in Label
)


_BAR = 20
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressLine:
    """One line on a terminal that shows how far a job has come. A pipe or a file gets none."""

    def __init__(self, stream: TextIO, shown: bool = True) -> None:
        self._stream = stream
        self._shown = shown and stream.isatty()
        self._first: tuple[float, int] | None = None  # a resumed job does not start from nothing
        self._drawn_at = 0.0
        self._width = 0

    @property
    def started(self) -> bool:
        return self._first is not None

    def show(self, activity: str, done: int, total: int) -> None:
        now = time.monotonic()
        began, already = self._first = self._first or (now, done)
        if not self._shown or not total or now - self._drawn_at < _SECONDS_BETWEEN_DRAWS:
            return
        self._drawn_at = now
        line = f"{activity} [{'#' * (_BAR * done // total):-<{_BAR}}] "
        line += _("{done:,} of {total:,}").format(done=done, total=total)
        if done > already and now - began > 1:
            rate = (done - already) / (now - began)
            minutes, seconds = divmod(round((total - done) / rate), 60)
            line += ", " + _("{rate:.1f} a second, {time} left").format(
                rate=rate, time=f"{minutes}:{seconds:02}"
            )
        self._draw(line)

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        self._stream.write(f"\r{line:<{self._width}}\r")
        self._stream.flush()
        self._width = len(line)


def for_a_terminal(text: str) -> str:
    """A decision's words must not forge a line, or steer the terminal."""
    return printable(text).replace("\n", " ")
