"""Word 97-2003's DOC."""

import io
import re
import struct
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import olefile

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder, Effect, shifted_by
from lexreader.ingest.colours import is_blacked_out_in_word
from lexreader.ingest.office import doc_tables
from lexreader.ingest.office.doc_forms import shown_by_control
from lexreader.ingest.office.doc_tables import (
    DAMAGED,
    Formatting,
    Properties,
    Property,
    Style,
    Table,
    number,
    positions,
)
from lexreader.ingest.office.fields import Fields
from lexreader.ingest.office.lists import Numbering, style_with_code
from lexreader.ingest.office.package import ENCRYPTED
from lexreader.ingest.prose.numerals import numeral
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.symbol_fonts import is_symbol_font, symbol

_TOKEN = re.compile("[\x00-\x1f]|[^\x00-\x1f]+")
_CHARACTERS = {"\t": " ", "\x0b": "\n", "\x0e": "\n", "\x1e": "-"}
_PARAGRAPH_END, _CELL_END, _PAGE_END = "\r\x07\x0c"
_FIELD_BEGIN, _FIELD_SEPARATOR, _FIELD_END = "\x13\x14\x15"
_SHAPE, _PICTURE = "\x08\x01"
_NO_STYLE = Style("", {})
_WORD_97 = 0xC0
_OTHER_PROGRAMS = {
    "PerfectOffice_MAIN": _("a WordPerfect file"),
    "FileHeader": _("a Hangul file"),
    "CONTENTS": _("a Microsoft Works file"),
    "Workbook": _("an Excel workbook"),
    "PowerPoint Document": _("a PowerPoint presentation"),
    "__properties_version1.0": _("an Outlook message"),
}


class _Note(NamedTuple):
    kind: Table
    automatic: bool
    start: int
    end: int


_Look = tuple[bool, bool, bool, None, Effect | None]  # the builder's arguments after the text


def read_doc(data: bytes) -> Document:
    """The document as it reads with all changes accepted."""
    try:
        reader, title = _open(data)
    except (OSError, LookupError, ValueError, OverflowError, struct.error) as error:
        # Its tables are offsets into each other, and one that leads nowhere is the only sign of damage.
        raise UnreadableFile(DAMAGED) from error
    builder = DocumentBuilder()
    reader.read(0, reader.body_end, builder)
    reader.fields.check_closed()
    for is_header, start, end in reader.margins:
        reader.fields = Fields()
        reader.read(start, end, builder.margin(is_header))
    return builder.document("doc", title)


def _open(data: bytes) -> tuple["_Reader", str | None]:
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise UnreadableFile(ENCRYPTED)
        if not container.exists("WordDocument"):
            known = (name for stream, name in _OTHER_PROGRAMS.items() if container.exists(stream))
            if name := next(known, None):
                raise UnreadableFile(
                    _("It is {name}, which LexReader does not read; save it as DOCX or PDF.").format(
                        name=name
                    )
                )
            raise UnreadableFile(_("It is an Office file that holds no Word document, or is cut short."))
        main = _stream(container, "WordDocument")
        if number(main, 2, 2) < _WORD_97:
            raise UnreadableFile(
                _("It is a Word 6 or Word 95 file, which LexReader does not read; save it as DOCX.")
            )
        if main[11] & 1:
            raise UnreadableFile(ENCRYPTED)
        tables = _stream(container, "1Table" if main[11] & 2 else "0Table")
        reader = _Reader(main, tables, _stream(container, "Data") if container.exists("Data") else b"")
        return reader, _title(container)


def _stream(container: olefile.OleFileIO, name: str) -> bytes:
    data: bytes = container.openstream(name).read()
    if len(data) < container.get_size(name):
        raise UnreadableFile(_("It is cut short; download or save it again."))
    return data


def _title(container: olefile.OleFileIO) -> str | None:
    if not container.exists("\x05SummaryInformation"):
        return None
    try:
        summary = container.getproperties("\x05SummaryInformation")
        return str(summary[2].decode(f"cp{summary[1] & 0xFFFF}"))
    except (OSError, LookupError, ValueError, AttributeError, TypeError):
        return None


class _Reader:
    """Walks a file's text, by its tables of formatting, into a builder."""

    def __init__(self, main: bytes, tables: bytes, data: bytes) -> None:
        self._main, self._tables, self._data = main, tables, data
        self._pieces = list(doc_tables.pieces(self._table(Table.PIECES)))
        self._characters = Formatting(main, self._table(Table.CHARACTER_PAGES), data, paragraphs=False)
        self._paragraphs = Formatting(main, self._table(Table.PARAGRAPH_PAGES), data, paragraphs=True)
        self._styles = doc_tables.styles(self._table(Table.STYLES))
        self._fonts = dict(enumerate(doc_tables.fonts(self._table(Table.FONTS))))
        definitions = tables[number(main, 0x9A + 8 * Table.LISTS) :]
        self._numbering = Numbering(doc_tables.lists(definitions, self._table(Table.LIST_INSTANCES)))
        self.fields = Fields()
        # The stories follow each other: body, footnotes, headers, macros, comments, endnotes, text boxes.
        ends = list(accumulate(number(main, 0x4C + 4 * story) for story in range(6)))
        self.body_end = ends[0]
        self._note_settings = self._table(Table.SETTINGS)[:500].ljust(500, b"\0")
        self._notes = dict(self._find_notes(Table.FOOTNOTE_MARKERS, Table.FOOTNOTE_TEXTS, ends[0]))
        self._notes |= self._find_notes(Table.ENDNOTE_MARKERS, Table.ENDNOTE_TEXTS, ends[4])
        self._boxes = dict(self._find_boxes(ends[5]))
        self._note_counts: Counter[Table] = Counter()
        self.margins = list(self._find_margins(ends[1], ends[2]))

    def _table(self, table: Table) -> bytes:
        start, size = (number(self._main, 0x9A + 8 * table + at) for at in (0, 4))
        if size and start + size > len(self._tables):
            raise UnreadableFile(DAMAGED)
        return self._tables[start : start + size]

    def _find_notes(self, markers: Table, texts: Table, story: int) -> Iterator[tuple[int, _Note]]:
        places, kinds = positions(self._table(markers), 2)
        edges, __ = positions(self._table(texts), 0)
        for at, kind in enumerate(kinds):
            yield places[at], _Note(markers, any(kind), story + edges[at], story + edges[at + 1])

    def _find_margins(self, story: int, story_end: int) -> Iterator[tuple[bool, int, int]]:
        """After six separators, each section has headers and footers for even, odd and first pages."""
        edges = positions(self._table(Table.MARGIN_TEXTS), 0)[0][6:]
        has_even_pages = self._note_settings[0] & 1
        for index, section in enumerate(positions(self._table(Table.SECTIONS), 12)[1]):
            at = number(section, 2)
            size = int.from_bytes(self._main[at : at + 2], "little")
            has_title = doc_tables.parse_properties(self._main[at + 2 : at + 2 + size]).get(
                Property.TITLE_PAGE
            )
            shown = (has_even_pages, True, has_even_pages, True, has_title, has_title)
            for kind, (start, end) in enumerate(pairwise(edges[6 * index : 6 * index + 7])):
                if shown[kind] and start < end <= story_end - story:
                    yield kind in (0, 1, 4), story + start, story + end

    def _find_boxes(self, story: int) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """Boxes inside a drawn group have no anchor of their own, so they go with the shape before them."""
        places, shapes = positions(self._table(Table.SHAPES), 26)
        anchors = sorted((number(shape, 0), place) for shape, place in zip(shapes, places, strict=False))
        edges, boxes = positions(self._table(Table.BOX_TEXTS), 22)
        found: dict[int, list[tuple[int, int]]] = {}
        for at, box in enumerate(boxes[:-1] if anchors else ()):
            if not number(box, 8, 2):  # else its box was removed
                __, place = anchors[max(bisect_right(anchors, number(box, 14), key=lambda a: a[0]) - 1, 0)]
                found.setdefault(place, []).append((story + edges[at], story + edges[at + 1]))
        yield from found.items()

    def _runs(self, start: int, end: int) -> Iterator[tuple[int, str, Properties, Properties]]:
        """Text in one format: its position, the text, and its paragraph's and its own properties."""
        index = bisect_right(self._pieces, start, key=lambda piece: piece.end)
        while start < end:
            if index == len(self._pieces) or (piece := self._pieces[index]).start > start:
                raise UnreadableFile(DAMAGED)
            offset = piece.offset + (start - piece.start) * piece.width
            character_end, character = self._characters.at(offset)
            paragraph_end, paragraph = self._paragraphs.at(offset)
            length = max((min(character_end, paragraph_end) - offset) // piece.width, 1)
            length = min(length, piece.end - start, end - start)
            raw = self._main[offset : offset + length * piece.width]
            if len(raw) < length * piece.width:
                raise UnreadableFile(DAMAGED)
            text = raw.decode("cp1252" if piece.width == 1 else "utf-16-le", "ignore")
            yield start, text, paragraph | piece.properties, character | piece.properties
            start += length
            index += start >= piece.end

    def read(self, start: int, end: int, builder: DocumentBuilder) -> None:
        for position, text, paragraph, character in self._runs(start, end):
            style = self._styles.get(paragraph.get(Property.STYLE, 0), _NO_STYLE)
            deleted = character.get(Property.DELETED, 0) & 1
            unseen = deleted or self._is_on(Property.HIDDEN, style, character)
            look = (
                self._is_on(Property.ITALIC, style, character),
                self._is_on(Property.BOLD, style, character),
                self._is_on(Property.STRUCK, style, character)
                or self._is_on(Property.STRUCK_TWICE, style, character),
                None,
                self._effect(style, character),
            )
            for found in _TOKEN.finditer(text):
                token = found[0]
                if token in (_PARAGRAPH_END, _CELL_END):
                    if token == _CELL_END or not (deleted or (unseen and not builder.has_text)):
                        self._end_paragraph(
                            token, Style(style.name, style.properties | paragraph), builder, deleted
                        )
                    elif not deleted:  # Word skips numbers by counting hidden paragraphs
                        self._label(style.properties | paragraph, builder)
                elif deleted:
                    continue
                elif token == _FIELD_BEGIN:
                    self.fields.begin()
                elif token == _FIELD_SEPARATOR:
                    self.fields.separate()
                elif token == _FIELD_END:
                    result = self.fields.end()
                    builder.write("" if unseen else result, *look)
                elif token == _PICTURE and character.get(Property.IS_CONTROL):
                    self.fields.show(shown_by_control(self._data, character.get(Property.DATA_OFFSET, 0)))
                elif self.fields.in_instruction:
                    self.fields.instruct(token)
                elif not unseen:
                    self._write(position + found.start(), token, character, look, builder)
        builder.close()

    def _effect(self, style: Style, character: Properties) -> Effect | None:
        own = self._styles.get(character.get(Property.CHARACTER_STYLE, -1), _NO_STYLE).properties
        settings = style.properties | own | character
        highlight = "black" if settings.get(Property.HIGHLIGHT) == 1 else ""
        if is_blacked_out_in_word(highlight, doc_tables.shading(settings), doc_tables.ink(settings)):
            return Effect.BLACKED_OUT
        shift = {1: Effect.RAISED, 2: Effect.LOWERED}.get(settings.get(Property.SCRIPT, 0))
        return shift or shifted_by((settings.get(Property.POSITION, 0) ^ 0x8000) - 0x8000)

    def _is_on(self, name: Property, style: Style, character: Properties) -> bool:
        own = self._styles.get(character.get(Property.CHARACTER_STYLE, -1), _NO_STYLE).properties
        inherited = (style.properties.get(name, 0) ^ own.get(name, 0)) & 1
        value = character.get(name, 0x80)
        # 0x80 means "as the style has it", and 0x81 the opposite.
        return bool(inherited ^ value & 1 if value & 0x80 else value)

    def _write(
        self,
        position: int,
        token: str,
        character: Properties,
        look: _Look,
        builder: DocumentBuilder,
    ) -> None:
        if note := self._notes.pop(position, None):
            if note.automatic:
                text = builder.note_here(self._next_marker(note.kind))
            else:
                builder.write(token, note=str(position))
                text = builder.note(str(position), token)
            self.read(note.start, note.end, text)
        elif token == _SHAPE:
            for start, end in self._boxes.pop(position, ()):
                self.read(start, end, builder.text_box())
        elif token == _PAGE_END:
            builder.end_open_paragraph()
        elif token < " ":
            builder.write(_CHARACTERS.get(token, ""), *look)
        elif drawn := character.get(Property.SYMBOL):
            builder.write(symbol(drawn >> 16, self._fonts.get(drawn & 0xFFFF, "")) * len(token), *look)
        elif len(token) <= 3 and is_symbol_font(
            font := self._fonts.get(character.get(Property.FONT, -1), "")
        ):
            builder.write("".join(symbol(ord(letter), font) for letter in token), *look)
        else:
            builder.write(token, *look)

    def _next_marker(self, kind: Table) -> str:
        settings = self._note_settings
        first, style = (2, 492) if kind is Table.FOOTNOTE_MARKERS else (52, 494)
        self._note_counts[kind] += 1
        value = self._note_counts[kind] + max(number(settings, first, 2) >> 2, 1) - 1
        return numeral(value, style_with_code(number(settings, style, 2)))

    def _label(self, settings: Properties, builder: DocumentBuilder) -> str:
        list_id, depth = settings.get(Property.LIST, 0), settings.get(Property.LIST_DEPTH, 0)
        return self._numbering.next_label(list_id, depth, builder.story)

    def _end_paragraph(self, mark: str, style: Style, builder: DocumentBuilder, deleted: int) -> None:
        settings = style.properties
        if settings.get(Property.ROW_END):
            builder.end_row(doc_tables.cell_edges(settings))
            return
        if settings.get(Property.IN_TABLE) and not builder.in_row:
            builder.begin_row()
        if builder.has_text or not deleted:
            kind, level = paragraph_kind(style.name, settings.get(Property.OUTLINE, BODY_LEVEL))
            list_key = self._numbering.key(settings.get(Property.LIST, 0))
            builder.end_paragraph(kind, level, self._label(settings, builder), list_key)
        if mark == _CELL_END:
            builder.end_cell()
