"""The Help menu's dialogs."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextBrowser

from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.i18n import _


class _ModelCard(QTextBrowser):
    """People pass models around, so a card may not follow links or load files."""

    def __init__(self, markdown: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(_("Model card"))
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        features = QTextDocument.MarkdownFeature
        self.document().setDocumentMargin(18)
        self.document().setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)

    def loadResource(self, type: int, name: QUrl | str) -> bytes:
        return b""


def show_guide(context: Context) -> None:
    from lexreader.gui.dialogs.guide import GuideDialog

    shown = (dialog for dialog in context.window.findChildren(GuideDialog) if dialog.isVisible())
    dialog = next(shown, None) or GuideDialog(context.window)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def about_the_model(context: Context) -> None:
    model = context.session.model.value
    assert model
    dialog = Dialog(
        context.window, _("About the Model"), _ModelCard(model.card or _("This model has no card."))
    )
    dialog.resize(min(820, context.window.width()), min(680, context.window.height()))
    dialog.open()


def about(context: Context) -> None:
    from lexreader.gui.dialogs.about import show_about

    show_about(context)
