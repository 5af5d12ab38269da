"""Commands that change how a decision looks and what of it shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFontComboBox

from lexreader.core.labels import LabelOrPart
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.state.decision import ViewMode
from lexreader.gui.state.folding import Folding
from lexreader.gui.state.offsets import index_at
from lexreader.gui.state.preferences import ZOOMS
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import with_accessible_name
from lexreader.i18n import _


def zoom(step: int, context: Context) -> None:
    index = ZOOMS.index(context.session.preferences.value.zoom) + step
    percent = ZOOMS[min(max(index, 0), len(ZOOMS) - 1)] if step else 100
    context.session.prefer(zoom=percent)
    context.session.show_status(_("Zoom {percent}%").format(percent=percent))


def choose_font(context: Context) -> None:
    families = with_accessible_name(QFontComboBox(), _("Font"))
    families.setEditable(False)
    families.setCurrentFont(Appearance.of(context.session.preferences.value).text_font())
    dialog = Dialog(context.window, _("Font"), families, accept=_("Use This Font"))
    dialog.accepted.connect(lambda: context.session.prefer(font=families.currentText()))
    dialog.open()


def show(view_mode: ViewMode, context: Context) -> None:
    """The next PDF opens the same way."""
    context.decision.show(view_mode)
    context.session.prefer(showing=view_mode.value)


def toggle_sidebar(context: Context) -> None:
    context.tab.show_sidebar(not context.tab.sidebar_shown)


def toggle_full_screen(context: Context) -> None:
    context.window.setWindowState(context.window.windowState() ^ Qt.WindowState.WindowFullScreen)


def show_only(kind: LabelOrPart | None, context: Context) -> None:
    context.decision.fold(Folding.only(kind))


def fold_this(context: Context) -> None:
    decision, detailed = context.decision, context.session.preferences.value.detailed
    assert decision.view_model
    place, sections = decision.place, decision.view_model.level(detailed).sections
    if fold := decision.fold_at(place):
        decision.fold(decision.folding.with_stretch(fold, folded=False))
    else:
        decision.fold(decision.folding.with_stretch(sections[index_at(sections, place)], folded=True))


def turn_sidebar(panel: str, context: Context) -> None:
    context.tab.show_sidebar(True, panel)
