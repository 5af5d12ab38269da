"""The main window: menus over a set of top-level views, of which the reader is the first."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QWidget

from lexreader.gui.actions import MenuBar
from lexreader.gui.commands.file import can_open, open_offered
from lexreader.gui.context import Context
from lexreader.gui.controllers.controllers import Controllers
from lexreader.gui.dialogs.base import confirm
from lexreader.gui.dialogs.writing import WritingDialog
from lexreader.gui.menus import MENUS
from lexreader.gui.platform.keyboard import LayoutFilter
from lexreader.gui.platform.main_thread import GarbageCollector, MainThreadDispatcher
from lexreader.gui.reader.banners import CorrectionToast, FileBanner
from lexreader.gui.reader.tour_bar import TourBar
from lexreader.gui.reader.view import ReaderView
from lexreader.gui.status_bar import StatusBar
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon
from lexreader.gui.theme.style import apply_theme, use_fusion
from lexreader.gui.views import LazyView, Views, build_library, build_training
from lexreader.gui.widgets.basic import Banner, announce, column, row
from lexreader.gui.widgets.fitting import is_short
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.gui.library.view import LibraryView
    from lexreader.gui.training.view import TrainingView


class MainWindow(QMainWindow):
    """The window: the menus, the three views and the status bar."""

    library: "LazyView[LibraryView]"
    training: "LazyView[TrainingView]"

    def __init__(self, controllers: Controllers) -> None:
        use_fusion()
        super().__init__()
        self._collector = GarbageCollector(self)
        self.context = Context(controllers, self, self)
        session = controllers.session
        controllers.storage.adopt_settings()
        appearance = Appearance.of(session.preferences.value)
        self.menus = MenuBar(self.context, MENUS)
        LayoutFilter(self, [keys for action in self.context.actions.values() for keys in action.shortcuts()])
        self.status = StatusBar(self.context)
        self.error_banner = Banner(alarm=True)
        self.reader = ReaderView(self.context, appearance)
        self.views = Views()
        self.views.add(_("Reader"), self.reader)
        self.library = LazyView(self.views, _("Library"), partial(build_library, self.context))
        self.training = LazyView(self.views, _("Training"), partial(build_training, self.context))
        self.file_banner = FileBanner(self.context)
        self.tour = TourBar(self.context)
        self.toast = CorrectionToast(self.context, self.reader)
        self._waits_for_saves = False
        self._may_discard = False  # work that only memory holds
        self._build_layout()

        self.reader.changed.connect(self._refresh)
        self.reader.scrolled.connect(self.status.follow_scroll)
        session.closed.subscribe(self._collector.be_thorough)
        controllers.sharing.arrived.subscribe(self.library.come_forward)
        session.error_shown.subscribe(self._show_error)
        session.preferences.changed.subscribe(self._redraw)
        session.categories.changed.subscribe(self._redraw)
        session.private.changed.subscribe(self._refresh)
        session.model.changed.subscribe(self._refresh)
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._redraw)
        if hasattr(hints, "accessibility"):
            hints.accessibility().contrastPreferenceChanged.connect(self._redraw)
        session.tabs_changed.subscribe(controllers.storage.reload)
        self._close_timer = QTimer(self, interval=50, singleShot=True)
        self._close_timer.timeout.connect(self.close)
        self._position_timer = QTimer(self, interval=1_000)
        self._position_timer.timeout.connect(controllers.storage.save_positions)
        self._position_timer.start()
        controllers.documents.may_reload = lambda: (
            not (QApplication.activeModalWidget() or QApplication.activePopupWidget())
        )
        self._file_timer = QTimer(self, interval=500)
        self._file_timer.timeout.connect(controllers.documents.watcher.check)
        self._file_timer.timeout.connect(controllers.documents.previews.check)
        self._file_timer.start()
        self._redraw()  # last, since under a style sheet Qt styles a widget anew each time it gets a parent
        dispatcher = MainThreadDispatcher(self, controllers.main_thread.deliver_one)
        controllers.main_thread.wake_with(dispatcher.wake.emit)

    def show_library(self) -> "LibraryView":
        return self.library.come_forward()

    def show_training(self) -> "TrainingView":
        return self.training.come_forward()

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
            self.context.controllers.storage.reload()
        super().changeEvent(event)

    def save_open_notes(self) -> None:
        """Save what is being typed in a note or a brief."""
        for dialog in self.findChildren(WritingDialog):
            dialog.save_unasked()

    def quit_unasked(self) -> None:
        """Close without a question, as at log-out, when there is nobody to answer."""
        self._may_discard = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._waits_for_saves:
            self.save_open_notes()
        # If a save or an export fails, the user must still be here to learn of it.
        controllers = self.context.controllers
        if controllers.edits.unsaved or controllers.exporting.unfinished or controllers.library.exports:
            event.ignore()
            self._waits_for_saves = True
            self._close_timer.start()
            return
        self._waits_for_saves = False
        if any(dialog.isVisible() and dialog.problem.text() for dialog in self.findChildren(WritingDialog)):
            event.ignore()  # the words could not be saved, and the dialog says why
            return
        if self.context.session.private_work and not self._may_discard:
            event.ignore()
            words = _("The notes, highlights and corrections that you made privately will be gone.")
            confirm(
                self,
                _("Quit and discard your private work?"),
                words,
                _("Quit and Discard"),
                self.quit_unasked,
            )
            return
        for dialog in self.findChildren(QFileDialog):
            dialog.reject()  # so that it leaves no folder in Qt's settings
        self.context.session.prefer(geometry=bytes(self.saveGeometry().toHex().data()).decode())
        self.hide()
        controllers.close()
        self._collector.stop()

    def _build_layout(self) -> None:
        self.setWindowIcon(icon("lexreader", size=64))
        self.setMenuBar(self.menus)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        middle, tabs = QWidget(), row(self.views.bar, self.reader.bar, margins=(4, 0, 8, 0), gap=18)
        tabs.setStretch(1, 1)
        middle.setLayout(column(self.error_banner, tabs, self.tour, self.file_banner, self.views, gap=0))
        self.setCentralWidget(middle)
        geometry = self.context.session.preferences.value.geometry
        if not self.restoreGeometry(QByteArray.fromHex(geometry.encode())):
            room = self.screen().availableSize()
            self.resize(min(1240, room.width() - 40), min(900, room.height() - 60))
            if is_short(self):
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.context.session.opened.subscribe(lambda: self.views.setCurrentWidget(self.reader))
        self.reader.setFocus()

    def _redraw(self) -> None:
        appearance = Appearance.of(
            self.context.session.preferences.value, self.context.session.categories.value
        )
        apply_theme(appearance.theme)
        self.menus.redraw(appearance)
        self.reader.redraw(appearance)
        self.tour.redraw(appearance)

    def _refresh(self) -> None:
        self.menus.refresh()
        self.status.refresh()
        self.file_banner.refresh()
        self.toast.refresh()
        self.tour.refresh()
        tab = self.context.tab_in_front
        # Qt reads [*] in a title as its placeholder for a modified mark; doubled, it is text.
        self.setWindowTitle(
            f"{tab.decision.title.replace('[*]', '[*][*]')} – LexReader" if tab else "LexReader"
        )

    def _show_error(self, words: str) -> None:
        self._close_timer.stop()
        self.error_banner.say("")
        self.error_banner.say(words)
        announce(self, words)
