"""Applies a theme to the whole application."""

from dataclasses import asdict
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from lexreader.gui.theme.appearance import Theme, faded, mixed
from lexreader.paths import RESOURCES

_ROLE = QPalette.ColorRole


def use_fusion() -> None:
    """Choose the style that the style sheet is written for, before there are widgets to restyle."""
    application = QApplication.instance()
    if isinstance(application, QApplication) and not application.styleSheet():
        application.setStyle("Fusion")


def apply_theme(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    paper, accent = QColor(theme.paper), QColor(theme.accent)
    style_sheet = Template((RESOURCES / "window.qss").read_text("utf-8")).substitute(
        asdict(theme),
        chosen=mixed(QColor(theme.chrome), accent, 0.35 if theme.high_contrast else 0.16).name(),
        handle=mixed(paper, QColor(theme.muted), 1.0 if theme.high_contrast else 0.45).name(),
        tick=(RESOURCES / "icons" / f"tick-{'dark' if theme.dark else 'light'}.svg").as_posix(),
        arrow=(RESOURCES / "icons" / "arrow.svg").as_posix(),
        notice=mixed(paper, accent, 0.09).name(),
        alarm=mixed(paper, QColor("#D55E00"), 0.2).name(),
    )
    if style_sheet == application.styleSheet():
        return
    QApplication.setPalette(_palette(theme))
    application.setStyleSheet(style_sheet)


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.chrome))
    inked = (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText, _ROLE.HighlightedText)
    colours = dict.fromkeys(inked, theme.ink) | {
        _ROLE.Window: theme.chrome,
        _ROLE.Button: theme.chrome,
        _ROLE.Base: theme.paper,
        _ROLE.AlternateBase: theme.chrome,
        _ROLE.ToolTipBase: theme.paper,
        _ROLE.PlaceholderText: theme.muted,
        _ROLE.Link: theme.accent,
        _ROLE.Accent: theme.accent,
    }
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    palette.setColor(_ROLE.Highlight, mixed(QColor(theme.paper), QColor(theme.accent), 0.34))
    for role in inked:
        palette.setColor(QPalette.ColorGroup.Disabled, role, faded(theme.ink, 0.4))
    return palette
