"""The binary tables of a Word 97-2003 file, as the [MS-DOC] specification lays them out."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum
from struct import unpack_from
from typing import NamedTuple

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.limits import check_characters
from lexreader.ingest.office.lists import Level, WordList, style_with_code, template_with_codes

Properties = dict[int, int]
DAMAGED = _("This Word file is damaged or cut short; download or save it again.")


class Table(IntEnum):
    """A table's place in the file's directory of them."""

    STYLES = 1
    FOOTNOTE_MARKERS = 2
    FOOTNOTE_TEXTS = 3
    SECTIONS = 6
    MARGIN_TEXTS = 11
    CHARACTER_PAGES = 12
    PARAGRAPH_PAGES = 13
    FONTS = 15
    SETTINGS = 31
    PIECES = 33
    SHAPES = 40
    ENDNOTE_MARKERS = 46
    ENDNOTE_TEXTS = 47
    BOX_TEXTS = 56
    LISTS = 73
    LIST_INSTANCES = 74


class Property(IntEnum):
    """The code of a setting of some text, a paragraph, a row or a section."""

    DELETED = 0x0800
    BOLD = 0x0835
    ITALIC = 0x0836
    STRUCK = 0x0837
    HIDDEN = 0x083C
    STRUCK_TWICE = 0x2A53
    CHARACTER_STYLE = 0x4A30
    FONT = 0x4A4F
    SYMBOL = 0x6A09
    STYLE = 0x4600
    IN_TABLE = 0x2416
    ROW_END = 0x2417
    LIST_DEPTH = 0x260A
    LIST = 0x460B
    OUTLINE = 0x2640
    IN_DATA_STREAM = 0x6646
    IS_CONTROL = 0x0806
    DATA_OFFSET = 0x6A03
    SCRIPT = 0x2A48
    POSITION = 0x4845
    HIGHLIGHT = 0x2A0C
    PALETTE_INK = 0x2A42
    INK = 0x6870
    SHADING = 0xCA71
    CELLS = 0xD608
    TITLE_PAGE = 0x300A


class Piece(NamedTuple):
    """A stretch of the text. A quickly saved file keeps old text too, outside every piece."""

    start: int
    end: int
    offset: int
    width: int  # bytes a character
    properties: Properties


class Style(NamedTuple):
    """A style, with what it inherits."""

    name: str
    properties: Properties


_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_KEPT_WHOLE = (Property.CELLS, Property.SHADING)  # of the settings that vary in size
_QUICK_PROPERTIES = {
    0x41: Property.DELETED,
    0x55: Property.BOLD,
    0x56: Property.ITALIC,
    0x57: Property.STRUCK,
    0x5C: Property.HIDDEN,
}
_PAGE = 512


def number(data: bytes, at: int, size: int = 4) -> int:
    return int(unpack_from({1: "B", 2: "<H", 4: "<I"}[size], data, at)[0])


def positions(table: bytes, record: int) -> tuple[list[int], list[bytes]]:
    """A table of n + 1 positions followed by n records."""
    if not table:
        return [], []
    count = (len(table) - 4) // (4 + record)
    first = 4 * (count + 1)
    records = (
        [table[first + at * record : first + (at + 1) * record] for at in range(count)] if record else []
    )
    return list(unpack_from(f"<{count + 1}I", table)), records


def parse_properties(data: bytes) -> Properties:
    found, at = {}, 0
    while at + 2 < len(data):
        code, at = number(data, at, 2), at + 2
        if size := _OPERAND_SIZES[code >> 13]:
            found[code] = int.from_bytes(data[at : at + size], "little")
        else:
            size = 1 + (int.from_bytes(data[at : at + 2], "little") if code == Property.CELLS else data[at])
            if code in _KEPT_WHOLE:
                found[code] = int.from_bytes(data[at : at + min(size, 131)], "little")
        at += size
    return found


def cell_edges(row: Properties) -> tuple[int, ...]:
    """The right edge of each of a row's cells."""
    definition = row.get(Property.CELLS, 0).to_bytes(131, "little")
    return unpack_from(f"<{min(definition[2], 63)}h", definition, 5)


def ink(character: Properties) -> str:
    """The text's colour in hexadecimal, or "auto"."""
    if (colour := character.get(Property.INK)) is not None:
        return "auto" if colour >> 24 else colour.to_bytes(3, "little").hex()
    return {0: "auto", 1: "000000"}.get(character.get(Property.PALETTE_INK, 0), "ffffff")


def shading(character: Properties) -> str:
    """The colour behind the text in hexadecimal, or nothing."""
    if Property.SHADING not in character:
        return ""
    record = character[Property.SHADING].to_bytes(131, "little")
    colour = record[1:5] if record[9] == 1 else record[5:9]  # a solid pattern is all foreground
    return "" if colour[3] else colour[:3].hex()


def pieces(table: bytes) -> Iterator[Piece]:
    shared, at = [], 0
    while table[at] == 1:
        size = number(table, at + 1, 2)
        shared.append(parse_properties(table[at + 3 : at + 3 + size]))
        at += 3 + size
    starts, records = positions(table[at + 5 : at + 5 + number(table, at + 1)], 8)
    if starts != sorted(starts):
        raise UnreadableFile(DAMAGED)
    check_characters(starts[-1])
    for start, end, record in zip(starts, starts[1:], records, strict=False):
        offset, change = number(record, 2), number(record, 6, 2)
        quick = _QUICK_PROPERTIES.get(change >> 1 & 0x7F)
        properties = shared[change >> 1] if change & 1 else {int(quick): change >> 8} if quick else {}
        narrow = offset & 1 << 30
        yield Piece(start, end, (offset ^ narrow) // 2 if narrow else offset, 1 if narrow else 2, properties)


class Formatting:
    """Properties by offset in the main stream."""

    def __init__(self, stream: bytes, table: bytes, data: bytes, paragraphs: bool) -> None:
        stretches: dict[int, tuple[int, Properties]] = {}
        for page_number in {number(record, 0) & 0x3FFFFF for record in positions(table, 4)[1]}:
            page = stream[page_number * _PAGE : (page_number + 1) * _PAGE]
            count = page[_PAGE - 1]
            edges = unpack_from(f"<{count + 1}I", page)
            for at in range(count):
                place = 2 * page[4 * (count + 1) + at * (13 if paragraphs else 1)]
                if paragraphs and place:
                    properties = _paragraph_properties(page, place, data)
                else:
                    properties = parse_properties(page[place + 1 : place + 1 + page[place]]) if place else {}
                stretches[edges[at]] = edges[at + 1], properties
        if not stretches:
            raise UnreadableFile(DAMAGED)
        self._starts = sorted(stretches)
        self._stretches = stretches

    def at(self, offset: int) -> tuple[int, Properties]:
        """The properties there, and the offset at which they end."""
        end, properties = self._stretches[self._starts[max(bisect_right(self._starts, offset) - 1, 0)]]
        if end <= offset:
            # Without its formatting, deleted text cannot be told from the court's.
            raise UnreadableFile(DAMAGED)
        return end, properties


def _paragraph_properties(page: bytes, at: int, data: bytes) -> Properties:
    start, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
    found = parse_properties(page[start + 2 : start + size])
    if (elsewhere := found.get(Property.IN_DATA_STREAM)) is not None:
        found |= parse_properties(data[elsewhere + 2 : elsewhere + 2 + number(data, elsewhere, 2)])
    return {Property.STYLE: number(page, start, 2)} | found


def styles(table: bytes) -> dict[int, Style]:
    own: dict[int, tuple[int, Style]] = {}
    at, header = 2 + number(table, 0, 2), number(table, 4, 2)
    for index in range(number(table, 2, 2)):
        size = number(table, at, 2)
        if entry := table[at + 2 : at + 2 + size]:
            own[index] = number(entry, 2, 2) >> 4, _style(entry, header)
        at += 2 + size + size % 2
    resolved = {}
    for index, (base, (name, properties)) in own.items():
        for __ in range(20):  # styles may inherit in a circle
            if base in own:
                base, properties = own[base][0], own[base][1].properties | properties
        resolved[index] = Style(name, properties)
    return resolved


def _style(entry: bytes, header: int) -> Style:
    at = header + 2 + 2 * number(entry, header, 2)
    name, at = entry[header + 2 : at].decode("utf-16-le", "replace"), at + 2
    properties: Properties = {}
    # A paragraph style has paragraph properties, after its own index, and then character properties.
    for skipped in {1: (2, 0), 2: (0,)}.get(entry[2] & 15, ()):
        size = int.from_bytes(entry[at : at + 2], "little")
        properties |= parse_properties(entry[at + 2 + skipped : at + 2 + size])
        at += 2 + size + size % 2
    return Style(name, properties)


def fonts(table: bytes) -> list[str]:
    names, at = [], 4
    while at < len(table):
        entry = table[at + 40 : at + 1 + table[at]]
        names.append(entry.decode("utf-16-le", "replace").partition("\0")[0])
        at += 1 + table[at]
    return names


def lists(definitions: bytes, instances: bytes) -> dict[int, WordList]:
    """The definitions' levels follow their table, so `definitions` runs to the end of the stream."""
    if not instances:
        return {}
    count = number(definitions, 0, 2)
    levels: dict[int, dict[int, Level]] = {}
    at = 2 + 28 * count
    for start in range(2, at, 28):
        own = levels[number(definitions, start)] = {}
        for depth in range(1 if definitions[start + 26] & 1 else 9):
            own[depth], at = _level(definitions, at)
    found, count = {}, number(instances, 0)
    at = 4 + 16 * count
    for index in range(count):
        key = number(instances, 4 + 16 * index)
        own, restarts, at = dict(levels.get(key, {})), {}, at + 4
        for __ in range(instances[4 + 16 * index + 12]):
            start, flags, at = number(instances, at), instances[at + 4], at + 8
            if flags & 0x20:
                own[flags & 15], at = _level(instances, at)
                start = own[flags & 15].start
            if flags & 0x10:
                restarts[flags & 15] = start
        found[index + 1] = WordList(key, own, restarts)
    return found


def _level(data: bytes, at: int) -> tuple[Level, int]:
    text = at + 28 + data[at + 24] + data[at + 25]
    end = text + 2 + 2 * number(data, text, 2)
    template = template_with_codes(data[text + 2 : end].decode("utf-16-le", "replace"))
    flags = data[at + 5]
    restart_after = data[at + 26] if flags & 8 else 9
    return Level(
        template, style_with_code(data[at + 4]), number(data, at), bool(flags & 4), restart_after
    ), end
