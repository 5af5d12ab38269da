"""The list of shortcuts, read off the action table."""

from collections.abc import Sequence
from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser

from lexreader.gui.actions import Menu, spoken
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import with_accessible_name
from lexreader.i18n import _


def shortcuts_of(context: Context, menu: Menu) -> list[tuple[str, str]]:
    found = []
    for parent, record in menu.walk():
        action = context.actions[record.name]
        if keys := action.isVisible() and action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            prefix = "" if parent is menu else f"{spoken(parent.title)}: "
            found.append((prefix + spoken(action.text()), keys))
    return found


def show_shortcuts(context: Context, table: Sequence[Menu]) -> None:
    columns: list[list[str]] = [[], [], []]
    for menu in table:
        lines = [f"<tr><td colspan=2><br><b>{escape(spoken(menu.title))}</b></td></tr>"]
        lines += [
            f"<tr><td>{escape(words)}</td><td align=right><code>{escape(keys)}</code></td></tr>"
            for words, keys in shortcuts_of(context, menu)
        ]
        min(columns, key=len).extend(lines)
    cells = (f"<td width=33%><table width=100% cellpadding=1>{''.join(c)}</table></td>" for c in columns)
    page = with_accessible_name(QTextBrowser(), _("Keyboard shortcuts"))
    page.setFrameShape(QTextBrowser.Shape.NoFrame)
    page.setHtml(f"<table width=100% cellspacing=18><tr>{''.join(cells)}</tr></table>")
    dialog = Dialog(context.window, _("Keyboard Shortcuts"), page)
    dialog.resize(min(1040, context.window.width()), min(720, context.window.height()))
    dialog.show()
