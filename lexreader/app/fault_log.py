"""A small log of LexReader's own bugs: what kind of error, and where in the code.

An error's message and a file's path can quote a decision, so neither is ever written.
"""

import logging
import platform
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from traceback import walk_tb

from lexreader import __version__
from lexreader.paths import user_home

LOG_FILE = "faults.log"
LARGEST_LOG = 100_000  # bytes; one earlier log is kept
_INNERMOST_CALLS = 40


def account_of(error: BaseException) -> str:
    lines = [f"LexReader {__version__}, Python {platform.python_version()}, {platform.system()}"]
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        lines.append(f"{'after ' if chain else ''}{type(link).__module__}.{type(link).__qualname__}")
        lines += [
            f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_name}"
            for frame, line in walk_tb(link.__traceback__)
        ][-_INNERMOST_CALLS:]
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "\n".join(lines)


def log_fault(account: str) -> None:
    """A full disk may be the very cause, so failing to log is no further fault."""
    with suppress(OSError):
        user_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        # Opened for each entry: Windows could not rotate a file that another process holds.
        with closing(RotatingFileHandler(user_home() / LOG_FILE, "a", LARGEST_LOG, 1, "utf-8")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.emit(logging.makeLogRecord({"msg": account}))
