"""The check boxes and drop-down lists of a Word 97-2003 file, which are kept in its data stream."""

import struct

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.form_controls import check_box, choice
from lexreader.ingest.office.doc_tables import DAMAGED, number

_CHECK_BOX, _DROP_DOWN = 1, 2
_UNTOUCHED = 25  # the state is the default one
_VERSION = b"\xff\xff\xff\xff"


def shown_by_control(data: bytes, at: int) -> str | None:
    """What the control described at this offset shows. None for anything else, such as a text field."""
    at += int.from_bytes(data[at + 4 : at + 6], "little")
    if data[at : at + 4] != _VERSION:
        return None
    try:
        return _shown(data, at + 4)
    except struct.error as error:
        raise UnreadableFile(DAMAGED) from error


def _shown(data: bytes, at: int) -> str | None:
    bits = number(data, at, 2)
    kind, state = bits & 3, bits >> 2 & 31
    if kind not in (_CHECK_BOX, _DROP_DOWN):
        return None
    at = _string(data, at + 6)[1] + 2  # its name
    if state == _UNTOUCHED:
        state = number(data, at, 2)
    if kind == _CHECK_BOX:
        return check_box(bool(state))
    at += 2
    for _ in range(5):  # a format, two help texts and two macros
        at = _string(data, at)[1] + 2
    entries, count, at = [], number(data, at + 2, 2), at + 6
    for _ in range(min(count, state + 1)):
        entry, at = _string(data, at)
        entries.append(entry)
    return choice(entries, state)


def _string(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + 2 * number(data, at, 2)
    return data[at + 2 : end].decode("utf-16-le", "replace"), end
