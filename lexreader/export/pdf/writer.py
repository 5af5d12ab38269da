"""A decision set on pages, for PDF and for print. It is the only export that loads Qt."""

import os
import re
import sys
from itertools import groupby
from uuid import UUID

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from lexreader.core.errors import ExportError
from lexreader.core.progress import Progress, silent
from lexreader.export.content import ExportContent, tint
from lexreader.export.pdf.lines import FAINT, POINT, LineLayout, Looks, font_of
from lexreader.export.pdf.pagination import Line, Page, height_of, paginate
from lexreader.i18n import _

_SIDE, _HEAD, _FOOT = 70 * POINT, 56 * POINT, 62 * POINT
_PADDING, _BAR, _ABOVE_NOTES = 10 * POINT, 2.5 * POINT, 16 * POINT
_TIMES = re.compile(rb"/(?:CreationDate|ModDate) ?\(D:[^)]*\)|xmp:(?:Create|Modify|Metadata)Date=\"[^\"]*\"")
_application: list[QGuiApplication] = []


def write(content: ExportContent) -> bytes:
    if not QGuiApplication.instance():
        # Elsewhere the native platform needs no screen, and it alone knows the system's fonts.
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        os.environ.setdefault("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM", "1")  # no icon in the Dock
        _application.append(QGuiApplication(["lexreader", *platform]))
    written = QBuffer()
    written.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(written)
    pdf.setTitle(content.title.encode(errors="replace").decode())
    pdf.setCreator("LexReader")
    pdf.setPageLayout(
        QPageLayout(QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF())
    )
    print_on(pdf, content)
    # Blanks keep every offset in the file right.
    timeless = _TIMES.sub(lambda time: b" " * len(time[0]), bytes(written.data().data()))
    return timeless.replace(pdf.documentId().toString()[1:-1].encode(), str(UUID(int=0)).encode())


def print_on(device: QPagedPaintDevice, content: ExportContent, progress: Progress = silent) -> None:
    """Draw on a QPrinter or a QPdfWriter, on its paper and within its page range. Any thread may call it."""
    area = device.pageLayout().paintRectPoints()
    width, height = area.width() * POINT - 2 * _SIDE, area.height() * POINT - _HEAD - _FOOT
    pages = paginate(LineLayout(content, width).lines(), height, _ABOVE_NOTES)
    ranges = device.pageRanges()
    painter = QPainter()
    if not painter.begin(device):
        raise ExportError(_("The printer could not be started."))
    try:
        scale = device.logicalDpiX() / 72 / POINT
        painter.scale(scale, scale)
        painter.translate(_SIDE, _HEAD)
        wanted = (
            numbered for numbered in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(numbered[0])
        )
        for done, (number, page) in enumerate(wanted):
            progress(_("Setting pages"), done, 0)
            if done:
                device.newPage()
            _draw_page(painter, page, width, height)
            _draw_foot(painter, page, number, QRectF(0, height + _FOOT / 3, width, _FOOT / 2))
    finally:
        painter.end()


def _draw_page(painter: QPainter, page: Page, width: float, height: float) -> None:
    top = -page.body[0].above if page.body else 0
    for behind, run in groupby(page.body, lambda line: line.band):
        lines = list(run)
        if behind:
            band = QRectF(
                -_PADDING, top + lines[0].above, width + 2 * _PADDING, height_of(lines) - lines[0].above
            )
            band.adjust(0, -_PADDING / 2, 0, _PADDING / 2)
            painter.fillRect(band, QColor(tint(behind.colour, 0.11)))
            painter.fillRect(QRectF(band.left(), band.top(), _BAR, band.height()), QColor(behind.colour))
        top = _draw_lines(painter, lines, top)
    if page.notes:
        top = height - height_of(page.notes) if page.body else _ABOVE_NOTES
        painter.fillRect(QRectF(0, top - 2 * POINT, width / 4, POINT / 2), QColor(FAINT))
        _draw_lines(painter, page.notes, top)


def _draw_lines(painter: QPainter, lines: list[Line], top: float) -> float:
    for line in lines:
        line.draw(painter, top + line.above)
        top += line.above + line.height
    return top


def _draw_foot(painter: QPainter, page: Page, number: int, foot: QRectF) -> None:
    """The page's parts are named again, for paper in black and white."""
    painter.setFont(font_of(Looks(7.5, sans=True)))
    painter.setPen(QColor(FAINT))
    names = dict.fromkeys(line.band.name for line in page.body if line.band)
    painter.drawText(
        foot,
        Qt.AlignmentFlag.AlignLeft,
        painter.fontMetrics().elidedText(
            " / ".join(names), Qt.TextElideMode.ElideRight, int(foot.width() * 0.9)
        ),
    )
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight, str(number))
