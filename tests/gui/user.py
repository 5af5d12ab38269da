"""Drives the window with keys and the pointer, as a user would."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

from lexreader.core.document import Span
from lexreader.gui.controllers.controllers import Controllers
from lexreader.gui.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, folder, parser=None):
        self.qtbot, self.folder = qtbot, folder
        self.controllers = Controllers(parser)
        self.window = MainWindow(self.controllers)
        self.context, self.session = self.window.context, self.controllers.session
        self.window.resize(1200, 900)
        self.window.show()
        self.return_to_window()

    tab = property(lambda self: self.context.tab)
    decision = property(lambda self: self.context.decision)
    text = property(lambda self: self.tab.text)
    status = property(lambda self: self.window.status)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        def settled():
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            tab = self.context.tab_in_front
            return self.controllers.idle and (not tab or tab.text.at_rest)

        self.wait(lambda: settled() and settled())  # a result is painted, and the paint may ask for more
        QApplication.processEvents()

    def return_to_window(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.settle()

    def leave(self):
        self.window.quit_unasked()
        self.wait(self.window.isHidden)

    def open(self, content, name="judgment.txt"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.open_file(path)

    def open_file(self, path):
        self.controllers.documents.open_file(path)
        self.settle()
        return path

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, keys.key(), keys.keyboardModifiers())
            self.settle()

    def type(self, words):
        QTest.keyClicks(QApplication.focusWidget(), words)

    def choose(self, action):
        assert self.context.actions[action].isEnabled()
        self.context.actions[action].trigger()
        self.settle()

    def dialog(self):
        dialog = [d for d in self.window.findChildren(QDialog) if d.isVisible()][-1]
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def answer(self, words):
        buttons = self.dialog().findChildren(QAbstractButton)
        QTest.mouseClick(next(button for button in buttons if button.text().replace("&", "") == words), LEFT)
        self.settle()
        if not QApplication.activeModalWidget():
            self.return_to_window()

    def span_of(self, words):
        start = self.decision.text.index(words)
        return Span(start, start + len(words))

    def point_of(self, offset):
        return self.text.places.caret(offset).center()

    def click_on(self, words):
        self.text.reveal(self.span_of(words), to_top=False)
        QTest.mouseClick(
            self.text.viewport(), LEFT, pos=self.point_of(self.span_of(words).start + 1), delay=1
        )
        self.settle()

    def select(self, words):
        self.text.reveal(self.span_of(words), to_top=False)
        self.drag(self.text.viewport(), *map(self.point_of, self.span_of(words)))

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)
        self.settle()

    def click_entry(self, entries, row):
        QTest.mouseClick(entries.viewport(), LEFT, pos=entries.visualItemRect(entries.item(row)).center())
        self.settle()

    def sentence(self, words):
        return self.decision.view_model.sentence_at(self.span_of(words).start)

    def sees(self, words):
        return self.text.viewport().rect().contains(self.point_of(self.span_of(words).start))

    def colour_behind(self, words):
        """Just under the line, where there is tint and no ink."""
        caret = self.text.places.caret(self.span_of(words).start + len(words) // 2)
        return self.text.viewport().grab().toImage().pixelColor(QPoint(caret.left(), caret.bottom())).name()

    def reads(self, widget):
        return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())
