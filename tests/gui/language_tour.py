"""Opens every view and dialog in one language, and prints each text that is cut off or was never translated.

    python -m tests.gui.language_tour pseudo|de|... [FOLDER FOR SCREENSHOTS]

A process has one language, so this is a program of its own.
"""

import os
import re
import sys
import tempfile
import time
from gettext import NullTranslations
from html import unescape
from pathlib import Path

from PySide6.QtCore import QEvent, QRect, QSize, QTranslator
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QDialog,
    QFontComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from lexreader import __version__, i18n
from lexreader.core.document import Span

PSEUDO = "pseudo"
SCREEN = 910, 432  # 1366 x 768 at 150%, less the taskbar and the title bar
_ACCENTED = str.maketrans("aceinorsuyzACEINORSUZ", "áčéíñöřšůýžÁČÉÍÑÖŘŠŮŽ")
_LEFT_ALONE = re.compile(r"(\{[^}]*\}|&\w|</?\w[^>]*>)")
# What would end the tour, or leave the window.
_SKIPPED = {"file.quit", "file.close", "file.paste", "view.full-screen"}
_NAMES = f"LexReader {__version__} · OCR · PDF · Word · Markdown · CSV · JSON Lines · CSL-JSON · RIS"
_NAMES += " · Akoma Ntoso · spaCy · UDPipe · default · My courts · OSCOLA · Bluebook · McGill · AGLC"
_GUIDE = Path(__file__).parents[2] / "docs" / "guide"  # in English, whatever the language
_SPLIT = """Fictional Ferries v Nobody

JUSTICE VALE delivered the opinion of the Court.

The ferry left late. We hold that the notice was hidden. The judgment is reversed.

JUSTICE PELL, dissenting.

The ticket was plain. I respectfully dissent.
"""


def pseudo(message):
    """A third longer, as German is, accented, and in brackets that show where it begins and ends."""
    pieces = _LEFT_ALONE.split(message)
    pieces[::2] = [piece.translate(_ACCENTED) for piece in pieces[::2]]
    padding = "".join(" " if n % 8 == 7 else "ě" for n in range(len("".join(pieces[::2])) // 3 - 1))
    return f"⟦{''.join(pieces)}{padding}⟧"


class PseudoCatalogue(NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def ngettext(self, singular, plural, count):
        return pseudo(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return pseudo(message)


class QtsButtons(QTranslator):
    def translate(self, context, message, *_more):
        return pseudo(message) if context == "QPlatformTheme" else None


def texts_of(widget):
    yield from (widget.toolTip(), widget.accessibleName(), widget.windowTitle())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    if hasattr(widget, "placeholderText"):
        yield widget.placeholderText()
    if isinstance(widget, QComboBox) and not isinstance(widget, QFontComboBox):
        yield from map(widget.itemText, range(widget.count()))
    if isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    if isinstance(widget, QHeaderView):
        yield from (widget.model().headerData(n, widget.orientation()) for n in range(widget.count()))
    if isinstance(widget, QMenu):
        yield from (action.text() for action in widget.actions() if action.isVisible())
    for entry in widget.entries if type(widget).__name__ in ("EntryList", "OutlinePanel") else ():
        yield from (entry.title, entry.aside, *entry.details)


def untranslated(text, data):
    """The pieces outside the brackets that are not the user's data or a name."""
    text = unescape(re.sub(r"</?\w[^>]*>", "", text)).replace("&", "")
    text = re.sub(r"\((\.\w+)+\)", "", text)  # a file's extension
    while (shorter := re.sub(r"⟦[^⟦⟧]*(⟧|$)", "·", text)) != text:
        text = shorter
    pieces = (" ".join(piece.split()).strip(".,") for piece in re.split(r"[·:()“”…\n–]", text))
    return [piece for piece in pieces if re.search(r"[A-Za-z]{2}", piece) and piece.lower() not in data]


def cut_off(widget):
    """The widget's text, if it lacks room. A label that ends in an ellipsis by design does not count."""
    if isinstance(widget, QLabel) and type(widget).__name__ != "ElidedLabel":
        if widget.wordWrap():
            lacking = widget.heightForWidth(widget.width()) - widget.height()
        else:
            lacking = widget.sizeHint().width() - widget.width()
        return widget.text() if lacking > 1 or _is_clipped(widget) else ""
    if isinstance(widget, QAbstractButton) and not isinstance(widget.parentWidget(), QLineEdit):  # an icon
        return widget.text() if widget.sizeHint().width() > widget.width() + 1 or _is_clipped(widget) else ""
    if isinstance(widget, QTabBar) and widget.objectName() != "decisions":
        return widget.tabText(0) if widget.sizeHint().width() > widget.width() + 1 else ""
    if isinstance(widget, QComboBox):
        return _if_wider(widget, widget.currentText(), 30)
    if isinstance(widget, QLineEdit):
        return _if_wider(widget, widget.placeholderText(), 12)
    return ""


def _if_wider(widget, text, frame):
    return text if widget.fontMetrics().horizontalAdvance(text) > widget.width() - frame else ""


def _is_clipped(widget):
    outer = widget
    while not outer.isWindow() and not isinstance(outer.parentWidget(), QAbstractScrollArea):
        outer = outer.parentWidget()
        place = QRect(widget.mapTo(outer, widget.rect().topLeft()), widget.size())
        if isinstance(outer.parentWidget(), QAbstractScrollArea):
            break
        if not outer.rect().contains(place.adjusted(1, 1, -1, -1)):
            return True
    return False


class Tour:
    def __init__(self, folder, is_pseudo, pictures):
        from lexreader.gui.dialogs import base
        from tests.gui.conftest import ParserInProcess
        from tests.gui.user import User

        self.user, self.is_pseudo, self.pictures = User(self, folder, ParserInProcess()), is_pseudo, pictures
        self.faults, self.dialogs, self._seen = {}, set(), set()
        base.room_for = lambda window: QSize(*SCREEN)
        self.user.window.resize(*SCREEN)

    def waitUntil(self, condition, timeout):
        """All that `User` needs of qtbot."""
        end = time.monotonic() + timeout / 1000
        while not condition():
            assert time.monotonic() < end
            QTest.qWait(5)

    def walk(self):
        from lexreader.gui.samples import SAMPLES

        user = self.user
        self.look("welcome")
        user.open_file(SAMPLES[0].path)
        user.open(b"\x00\x01", "broken.pdf")
        self.look("failure")
        for name, action in user.context.actions.items():
            user.session.opened.emit()
            user.session.turn_to(user.session.decisions[0])
            user.settle()
            if name in _SKIPPED or not action.isEnabled():
                continue
            middle = len(user.decision.text) // 2
            user.decision.jump(Span(middle, middle))
            user.choose(name)
            self.look(name)
            if name.startswith(("only.", "fold.")):
                user.choose("only.all")
            elif name.startswith("sides.") and user.session.sides:
                user.choose("sides.two")
        self._visit_opinions()
        self._visit_library()
        for menu in user.window.menus.findChildren(QMenu):
            menu.aboutToShow.emit()
            self._inspect(menu, "menus")
        user.leave()

    def _visit_opinions(self):
        user = self.user
        user.open(_SPLIT)
        user.context.tab.show_sidebar(True, "outline")
        user.decision.jump(user.span_of("I respectfully dissent"))
        user.choose("opinion.change")
        self.look("opinions")

    def _visit_library(self):
        view = self.user.context.views.show_library()
        self.look("library")
        for button in view.findChildren(QAbstractButton):
            if isValid(button) and button.isVisible() and not (hasattr(button, "menu") and button.menu()):
                button.click()
                self.look("library-buttons")

    def look(self, place):
        self.user.settle()
        dialogs = [one for one in self.user.window.findChildren(QDialog) if one.isVisible()]
        for window in (self.user.window, *dialogs):
            if not type(window).__module__.startswith("lexreader"):  # Qt's own
                continue
            if window.width() > SCREEN[0] or window.height() > SCREEN[1]:
                self.faults.setdefault(f"larger than the screen: {window.windowTitle()}", place)
            for widget in (window, *window.findChildren(QWidget)):
                if widget.isVisible() and widget.window() is window:
                    self._inspect(widget, place)
            if self.pictures:
                window.grab().save(f"{self.pictures}/{place}{'-dialog' * (window in dialogs)}.png")
        for dialog in dialogs:
            self.dialogs.add(dialog.windowTitle())
            dialog.reject()
        self.user.return_to_window()

    def _inspect(self, widget, place):
        if widget.isVisible() and (text := cut_off(widget)):
            self.faults.setdefault(f"cut off: {text}", place)
        texts = {text for text in texts_of(widget) if isinstance(text, str) and text} - self._seen
        self._seen |= texts
        for text in texts if self.is_pseudo else ():
            if untranslated(text, _NAMES.lower()) and untranslated(text, self._data()):
                self.faults.setdefault(f"not translated: {text}", place)

    def _data(self):
        from lexreader.gui.samples import SAMPLES

        decisions, keys = self.user.session.decisions, QKeySequence.SequenceFormat.NativeText
        data = [
            _NAMES,
            *i18n.LANGUAGES.values(),
            *(page.read_text("utf-8").split("\n")[0] for page in _GUIDE.glob("*.md")),
            *(str(field) for sample in SAMPLES for field in sample),
            *(f"{one.title} · {one.path} · {one.text}" for one in decisions),
            *(str(field) for one in decisions if one.stored for field in one.stored.details),
            *(action.shortcut().toString(keys) for action in self.user.context.actions.values()),
        ]
        return " ".join(" · ".join(data).lower().split())


def main(language, pictures=None):
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"LANGUAGE": language, "LEXREADER_HOME": f"{folder}/home", "XDG_CONFIG_HOME": folder}
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        if language == PSEUDO:
            i18n._catalogue = PseudoCatalogue
        from lexreader.gui.platform.qt_application import the_application

        application = the_application()
        buttons = QtsButtons()
        if language == PSEUDO:
            application.installTranslator(buttons)
        tour = Tour(Path(folder), language == PSEUDO, pictures)
        tour.walk()
        # Qt must let go of what Python owns before Python shuts down.
        application.removeTranslator(buttons)
        application.clipboard().clear()
        tour.user.window.deleteLater()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for fault, place in tour.faults.items():
        print(f"{place}: {fault}")
    print(f"{len(tour.dialogs)} dialogs")
    return int(bool(tour.faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
