"""Shortcuts on layouts whose keys type no Latin letter, or no digit without Shift.

Qt matches a shortcut by the character that a key types. Here such a key counts as the one in its place on an
American keyboard, while a text field still gets the character that was typed.
"""

import sys
from collections.abc import Collection

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication

_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}  # by the first key's scan code
_BY_SCAN_CODE = {code: key for first, keys in _ROWS.items() for code, key in enumerate(keys, first)}
_BY_MAC_KEY_CODE = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))
_X11_OFFSET = 8  # Wayland's too
_LAST_LATIN = 0x24F
_MODIFIER = Qt.KeyboardModifier
_THIRD_LEVEL = _MODIFIER.ControlModifier | _MODIFIER.AltModifier  # AltGr, as Windows reports it


class LayoutFilter(QObject):
    """Gives such keys their American meaning, in whichever window has the focus."""

    def __init__(self, parent: QObject, shortcuts: Collection[QKeySequence]) -> None:
        super().__init__(parent)
        self._shortcuts = shortcuts
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            # A filter on the application would run Python for every event of every object.
            application.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (key := self._meant_by(event)):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # or Qt would run the shortcut of the character
            return True
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        if target:
            meant = QKeyEvent(event.type(), key, event.modifiers(), event.text(), event.isAutoRepeat())
            QApplication.sendEvent(target, meant)
        return bool(target)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _meant_by(self, event: QKeyEvent) -> Qt.Key | None:
        american, modifiers = _american_key(event), event.modifiers()
        if not american or ord(american) == event.key() or modifiers & _THIRD_LEVEL == _THIRD_LEVEL:
            return None
        key = Qt.Key(ord(american))
        if american.isdigit():  # only where that is a shortcut: AZERTY's Ctrl+- is on the 6
            return key if QKeySequence(QKeyCombination(modifiers, key)) in self._shortcuts else None
        if american == "Q" and event.key() == Qt.Key.Key_Semicolon:  # Greek has its question mark there
            return key
        return key if _LAST_LATIN < event.key() <= sys.maxunicode else None


def _american_key(event: QKeyEvent) -> str:
    if not event.spontaneous() or not event.nativeScanCode():
        return ""
    if sys.platform == "darwin":
        return _BY_MAC_KEY_CODE.get(event.nativeVirtualKey(), "").strip()
    return _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else _X11_OFFSET), "")
