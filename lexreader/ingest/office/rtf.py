"""Rich Text Format."""

import re
from collections import Counter
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder, Effect, shifted_by
from lexreader.ingest.colours import is_blacked_out_in_word
from lexreader.ingest.formulas import UNREADABLE_FORMULA, formula_text
from lexreader.ingest.limits import MAX_NESTING, check_tags
from lexreader.ingest.office import rtf_tables
from lexreader.ingest.office.fields import Fields
from lexreader.ingest.office.lists import Numbering, bullet
from lexreader.ingest.office.rtf_tables import (
    CUT_SHORT,
    Font,
    decode_text,
    encoding_of,
    entry_text,
    group_end,
)
from lexreader.ingest.prose.numerals import numeral
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.symbol_fonts import is_symbol_font, symbol

_TOKEN = re.compile(
    r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|([{}]|\\.)", re.DOTALL
)
_NEXT_WORD = re.compile(r"\s*\\([a-zA-Z]+)")
_STAND_IN = re.compile(r"[\r\n]*(?:\\'..|\\[\\{}~_-]|[^\\{}]|\\([a-zA-Z]{1,32})(?:-?\d{1,10})? ?)")
_CHARACTERS = {
    **{"tab": " ", "line": "\n", "page": "\n", "column": "\n", "emdash": "—", "endash": "–", "bullet": "•"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "\\~": " ", "\\_": "-"},
    **{"emspace": " ", "enspace": " ", "qmspace": " ", "zwj": "\u200d", "zwnj": "\u200c"},
}
_SWITCHES = {
    "i": "italic",
    "b": "bold",
    "strike": "struck",
    "striked": "struck_twice",
    "v": "hidden",
    "deleted": "deleted",
    "mvf": "deleted",
    "intbl": "in_table",
}
_NUMBERS = {
    "f": "font",
    "s": "style",
    "ls": "list_id",
    "ilvl": "depth",
    "outlinelevel": "outline",
    "uc": "stand_ins",
    "cf": "ink",
    "highlight": "highlight",
    "chcbpat": "shading",
}
_SHIFTS = {"super": 6, "sub": -6, "nosupersub": 0, "up": 6, "dn": -6}  # in half points, unless one is given
_MARGINS = {side + page: page for side in ("header", "footer") for page in ("", "l", "r", "f")}
_TABLES = frozenset({"fonttbl", "colortbl", "stylesheet", "listtable", "listoverridetable", "title"})
_SKIPPED = frozenset(
    {"pict", "sp", "shprslt", "nonesttables", "nonshppict", "annotation", "xe", "tc", "pn"}
    | {"author", "operator", "subject", "keywords", "comment", "doccomm", "ftnsep", "ftnsepc", "aftnsep"}
    | {"tcn", "revtbl", "objdata", "mmathPict"}
)
# A group marked \* may be skipped, but these hold text.
_WANTED = _TABLES | {
    "footnote",
    "fldinst",
    "shpinst",
    "do",
    "pntext",
    "listtext",
    "formfield",
    "ud",
    "moMath",
}
_WANTED |= {"moMathPara", "objclass"}
_NOTE_STYLES = {"nar": "decimal", "nalc": "lowerLetter", "nauc": "upperLetter", "nrlc": "lowerRoman"}
_NOTE_STYLES |= {"nruc": "upperRoman", "nchi": "chicago"}
_NOTE_SETTING = re.compile(r"\\(a?ftn)(?:(nar|n[ar][lu]c|nchi)\b|start(\d{1,10}))")


@dataclass(slots=True)
class _State:
    """What holds until the group ends."""

    builder: DocumentBuilder
    capture: list[str] | None = None  # takes the text of a field's instruction or a list number
    font: int | None = None
    stand_ins: int = 1  # characters after each Unicode one, for readers that lack it
    italic: bool = False
    bold: bool = False
    struck: bool = False
    struck_twice: bool = False
    hidden: bool = False
    deleted: bool = False
    shift: int = 0  # half points above the line
    ink: int = 0  # this and the next two are places in the table of colours
    highlight: int = 0
    shading: int = 0
    style: int = 0
    list_id: int = 0
    depth: int = 0
    outline: int = BODY_LEVEL
    in_table: bool = False


def read_rtf(data: bytes) -> Document:
    """The document as it reads with all changes accepted."""
    check_tags(data.count(b"{") + data.count(b"\\par"))
    source = data.decode("latin-1")
    start = source.index("{") + 1
    if "\\par" in source[group_end(source, start) :]:
        raise UnreadableFile(_("The RTF file is damaged: it goes on after its end; save it again as DOCX."))
    return _Reader(source, start).read()


class _Reader:
    """Follows a file's control words and groups into a builder."""

    def __init__(self, source: str, start: int) -> None:
        self._source, self._at = source, start
        self._state = _State(DocumentBuilder())
        self._outer: list[_State] = []
        self._closings: dict[int, Callable[[], None]] = {}  # by the depth of the group
        self._encoding, self._default_font = "cp1252", 0
        self._tables: dict[str, str] = {}
        self._fonts: dict[int, Font] = {}
        self._styles: dict[int, tuple[str, int]] = {}
        self._numbering = Numbering({})
        self._shown_label: list[str] = []
        self._labels_are_stale = False
        self._saw_deletion = False
        self._fields = Fields()
        self._instruction: list[str] = []
        self._shown_by_control: str | None = None
        self._field_has_result = False
        self._colours: list[str] = []
        self._cell_edges: list[int] = []
        # A header that is switched off may be left from another case.
        self._unshown_margins = {"f": "\\titlepg" not in source, "l": "\\facingp" not in source}
        self._high_surrogate = ""
        self._marker_is_due = False
        self._note_counts: Counter[str] = Counter()
        self._note_styles = {"ftn": "decimal", "aftn": "lowerRoman"}
        for kind, style, first in _NOTE_SETTING.findall(source):
            if style:
                self._note_styles[kind] = _NOTE_STYLES[style]
            else:
                self._note_counts[kind] = int(first) - 1

    def read(self) -> Document:
        while token := _TOKEN.match(self._source, self._at):
            self._at = token.end()
            word, value, text, sign = token.groups()
            if word:
                self._control(word, None if value is None else int(value))
            elif text:
                self._text(text)
            elif sign == "{":
                self._open_group()
            elif sign != "}":
                self._sign(sign)
            elif self._outer:
                self._close_group()
            else:
                self._end_last_paragraph()
                title = entry_text(self._tables.get("title", ""), self._encoding)
                return self._state.builder.document("rtf", title)
        raise UnreadableFile(CUT_SHORT)

    def _open_group(self) -> None:
        if len(self._outer) > MAX_NESTING:
            raise RecursionError
        self._outer.append(self._state)
        self._state = copy(self._state)

    def _close_group(self) -> None:
        if closing := self._closings.pop(len(self._outer), None):
            closing()
        self._state = self._outer.pop()

    def _skip_group(self) -> str:
        start, self._at = self._at, group_end(self._source, self._at) - 1
        return self._source[start : self._at]

    def _sign(self, sign: str) -> None:
        if sign == "\\*":
            following = _NEXT_WORD.match(self._source, self._at)
            if not following or following[1] not in _WANTED:
                self._skip_group()
        elif sign in ("\\\n", "\\\r"):
            self._end_paragraph("par")
        else:
            self._write(_CHARACTERS.get(sign, ""))

    def _control(self, word: str, value: int | None) -> None:
        state = self._state
        if word in _SWITCHES:
            setattr(state, _SWITCHES[word], value != 0)
        elif word in _NUMBERS:
            setattr(state, _NUMBERS[word], value or 0)
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u":
            self._unicode((value or 0) & 0xFFFF)
        elif word in ("par", "sect", "cell", "nestcell"):
            self._end_paragraph(word)
        elif word == "row":
            state.builder.end_row(tuple(self._cell_edges))
        elif word == "trowd":
            self._cell_edges = []
        elif word == "cellx":
            self._cell_edges.append(value or 0)
        elif word in _SHIFTS:
            state.shift = _SHIFTS[word] if value is None else -value if word == "dn" else value
        elif word == "plain":
            state.italic = state.bold = state.struck = state.struck_twice = False
            state.hidden = state.deleted = False
            state.font = None
            state.shift = state.ink = state.highlight = state.shading = 0
        elif word == "pard":
            state.style = state.list_id = state.depth = 0
            state.outline, state.in_table = BODY_LEVEL, False
        elif word == "chftn":
            self._marker_is_due = True
        elif word in ("ansicpg", "mac", "pc", "pca"):
            self._encoding = encoding_of({"mac": 10000, "pc": 437, "pca": 850}.get(word) or value or 0)
        elif word == "deff":
            self._default_font = value or 0
        elif word == "bin":
            self._at += max(value or 0, 0)
        elif word in _SKIPPED:
            self._skip_group()
        elif word in _TABLES:
            self._table(word, self._skip_group())
        else:
            self._destination(word)

    def _destination(self, word: str) -> None:
        state = self._state
        if word in ("footnote", "shp", "shpgrp", "do", "field", "object") and (state.deleted or state.hidden):
            if word != "field":
                self._skip_group()
        elif word == "footnote":
            self._begin_story(self._note())
        elif word in ("shptxt", "dptxbxtext"):
            self._begin_story(state.builder.text_box())
        elif word in ("listtext", "pntext"):
            state.capture = self._shown_label = []
        elif word == "info":
            state.capture = []
        elif word == "field":
            self._begin_field()
        elif word == "fldinst":
            state.capture = self._instruction
        elif word == "fldrslt" and self._shown_by_control is not None:
            self._skip_group()
        elif word == "formfield":
            self._shown_by_control = rtf_tables.shown_by_control(self._skip_group(), self._text_encoding())
        elif word == "moMath":
            self._write(formula_text(rtf_tables.formula(self._skip_group(), self._encoding)))
        elif word == "objclass" and self._skip_group().lstrip().startswith("Equation"):
            self._write(UNREADABLE_FORMULA)
        elif word == "upr":  # the text twice: for old readers, and then in Unicode
            if (first := self._source.find("{", self._at, self._at + 9)) >= 0:
                self._at = group_end(self._source, first + 1)
        elif word in _MARGINS:
            if self._unshown_margins.get(_MARGINS[word]):
                self._skip_group()
            else:
                self._begin_story(state.builder.margin(word.startswith("header")))

    def _table(self, name: str, table: str) -> None:
        self._tables[name] = table
        if name == "fonttbl":
            self._fonts |= rtf_tables.fonts(table)
        elif name == "colortbl":
            self._colours = rtf_tables.colours(table)
        elif name == "stylesheet":
            self._styles = rtf_tables.styles(table, self._encoding)
        elif name == "listoverridetable" and (definitions := self._tables.pop("listtable", None)):
            self._numbering = Numbering(rtf_tables.lists(definitions, table, self._encoding))

    def _begin_field(self) -> None:
        outer_instruction = self._instruction
        self._instruction, self._shown_by_control, self._field_has_result = [], None, False

        def end() -> None:
            result = self._fields.result_of("".join(self._instruction))
            if not self._field_has_result:
                self._write(self._shown_by_control or result)
            self._instruction, self._shown_by_control = outer_instruction, None

        self._closings[len(self._outer)] = end

    def _note(self) -> DocumentBuilder:
        kind = "aftn" if "\\ftnalt" in self._source[self._at : self._at + 20] else "ftn"
        if not self._marker_is_due:
            return self._state.builder.note_at_last_sign()
        self._note_counts[kind] += 1
        return self._state.builder.note_here(numeral(self._note_counts[kind], self._note_styles[kind]))

    def _begin_story(self, builder: DocumentBuilder) -> None:
        waiting_label, self._shown_label = self._shown_label, []

        def end() -> None:
            self._end_last_paragraph()
            builder.close()
            self._shown_label, self._marker_is_due = waiting_label, False

        self._state = _State(builder, stand_ins=self._state.stand_ins)
        self._closings[len(self._outer)] = end

    def _font(self) -> Font:
        return self._fonts.get(self._default_font if self._state.font is None else self._state.font, Font())

    def _text_encoding(self) -> str:
        return self._font().encoding or self._encoding

    def _text(self, text: str) -> None:
        font = self._font()
        if is_symbol_font(font.name):
            self._write("".join(symbol(ord(letter), font.name) for letter in decode_text(text, "latin-1")))
        else:
            self._write(decode_text(text, font.encoding or self._encoding))

    def _unicode(self, code: int) -> None:
        for __ in range(min(self._state.stand_ins, 4)):
            stand_in = _STAND_IN.match(self._source, self._at)
            # A control word may stand in, but a writer that gives no stand-in must not lose its paragraph.
            if stand_in and (stand_in[1] is None or stand_in[1] in _CHARACTERS):
                self._at = stand_in.end()
        if 0xD800 <= code < 0xDC00:
            self._high_surrogate = chr(code)
        elif code >> 8 == 0xF0 and is_symbol_font(self._font().name):
            self._write(symbol(code, self._font().name))
        else:
            self._write(
                (self._high_surrogate + chr(code))
                .encode("utf-16", "surrogatepass")
                .decode("utf-16", "ignore")
            )
            self._high_surrogate = ""

    def _write(self, text: str) -> None:
        state = self._state
        self._saw_deletion |= state.deleted
        if state.deleted or not text:
            return
        if state.capture is not None:
            state.capture.append(text)
        elif not state.hidden:
            self._field_has_result = True
            struck = state.struck or state.struck_twice
            effect = self._effect() if state.shift or state.highlight or state.shading else None
            state.builder.write(text, state.italic, state.bold, struck, None, effect)

    def _effect(self) -> Effect | None:
        state = self._state
        ink, highlight, shading = (
            self._colours[at] if 0 < at < len(self._colours) else "auto"
            for at in (state.ink, state.highlight, state.shading)
        )
        if is_blacked_out_in_word(highlight, shading, ink):
            return Effect.BLACKED_OUT
        return shifted_by(state.shift)

    def _end_last_paragraph(self) -> None:
        if self._state.builder.has_text:
            self._end_paragraph("par")
            self._state.builder.end_open_paragraph()

    def _end_paragraph(self, mark: str) -> None:
        state, builder = self._state, self._state.builder
        if state.capture is not None:
            return
        shown, self._shown_label = bullet("".join(self._shown_label)), []
        if (state.in_table or mark == "cell") and not builder.in_row:
            builder.begin_row()
        # LibreOffice does not mark the end of a deleted paragraph as deleted.
        gone = not builder.has_text and (self._saw_deletion or state.deleted or mark == "sect")
        self._saw_deletion = False
        if gone or (state.deleted and mark == "par"):
            # The numbers stored for old readers may count what was deleted.
            self._labels_are_stale |= bool(state.list_id) and mark != "sect"
        elif state.hidden and not builder.has_text:  # Word skips numbers by counting hidden paragraphs
            self._numbering.next_label(state.list_id, state.depth, builder.story)
        else:
            counted = self._numbering.next_label(state.list_id, state.depth, builder.story)
            name, outline = self._styles.get(state.style, ("", BODY_LEVEL))
            label = (counted or shown) if self._labels_are_stale else (shown or counted)
            kind, level = paragraph_kind(name, min(outline, state.outline))
            builder.end_paragraph(kind, level, label, self._numbering.key(state.list_id))
        if mark == "cell":
            builder.end_cell()
