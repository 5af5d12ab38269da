"""A footnote, shown at its marker."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QTextEdit

from lexreader.gui.widgets.basic import row, with_accessible_name
from lexreader.i18n import _

_WIDTH = 460


class FootnotePopup(QFrame):
    """A popup with a footnote's text. Escape or a click elsewhere closes it."""

    def __init__(self, view: QTextEdit, note: str, below: QPoint) -> None:
        super().__init__(view)
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("footnote")
        self.words = with_accessible_name(QTextEdit(readOnly=True), _("Footnote"))
        self.words.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayout(row(self.words))
        font = view.document().defaultFont()
        font.setPixelSize(round(font.pixelSize() * 0.9))
        self.words.document().setDefaultFont(font)
        self.words.document().setDocumentMargin(12)
        self.words.setPlainText(note)
        measured = self.words.document().clone(self)
        measured.setTextWidth(_WIDTH - 4)
        height = min(round(measured.size().height()) + 6, 340)
        screen = view.screen().availableGeometry()
        x = max(min(below.x() - 40, screen.right() - _WIDTH), screen.left())
        y = below.y() + 4 if below.y() + height < screen.bottom() else below.y() - height - 28
        self.setGeometry(x, y, _WIDTH, height)
        self.show()
        self.words.setFocus()
