"""The bundled line icons, in the theme's colour."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lexreader.paths import RESOURCES


@cache
def icon(name: str, colour: str = "#000000", size: int = 20) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))
    result = QIcon()
    for scale in (1, 2, 3):
        drawn, faint = _blank(size * scale), _blank(size * scale)
        with QPainter(drawn) as painter:
            renderer.render(painter)
        with QPainter(faint) as painter:
            painter.setOpacity(0.3)
            painter.drawPixmap(0, 0, drawn)
        result.addPixmap(drawn)
        result.addPixmap(faint, QIcon.Mode.Disabled)
    return result


def swatch(colour: QColor) -> QIcon:
    pixmap = _blank(64)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(10, 10, 44, 44, 11, 11)
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)
    return result


def _blank(size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
