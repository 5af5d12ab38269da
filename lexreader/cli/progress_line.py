"""One line on a terminal that shows how far a job has come. A pipe or a log gets none of it."""

import time
from typing import TextIO

_BAR = 20
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressLine:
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
        line = f"{activity} [{'#' * (_BAR * done // total):-<{_BAR}}] {done:,} of {total:,}"
        if done > already and now - began > 1:
            rate = (done - already) / (now - began)
            minutes, seconds = divmod(round((total - done) / rate), 60)
            line += f", {rate:.1f} a second, {minutes}:{seconds:02} left"
        self._draw(line)

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        self._stream.write(f"\r{line:<{self._width}}\r")
        self._stream.flush()
        self._width = len(line)
