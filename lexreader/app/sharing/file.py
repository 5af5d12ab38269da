"""The shared file: lines of JSON, with a header, one line for each decision, and a checksum.

Nothing in it is compressed, run, or taken for a path.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

from lexreader.app.sharing.checking import check_date, check_document, check_name, check_work, require, typed
from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.core.errors import ExportError, UnreadableFile
from lexreader.core.metadata import Metadata
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _
from lexreader.paths import long_path
from lexreader.store.serialise import layout_of, record_of

FORMAT = 1
_MEGABYTES = 200
LARGEST_FILE = _MEGABYTES * 10**6
_LONGEST_LINE = 60_000_000
_MOST_VALUES = 4_000_000  # in a line; parsed JSON takes memory by the value, however short each is
_MOST_CATEGORIES = 200
_OPENING = b'{"lexshare":'
_NOT_CARRIED = ("unplaced", "unplaced_in_brief")
_DAMAGED = _("It is damaged or cut short, so nothing was imported; ask for it again.")


@dataclass(frozen=True)
class Header:
    """Who sent the file, and what holds for all its decisions."""

    sender: str = ""
    collection: str = ""
    categories: tuple[Category, ...] = ()


@dataclass(frozen=True)
class SharedDecision:
    """A decision with the work that was sent. An item that names nobody is the sender's."""

    document: Document
    work: Annotations
    edited: tuple[tuple[str, ...], ...] = ()  # the details that the sender wrote, as names and values
    known_as: tuple[str, ...] = ()  # its number and citation, by which another copy may be found


@dataclass(frozen=True)
class Share:
    """All that a shared file holds."""

    header: Header
    decisions: tuple[SharedDecision, ...]


def write_share(file: BinaryIO, header: Header, decisions: Iterable[SharedDecision]) -> None:
    """What a receiver would refuse is refused here, where the sender can still do something about it."""
    digest, size = sha256(), 0
    for line in _lines(header, decisions):
        if (size := size + len(line) + 1) > LARGEST_FILE - 100:
            raise ExportError(
                _("That is more than {size} MB; share fewer decisions at once.").format(size=_MEGABYTES)
            )
        digest.update(line)
        file.write(line + b"\n")
    file.write(_line({"sha256": digest.hexdigest()}) + b"\n")


def read_share(path: Path, progress: Progress = silent) -> Share:
    """The whole file, checked. Raises UnreadableFile, which names the cause."""
    path = long_path(path)
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            raise UnreadableFile(_("There is no such file."))
        if path.stat().st_size > LARGEST_FILE:
            raise UnreadableFile(
                _("It is larger than {size} MB, which is the limit.").format(size=_MEGABYTES)
            )
        content = path.read_bytes()
    except OSError as error:
        raise UnreadableFile(_("It cannot be read: {cause}.").format(cause=error.strerror)) from error
    if not content.startswith(_OPENING):
        raise UnreadableFile(_("It is not a file that was shared from LexReader."))
    try:
        return _share(content, progress)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableFile(_DAMAGED) from error


def _lines(header: Header, decisions: Iterable[SharedDecision]) -> Iterator[bytes]:
    if len(header.categories) > _MOST_CATEGORIES:
        raise ExportError(_("Those highlights have too many categories to be shared at once."))
    yield _line({"lexshare": FORMAT, **vars(header)})
    for one in decisions:
        document = {"text": one.document.text, **json.loads(layout_of(one.document))}
        work = {layer: items for layer, items in vars(one.work).items() if items}
        line = _line(vars(one) | {"document": document, "work": work})
        try:
            _decision(line, header)
        except ValueError as error:
            said = _(
                "“{title}” cannot be shared: its text, or the work on it, is beyond a shared file’s limits."
            )
            raise ExportError(said.format(title=one.document.title)) from error
        yield line


def _line(record: dict[str, Any]) -> bytes:
    line = json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=record_of)
    return line.encode(errors="replace")


def _share(content: bytes, progress: Progress) -> Share:
    first = _parsed(content[: content.index(b"\n")])
    if (version := typed(first.pop("lexshare"), int)) > FORMAT:
        raise UnreadableFile(_("It was made by a newer LexReader: update this one to import it."))
    header = _header(first)
    require(version == FORMAT and content.count(b"\n") <= _MOST_VALUES)
    *lines, last = content.strip().splitlines()  # a mail program may have changed the line ends
    require(len(lines) > 1 and _parsed(last) == {"sha256": sha256(b"".join(lines)).hexdigest()})
    decisions = []
    for done, line in enumerate(lines[1:]):
        progress(_("Checking"), done, len(lines) - 1)
        decisions.append(_decision(line, header))
    return Share(header, tuple(decisions))


def _parsed(line: bytes) -> Any:
    require(len(line) <= _LONGEST_LINE and sum(map(line.count, (b",", b"[", b"{"))) <= _MOST_VALUES)
    return json.loads(line.decode())


def _header(record: Any) -> Header:
    header: Header = typed(record, Header)
    require(len(header.categories) <= _MOST_CATEGORIES)
    require(all(name and re.fullmatch("#[0-9A-Fa-f]{6}", colour) for name, colour in header.categories))
    for name in (header.sender, header.collection, *dict(header.categories)):
        check_name(name)
    return header


def _decision(line: bytes, header: Header) -> SharedDecision:
    record = _parsed(line)
    require(record["work"].keys().isdisjoint(_NOT_CARRIED))
    decision: SharedDecision = typed(record, SharedDecision)
    check_document(decision.document)
    check_work(decision.work, decision.document.text)
    require(header.sender or decision.work == Annotations())
    require({one.category for one in decision.work.highlights} <= dict(header.categories).keys())
    edited = {name: value for name, value in decision.edited}  # noqa: C416 (a pair, or it fails)
    require(
        edited.keys() <= set(Metadata._fields) and edited.get("title") != "" and len(decision.known_as) <= 2
    )
    for value in (*edited.values(), *decision.known_as):
        check_name(value)
    check_date(edited.get("date"))
    return decision
