"""Commands that change how a decision looks and what of it shows."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFontComboBox

from lexreader.core.labels import LabelOrPart, Part, parts_of
from lexreader.gui.context import Context
from lexreader.gui.dialogs.questions import Sheet
from lexreader.gui.fittings import named
from lexreader.gui.look import Look
from lexreader.gui.state.decision import Showing
from lexreader.gui.state.folding import Folding
from lexreader.gui.state.preferences import ZOOMS
from lexreader.gui.state.spans import index_at


def zoom(step: int, context: Context) -> None:
    index = ZOOMS.index(context.desk.preferences.value.zoom) + step
    percent = ZOOMS[min(max(index, 0), len(ZOOMS) - 1)] if step else 100
    context.desk.prefer(zoom=percent)
    context.desk.tell(f"Zoom {percent}%")


def choose_font(context: Context) -> None:
    families = named(QFontComboBox(), "Font")
    families.setEditable(False)
    families.setCurrentFont(Look.of(context.desk.preferences.value).text_font())
    sheet = Sheet(context.window, "Font", families, accept="Use This Font")
    sheet.accepted.connect(lambda: context.desk.prefer(font=families.currentText()))
    sheet.open()


def show(showing: Showing, context: Context) -> None:
    """The next PDF opens the same way."""
    context.decision.show(showing)
    context.desk.prefer(showing=showing.value)


def toggle_sidebar(context: Context) -> None:
    _want_sidebar(context, context.tab.sidebar.isHidden())


def toggle_full_screen(context: Context) -> None:
    context.window.setWindowState(context.window.windowState() ^ Qt.WindowState.WindowFullScreen)


def show_only(kind: LabelOrPart | None) -> Callable[[Context], None]:
    return lambda context: context.decision.fold(Folding(hidden_by(kind)))


def hidden_by(kind: LabelOrPart | None) -> frozenset[Part]:
    return frozenset(Part).difference(parts_of(kind)) if kind else frozenset()


def fold_this(context: Context) -> None:
    decision, detailed = context.decision, context.desk.preferences.value.detailed
    assert decision.reading
    place, sections = decision.place, decision.reading.division(detailed).sections
    if fold := decision.fold_at(place):
        decision.fold(decision.folding.with_stretch(fold, folded=False))
    else:
        decision.fold(decision.folding.with_stretch(sections[index_at(sections, place)], folded=True))


def turn_sidebar(panel: str, context: Context) -> None:
    _want_sidebar(context, True)
    context.tab.sidebar.turn_to(panel)


def _want_sidebar(context: Context, wanted: bool) -> None:
    context.desk.prefer(sidebar=wanted)
    context.tab.make_room(keep_sidebar=wanted)


def return_to_text(context: Context) -> None:
    """Escape: out of a search or a panel, and failing that out of the selection."""
    if context.tab.find_bar.isVisible():
        context.tab.find_bar.close_search()
    elif context.tab.text.hasFocus() or context.tab.pages.hasFocus():
        context.decision.stop_pointing()
    context.tab.setFocus()
