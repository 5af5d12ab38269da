"""The base of all dialogs, short questions, and the file dialog. None runs an event loop of its own."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt, QUrl
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QLineEdit,
    QWidget,
)

from lexreader.gui.context import Context
from lexreader.gui.samples import SAMPLES
from lexreader.gui.widgets.basic import column, plain_label, with_accessible_name
from lexreader.gui.widgets.fitting import Scrolling, room_for


class Dialog(QDialog):
    """A dialog with a title, some content and the platform's buttons. `accept` names its main button."""

    def __init__(self, parent: QWidget, title: str, *content: QWidget | QLayout, accept: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Cancel if accept else standard.Close)
        self.main_button = (
            self.buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole) if accept else None
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._body: QLayout | None = column(*content, gap=10)  # until it has to scroll
        self._frame = column(self._body, 6, self.buttons, margins=(20, 18, 20, 16), gap=10)
        self.setLayout(self._frame)
        if self.main_button:  # only now is it in the dialog, which would otherwise pick a default of its own
            self.main_button.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._fit_screen()
        super().showEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.LayoutRequest
            and self.isVisible()
            and self._body
            and self._overflows()
        ):
            self._fit_screen()
        return super().event(event)

    def _overflows(self) -> bool:
        room, least = room_for(self), self._frame.minimumSize()
        wrapped = self._frame.minimumHeightForWidth(min(self.width(), room.width()))
        return max(least.height(), wrapped) > room.height() or least.width() > room.width()

    def _fit_screen(self) -> None:
        """What the screen has no room for scrolls, and the buttons stay in sight."""
        size = self.size().expandedTo(self._frame.minimumSize())  # Qt stops at two thirds of the screen
        size.setHeight(max(size.height(), self._frame.minimumHeightForWidth(size.width())))
        if self._body and self._overflows():
            body, self._body, focused, page = self._body, None, self.focusWidget(), QWidget()
            size = size.expandedTo(self.sizeHint())
            self._frame.removeItem(body)
            page.setLayout(body)
            self._frame.insertWidget(0, scrolling := Scrolling(page), 1)
            scrolling.show()
            size.setWidth(size.width() + scrolling.verticalScrollBar().sizeHint().width())
            self.setMinimumHeight(0)
            self._frame.activate()
            if focused:
                focused.setFocus()
        self.setMinimumWidth(max(self.minimumWidth(), self._frame.minimumSize().width()))
        self.resize(size.boundedTo(room_for(self)))


def confirm(
    parent: QWidget, question: str, consequence: str, accept: str, then: Callable[[], object]
) -> None:
    words = (plain_label(question, "strong", wrap=True), plain_label(consequence, wrap=True))
    dialog = Dialog(parent, accept, *words, accept=accept)
    cancel = dialog.buttons.button(QDialogButtonBox.StandardButton.Cancel)
    cancel.setDefault(True)
    cancel.setFocus()
    dialog.accepted.connect(then)
    dialog.open()


def ask_words(parent: QWidget, title: str, prompt: str, accept: str, then: Callable[[str], object]) -> None:
    field = with_accessible_name(QLineEdit(maxLength=60), prompt)
    dialog = Dialog(parent, title, plain_label(prompt, wrap=True), field, accept=accept)
    dialog.accepted.connect(lambda: field.text().strip() and then(field.text().strip()))
    dialog.open()


def ask_colour(parent: QWidget, present: QColor, then: Callable[[str], object]) -> None:
    picker = QColorDialog(present, parent)
    picker.colorSelected.connect(lambda colour: then(colour.name()))
    picker.finished.connect(picker.deleteLater)
    picker.open()


def file_dialog(context: Context, title: str, filters: list[str]) -> QFileDialog:
    current = context.session.current
    known = [current.path if current else None, *(entry.source for entry in context.session.recent.value)]
    folders = (path.absolute().parent for path in known if path)
    dialog = QFileDialog(
        context.window, title, str(next((f for f in folders if f != SAMPLES[0].path.parent), Path.home()))
    )
    dialog.setNameFilters(filters)
    dialog.finished.connect(lambda: _put_away(dialog))
    return dialog


def file_name(title: str, extension: str) -> str:
    """A name for a file that any system allows."""
    return " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", title).split()).lstrip(".") + extension


def _put_away(dialog: QFileDialog) -> None:
    """Qt writes the folders that a dialog has visited to a settings file of its own, so they are reset."""
    dialog.setDirectory(str(Path.home()))
    dialog.setHistory([QUrl(url).toLocalFile() for url in _remembered(_qt_settings(), "history")])
    dialog.deleteLater()


def forget_folders(files: Iterable[Path]) -> None:
    """Take these files' folders out of Qt's settings, where earlier dialogs may have left them."""
    folders, settings = {file.parent for file in files}, _qt_settings()
    for key in ("history", "lastVisited"):
        urls = _remembered(settings, key)
        kept = [url for url in urls if Path(QUrl(url).toLocalFile()).resolve() not in folders]
        if kept and kept != urls:
            settings.setValue(key, kept)
        elif kept != urls:
            settings.remove(key)


def _qt_settings() -> QSettings:
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    settings.beginGroup("FileDialog")
    return settings


def _remembered(settings: QSettings, key: str) -> list[str]:
    value = settings.value(key) or []
    return [str(url) for url in (value if isinstance(value, list) else [value])]
