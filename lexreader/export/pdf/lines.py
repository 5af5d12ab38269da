"""An export broken into lines by Qt. Words and their looks go in apart, so none is ever read as markup."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from lexreader.core.annotations import shown_category
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.palette import PART_COLOURS
from lexreader.export.characters import is_right_to_left, printable
from lexreader.export.content import ExportContent, name_of, tint
from lexreader.export.layout import Footnote, Paragraph, Table, lay_out, voice_tag, with_tables
from lexreader.export.pdf.pagination import Band, Line

# Qt's font sizes are whole numbers, so the text is set large and drawn small.
POINT = 4
INK, FAINT = "#1F2328", "#57606A"
_SERIF = ["Charter", "Cambria", "Noto Serif", "Liberation Serif", "Times New Roman", "serif"]
_SANS = ["Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Arial", "sans-serif"]
_BODY, _NOTES, _INDENT = 10.5, 8.5, 24
_GUTTER = 6
_LEADING = 1.42


class Looks(NamedTuple):
    """How a run of text is set."""

    size: float  # in points
    bold: bool = False
    italic: bool = False
    sans: bool = False
    behind: str | None = None
    raised: bool = False


class _Run(NamedTuple):
    text: str
    looks: Looks
    note: Footnote | None = None


class _Column(NamedTuple):
    left: float
    width: float


class LineLayout:
    """Breaks an export into lines of a given width."""

    def __init__(self, content: ExportContent, width: float) -> None:
        self._content = content
        self._width = width
        self._layout = lay_out(content)
        self._remarks = self._layout.remarks()

    def lines(self) -> Iterator[Line]:
        yield from self._opening()
        for section in self._layout.sections:
            band = None if section.part is Part.HEADING else Band(section.name, section.colour)
            if band:
                name = _Run(band.name.upper(), Looks(6.5, bold=True, sans=True))
                yield from self._set([name], 16, band, leads=True)
            for item in with_tables(section.paragraphs):
                yield from (
                    self._table(item, band) if isinstance(item, Table) else self._paragraph(item, _BODY, band)
                )

    def _opening(self) -> Iterator[Line]:
        content, small = self._content, Looks(8, sans=True)
        yield from self._set([_Run(content.title, Looks(18, bold=True))], 0)
        for subtitle in content.subtitles:
            yield from self._set([_Run(subtitle, Looks(_BODY))], 2)
        yield from self._set([_Run(content.provenance or " ", small)], 2)
        keys = [(name_of(part), tint(PART_COLOURS[part], 0.3)) for part in self._layout.parts]
        keys += [(shown_category(name), self._mark_of(name)) for name in self._layout.categories()]
        swatches = [
            _Run(f" {name} ".replace(" ", "\xa0"), small._replace(behind=fill)) for name, fill in keys
        ]
        yield from self._set([run for swatch in swatches for run in (swatch, _Run("  ", small))], 5)

    def _paragraph(
        self,
        paragraph: Paragraph,
        size: float,
        band: Band | None,
        mark: str = "",
        column: _Column | None = None,
    ) -> Iterator[Line]:
        kind = paragraph.block.kind
        size = max(13.5 - paragraph.level, size) if paragraph.level else size
        heavy = bool(paragraph.level) or kind is BlockKind.HEADING
        runs = [_Run(mark, Looks(size, bold=True))]
        for piece in paragraph.pieces:
            behind = self._mark_of(piece.highlights[-1].category) if piece.highlights else None
            looks = Looks(size, piece.bold or heavy, piece.italic, False, behind, piece.refers_to is not None)
            note = self._layout.footnote_of(piece)
            if piece.new_voice:
                runs.append(_Run(voice_tag(piece), Looks(size * 0.72, bold=True, sans=True)))
            runs.append(_Run(piece.text, looks, note if note and note.marker is piece else None))
        indented = column or _Column(_INDENT * POINT, self._width - 2 * _INDENT * POINT)
        yield from self._set(
            runs,
            size / 2,
            band,
            indented if kind is BlockKind.QUOTATION else column,
            leads=bool(paragraph.level),
        )
        for found in (found for piece in paragraph.pieces for found in self._remarks.get(piece.start, ())):
            name = _Run(f" {found.heading} ", Looks(8.5, True, False, True, self._mark_of(found.category)))
            yield from self._set([name, _Run(f"  {found.note}", Looks(8.5, sans=True))], 4, band, indented)

    def _table(self, table: Table, band: Band | None) -> Iterator[Line]:
        """A row goes out line by line, so that a tall one can run over a page."""
        columns = _columns(table, self._width)
        for row in table.rows:
            cells = (
                self._paragraph(cell, _NOTES, band, column=column)
                for cell, column in zip(row, columns, strict=True)
                if cell.pieces
            )
            yield Line(partial(_rule, self._width), 2 * POINT, POINT, band, holds_on=True)
            for lines in zip_longest(*cells):
                side_by_side = [line for line in lines if line]
                notes = [note for line in side_by_side for note in line.notes]
                height = max(line.height for line in side_by_side)
                yield Line(partial(_draw_all, side_by_side), 0, height, band, notes=notes)
        yield Line(partial(_rule, self._width), 2 * POINT, POINT, band)

    def _footnote(self, note: Footnote) -> Iterator[Line]:
        for index, paragraph in enumerate(note.paragraphs):
            yield from self._paragraph(paragraph, _NOTES, None, "" if index else f"{note.mark}  ")

    def _mark_of(self, category: str) -> str:
        return tint(self._content.colour_of(category), 0.45)

    def _set(
        self,
        runs: Sequence[_Run],
        above: float,
        band: Band | None = None,
        column: _Column | None = None,
        leads: bool = False,
    ) -> Iterator[Line]:
        if not runs:
            return
        layout, notes = _text_layout(runs)
        pitch = runs[0].looks.size * POINT * _LEADING
        left, width = column or (0, self._width)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(left, max(pitch - line.height(), 0) / 2))
        layout.endLayout()
        count = layout.lineCount()
        for index in range(count):
            line = layout.lineAt(index)
            below: list[Line] = []
            while notes and notes[-1][0] < line.textStart() + line.textLength():
                below += self._footnote(notes.pop()[1])
            # Neither the first line nor the last stands alone on a page.
            holds_on = leads or (count > 1 and index in (0, count - 2))
            space = 0 if index else above * POINT
            yield Line(partial(_draw, layout, index), space, max(pitch, line.height()), band, holds_on, below)


def _text_layout(runs: Sequence[_Run]) -> tuple[QTextLayout, list[tuple[int, Footnote]]]:
    """And the footnotes with their markers' positions, the last first."""
    texts = [printable(run.text).replace("\n", "\u2028") for run in runs]
    layout = QTextLayout("".join(texts), font_of(runs[0].looks))
    option = QTextOption()
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    backward = is_right_to_left("".join(texts))
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if backward else Qt.LayoutDirection.LeftToRight)
    option.setAlignment(Qt.AlignmentFlag.AlignRight if backward else Qt.AlignmentFlag.AlignLeft)
    option.setAlignment(option.alignment() | Qt.AlignmentFlag.AlignAbsolute)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    ranges, notes, position = [], [], 0
    for run, text in zip(runs, texts, strict=True):
        stretch = QTextLayout.FormatRange()
        stretch.start, stretch.length = position, len(text.encode("utf-16-le")) // 2
        stretch.format = _format_of(run.looks)
        ranges.append(stretch)
        if run.note:
            notes.append((position, run.note))
        position += stretch.length
    layout.setFormats(ranges)
    return layout, notes[::-1]


def _columns(table: Table, width: float) -> list[_Column]:
    edges = [width * edge for edge in accumulate(table.shares, initial=0.0)]
    return [_Column(left, max(right - left - _GUTTER * POINT, POINT)) for left, right in pairwise(edges)]


def _rule(width: float, painter: QPainter, top: float) -> None:
    painter.fillRect(QRectF(0, top, width, POINT / 3), QColor(FAINT))


def _draw_all(lines: Sequence[Line], painter: QPainter, top: float) -> None:
    for line in lines:
        line.draw(painter, top)


def _draw(layout: QTextLayout, index: int, painter: QPainter, top: float) -> None:
    layout.lineAt(index).draw(painter, QPointF(0, top))


def font_of(looks: Looks) -> QFont:
    font = QFont(_SANS if looks.sans else _SERIF)
    font.setPixelSize(round(looks.size * POINT))
    font.setBold(looks.bold)
    font.setItalic(looks.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Qt would write a ligature as one character, in which a search for "final" finds nothing.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@cache
def _format_of(looks: Looks) -> QTextCharFormat:
    format = QTextCharFormat()
    format.setFont(font_of(looks))
    format.setForeground(QColor(FAINT if looks.sans and not looks.behind else INK))
    if looks.behind:
        format.setBackground(QColor(looks.behind))
    if looks.raised:
        format.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    return format
