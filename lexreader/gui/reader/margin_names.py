"""The names in the left margin: whose opinion it is, what kind of text, and who speaks."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from lexreader.core.document import Span
from lexreader.core.labels import Label
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.gui.state.kinds import author_of, describe_opinion, name_of, side_of
from lexreader.gui.state.offsets import clipped, overlapping
from lexreader.gui.state.segments import around
from lexreader.gui.state.view_model import SegmentationView
from lexreader.gui.theme.appearance import Appearance, small_font
from lexreader.i18n import _

NAMES_WIDTH = 140
ExtentOf = Callable[[Span], tuple[int, int]]  # gives a stretch's top and bottom

_CLEARANCE = 27  # for the band and its symbols
_INSET = 9
_MOST_LINES = 3
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Line(NamedTuple):
    words: str
    font: QFont
    colour: QColor


class _Name(NamedTuple):
    top: int
    bottom: int
    lines: list[_Line]
    opinion: Opinion | None = None


class MarginNames:
    """Writes the names for one repaint. Each stays in sight while its text does, and none covers another."""

    def __init__(
        self, painter: QPainter, view_model: SegmentationView, appearance: Appearance, right: int
    ) -> None:
        self._painter, self._view_model, self._appearance = painter, view_model, appearance
        self._right, self._width = right, right - _CLEARANCE
        self._bold, self._plain, self._italic = small_font(bold=True), small_font(), small_font()
        self._italic.setItalic(True)
        self._height = QFontMetrics(self._bold).height()
        self._free_from = -1_000_000
        self._opinion: Opinion | None = None  # the last that was named
        self.opinion_areas: list[tuple[QRect, Opinion]] = []

    def write(self, within: Span, extent_of: ExtentOf) -> None:
        """Name what is in this stretch. Stretches come in the order in which they stand on the screen."""
        if self._right <= NAMES_WIDTH - 10:
            self._write_upright(within, extent_of)
            return
        names = [*self._opinions(within, extent_of), *self._kinds(within, extent_of)]
        names += self._voices(within, extent_of)
        for name in sorted(names, key=lambda name: max(name.top, 0)):
            self._place(name)

    def _opinions(self, within: Span, extent_of: ExtentOf) -> Iterator[_Name]:
        appearance = self._appearance
        for opinion in overlapping(self._view_model.opinions, within):
            top, bottom = extent_of(clipped(opinion, within))
            if opinion is self._opinion or bottom < 2 * self._height:
                continue
            self._opinion, colour = opinion, appearance.name_colour(opinion.kind)
            ink = QColor(appearance.theme.ink) if side_of(opinion) else colour
            lines = [_Line(words, self._bold, ink) for words in self._wrapped(author_of(opinion))]
            if side := side_of(opinion):
                lines.append(_Line(side, self._plain, colour))
            yield _Name(top, bottom, lines, opinion)

    def _kinds(self, within: Span, extent_of: ExtentOf) -> Iterator[_Name]:
        appearance, view_model = self._appearance, self._view_model
        segments = overlapping(view_model.level(appearance.preferences.detailed).named_segments, within)
        headnote, muted = view_model.segmentation.headnote, QColor(appearance.theme.muted)
        if headnote and overlapping([headnote], within):
            lines = [_Line(_("Headnote"), self._bold, muted), _Line(_("The publisher’s"), self._plain, muted)]
            yield _Name(*extent_of(clipped(headnote, within)), lines)
        for segment in overlapping([*chain(*around(segments, headnote))], within):
            opinion = view_model.opinion_at(segment.start) if isinstance(segment.kind, OpinionKind) else None
            if segment.kind != Label.HEADING and not (opinion and opinion.kind is segment.kind):
                colour = appearance.name_colour(appearance.shown_as(segment.kind))
                lines = [_Line(words, self._bold, colour) for words in self._wrapped(name_of(segment.kind))]
                yield _Name(*extent_of(clipped(segment, within)), lines)

    def _voices(self, within: Span, extent_of: ExtentOf) -> Iterator[_Name]:
        if not self._appearance.preferences.voices:
            return
        for run in overlapping(self._view_model.voices, within):
            words = f"{name_of(run.voice)}?" if run.doubtful else name_of(run.voice)
            line = _Line(words, self._italic, QColor(self._appearance.theme.muted))
            top, bottom = extent_of(clipped(run, within))
            # In mid-paragraph there is no gap above the first line to allow for.
            in_paragraph = (
                run.start > within.start and self._view_model.segmentation.text[run.start - 1] != "\n"
            )
            yield _Name(top - _INSET if in_paragraph else top, bottom, [line])

    def _place(self, name: _Name) -> None:
        tall = self._height * len(name.lines)
        wanted = max(min(max(name.top, 0) + _INSET, name.bottom - tall), name.top + 2)
        y = max(wanted, self._free_from)
        # Pushed past the end of its text, a name would stand beside somebody else's words.
        if y > wanted and y > name.bottom - self._height // 2 and not name.opinion:
            return
        for number, (words, font, colour) in enumerate(name.lines):
            self._painter.setFont(font)
            self._painter.setPen(colour)
            words = QFontMetrics(font).elidedText(words, Qt.TextElideMode.ElideRight, self._width - 4)
            self._painter.drawText(
                QRect(0, y + number * self._height, self._width, self._height), _RIGHT, words
            )
        if name.opinion:
            self.opinion_areas.append((QRect(0, y, self._width, tall), name.opinion))
        self._free_from = y + tall + (6 if name.opinion else -1)

    def _wrapped(self, words: str) -> list[str]:
        """On as many lines as it needs, up to a limit."""
        metrics, lines = QFontMetrics(self._bold), list[str]()
        for word in words.split():
            fits = lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") <= self._width - 4
            lines.append(f"{lines.pop()} {word}" if fits or len(lines) == _MOST_LINES else word)
        return lines

    def _write_upright(self, within: Span, extent_of: ExtentOf) -> None:
        """A narrow margin has room only for the opinion's name, turned on its side."""
        painter = self._painter
        if self._right < self._height + 8:
            return
        for opinion in overlapping(self._view_model.opinions, within):
            top, bottom = extent_of(clipped(opinion, within))
            top = max(top, 0) + _INSET
            room = bottom - top
            if opinion is self._opinion or room < 4 * self._height:
                continue
            self._opinion = opinion
            words = QFontMetrics(self._bold).elidedText(
                describe_opinion(opinion), Qt.TextElideMode.ElideRight, room
            )
            painter.save()
            painter.translate(self._right - 7 - self._height, bottom)
            painter.rotate(-90)
            area = QRect(0, 0, room, self._height)
            painter.setFont(self._bold)
            painter.fillRect(painter.boundingRect(area, _RIGHT, words), QColor(self._appearance.theme.paper))
            painter.setPen(self._appearance.name_colour(opinion.kind))
            painter.drawText(area, _RIGHT, words)
            painter.restore()
