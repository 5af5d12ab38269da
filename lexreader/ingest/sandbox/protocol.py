"""What the parent and the child process say to each other. Each message is pickled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from lexreader.core.document import Document
from lexreader.ingest.options import ReadOptions

CHILD_FLAG = "--parser-process"

T = TypeVar("T")


@dataclass(frozen=True)
class Request(Generic[T]):
    """Work on one file, which gives a T. The task is a function of a module, or a partial of one."""

    task: Callable[[str, ReadOptions], T]
    path: str
    password: str | None
    ocr_language: str | None
    wants_preview: bool
    timeout: float  # seconds without progress, after which the child ends itself


@dataclass(frozen=True)
class Cancel:
    """Asks the child to give up the request in hand."""


class Expect(NamedTuple):
    """Asks the child to load the reader for a file that will be asked for."""

    extension: str


@dataclass(frozen=True)
class ProgressReport:
    """The child is still at work."""

    activity: str
    done: int
    total: int


@dataclass(frozen=True)
class Preview:
    """The part of a slow file that has been read."""

    document: Document


@dataclass(frozen=True)
class Result:
    """What the task returned."""

    value: object


@dataclass(frozen=True)
class Failure:
    """What the task raised."""

    error: BaseException


@dataclass(frozen=True)
class Ended:
    """The child has gone. The parent's listener says this for it."""


Answer = ProgressReport | Preview | Result | Failure | Ended
