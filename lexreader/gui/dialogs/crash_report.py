"""What the user sees of a bug."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QWidget

from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label, with_accessible_name
from lexreader.i18n import _


@contextmanager
def reporting_crashes(context: Context) -> Iterator[None]:
    """Takes the place of Python's own reports, which would print the error's message."""
    logged: set[str] = set()

    def report(error: BaseException | None, shown: bool = True) -> None:
        from lexreader.app.fault_log import account_of, log_fault

        if error is None or isinstance(error, SystemExit):
            return
        account = account_of(error)
        if account not in logged and not context.session.private.value:
            logged.add(account)
            log_fault(account)
        if shown:  # posted, because the bug may strike in mid-paint or on another thread
            context.controllers.main_thread.post(lambda: _show(context.window, account))

    hooks = sys.excepthook, threading.excepthook, sys.unraisablehook
    sys.excepthook = lambda kind, error, trace: report(error)
    threading.excepthook = lambda failure: report(failure.exc_value)
    sys.unraisablehook = lambda failure: report(
        failure.exc_value, shown=False
    )  # no step of the user's failed
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook, sys.unraisablehook = hooks


def _show(window: QWidget, account: str) -> None:
    """A bug that strikes on every repaint opens only one dialog, and it leaves the window usable."""
    if window.findChild(Dialog, "crash-report") or not window.isVisible():
        return
    details = with_accessible_name(QPlainTextEdit(readOnly=True), _("Details"))
    details.setPlainText(account)
    details.hide()
    words = _(
        "That last step did not finish. Your files are untouched, and everything shown as saved is safe."
    )
    dialog = Dialog(
        window,
        "LexReader",
        plain_label(_("Something went wrong"), "strong"),
        plain_label(words, wrap=True),
        details,
    )
    dialog.setObjectName("crash-report")
    more = dialog.buttons.addButton(_("Details"), QDialogButtonBox.ButtonRole.HelpRole)
    more.clicked.connect(details.show)
    dialog.setModal(QApplication.activeModalWidget() is not None)  # or that dialog would block this one
    dialog.show()
