"""The About box: LexReader's version, and the version and licence of all that it runs on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTreeWidget, QTreeWidgetItem

from lexreader import __version__
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.platform.licences import components, notice_of
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import column, plain_label, row, with_accessible_name
from lexreader.i18n import _
from lexreader.paths import user_home

_PURPOSE = _(
    "An offline reader that colour-codes court decisions. The labels are a model’s "
    "estimate: read the decision before you rely on it."
)


def show_about(context: Context) -> None:
    emblem = QLabel()
    emblem.setPixmap(icon("lexreader", size=64).pixmap(64))
    folder = plain_label(_("Your work is kept in {folder}").format(folder=user_home()), "muted", wrap=True)
    folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    words = column(
        plain_label(f"LexReader {__version__}", "title"),
        plain_label(_PURPOSE, wrap=True),
        folder,
    )
    heading = row(column(emblem, None), words, gap=16)
    heading.setStretch(1, 1)
    content = column(heading, 6, plain_label(_("Built on"), "strong"), gap=10)
    for credits in _credits():
        content.addWidget(credits, stretch=1)
    dialog = Dialog(context.window, _("About LexReader"), content)
    dialog.resize(min(720, context.window.width()), min(680, context.window.height()))
    dialog.open()


def _credits() -> tuple[QTreeWidget, QPlainTextEdit]:
    listed = components()
    table = with_accessible_name(QTreeWidget(), _("Third-party components"))
    table.setRootIsDecorated(False)
    table.setHeaderLabels([_("Component"), _("Version"), _("Licence")])
    table.addTopLevelItems(
        [QTreeWidgetItem([name, version, licence]) for name, version, licence, __ in listed]
    )
    table.setColumnWidth(0, 220)
    table.setColumnWidth(1, 170)
    notice = with_accessible_name(QPlainTextEdit(readOnly=True, tabChangesFocus=True), _("Licence text"))
    table.selectionModel().currentRowChanged.connect(
        lambda index, __: notice.setPlainText(notice_of(listed[index.row()]) if index.isValid() else "")
    )
    table.setCurrentIndex(table.model().index(0, 0))
    return table, notice
