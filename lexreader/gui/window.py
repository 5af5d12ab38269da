"""The main window: menus over a set of top-level views, of which the reader is the first."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from lexreader.gui.action_table import MENUS
from lexreader.gui.actions import MenuBar
from lexreader.gui.announcing import announce
from lexreader.gui.banner import Banner
from lexreader.gui.commands.files import can_open, open_offered
from lexreader.gui.context import Context
from lexreader.gui.fittings import column, row
from lexreader.gui.flows.backstage import Backstage
from lexreader.gui.gui_thread import Collector, Doorbell
from lexreader.gui.icons import icon
from lexreader.gui.look import Look
from lexreader.gui.reader.space import ReaderSpace
from lexreader.gui.status_bar import StatusBar
from lexreader.gui.style import dress
from lexreader.gui.views import Deferred, Views, build_library, build_training

if TYPE_CHECKING:
    from lexreader.gui.library.view import LibraryView
    from lexreader.gui.training.view import TrainingView


class Window(QMainWindow):
    library: "Deferred[LibraryView]"
    training: "Deferred[TrainingView]"

    def __init__(self, flows: Backstage) -> None:
        super().__init__()
        self._collector = Collector(self)
        self.context = Context(flows, self)
        desk = flows.desk
        flows.keeping.adopt_settings()
        look = Look.of(desk.preferences.value)
        dress(look.theme)
        self.menus = MenuBar(self.context, MENUS)
        self.status = StatusBar(self.context)
        self.alarm = Banner(alarm=True)
        self.reader = ReaderSpace(self.context, look)
        self.views = Views()
        self.views.add("Reader", self.reader)
        self.library = Deferred(self.views, "Library", partial(build_library, self.context))
        self.training = Deferred(self.views, "Training", partial(build_training, self.context))
        self._furnish()

        self.reader.changed.connect(self._refresh)
        self.reader.scrolled.connect(self.status.follow_scroll)
        desk.closed.subscribe(self._collector.be_thorough)
        desk.alarmed.subscribe(self._raise_alarm)
        desk.preferences.changed.subscribe(self._redraw)
        desk.categories.changed.subscribe(self._redraw)
        desk.private.changed.subscribe(self._refresh)
        desk.model.changed.subscribe(self._refresh)
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._redraw)
        if hasattr(hints, "accessibility"):
            hints.accessibility().contrastPreferenceChanged.connect(self._redraw)
        desk.rearranged.subscribe(flows.keeping.catch_up)
        self._leaving = QTimer(self, interval=50, singleShot=True)
        self._leaving.timeout.connect(self.close)
        self._bookmarking = QTimer(self, interval=1_000)
        self._bookmarking.timeout.connect(flows.keeping.save_positions)
        self._bookmarking.start()
        self._redraw()
        Doorbell(self, flows.inbox)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and can_open(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # Accepting a move would tell the file manager to delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        open_offered(self.context, event.mimeData())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.context.flows.keeping.catch_up()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        # If a save or an export fails, the user must still be here to learn of it.
        flows = self.context.flows
        if flows.editing.unsaved or flows.exporting.unfinished or flows.shelves.exports:
            event.ignore()
            self._leaving.start()
            return
        self.context.desk.prefer(geometry=bytes(self.saveGeometry().toHex().data()).decode())
        self.hide()
        flows.close()
        self._collector.stop()

    def _furnish(self) -> None:
        self.setWindowIcon(icon("lexreader", size=64))
        self.setMenuBar(self.menus)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        middle, tabs = QWidget(), row(self.views.bar, self.reader.bar, margins=(4, 0, 8, 0), gap=18)
        tabs.setStretch(1, 1)
        middle.setLayout(column(self.alarm, tabs, self.views, gap=0))
        self.setCentralWidget(middle)
        geometry = self.context.desk.preferences.value.geometry
        if not self.restoreGeometry(QByteArray.fromHex(geometry.encode())):
            room = self.screen().availableSize()
            self.resize(min(1240, room.width() - 40), min(900, room.height() - 60))
        self.context.desk.opened.subscribe(lambda: self.views.setCurrentWidget(self.reader))
        self.reader.setFocus()

    def _redraw(self) -> None:
        look = Look.of(self.context.desk.preferences.value, self.context.desk.categories.value)
        dress(look.theme)
        self.menus.redraw(look)
        self.reader.redraw(look)

    def _refresh(self) -> None:
        self.menus.refresh()
        self.status.refresh()
        tab = self.context.tab_in_front
        # Qt reads [*] in a title as its placeholder for a modified mark; doubled, it is text.
        self.setWindowTitle(
            f"{tab.decision.title.replace('[*]', '[*][*]')} – LexReader" if tab else "LexReader"
        )

    def _raise_alarm(self, words: str) -> None:
        self._leaving.stop()
        self.alarm.say("")
        self.alarm.say(words)
        announce(self, words)
