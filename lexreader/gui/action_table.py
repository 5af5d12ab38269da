"""Every action, with its menu and keys. It feeds the menus, the toolbar and the shortcut sheet."""

from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence

from lexreader.core.brief import SECTIONS
from lexreader.core.labels import Label, LabelOrPart, Part
from lexreader.gui.actions import Action, Menu
from lexreader.gui.brief import commands as brief
from lexreader.gui.commands import annotating, correcting, files, going, helping, storage, viewing
from lexreader.gui.commands import conditions as when
from lexreader.gui.dialogs.categories import CategorySheet
from lexreader.gui.dialogs.colours import ColourSheet
from lexreader.gui.dialogs.shortcut_sheet import show_shortcuts
from lexreader.gui.exporting import commands as exporting
from lexreader.gui.library import commands as library
from lexreader.gui.state.decision import Showing
from lexreader.gui.state.preferences import LINE_LENGTHS, SPACINGS, THEMES

Key = QKeySequence.StandardKey
_LABEL_KEYS = {
    Label.BACKGROUND: "B",
    Label.ANALYSIS: "A",
    Label.OUTCOME: "O",
    Label.HEADING: "H",
    Label.OTHER: "X",
}
_FINER_PARTS = [part for part in Part if len(part.label.parts) > 1]


def _preference(name: str, text: str, field: str, value: object, *keys: str, **more: Any) -> Action:
    """Sets one field of the preferences, and is ticked while the field has that value."""
    return Action(
        name,
        text,
        lambda c: c.desk.prefer(**{field: value}),
        keys,
        checked=lambda c: getattr(c.desk.preferences.value, field) == value,
        **more,
    )


def _toggle(name: str, text: str, field: str, *keys: str, **more: Any) -> Action:
    def is_on(context: Any) -> bool:
        return bool(getattr(context.desk.preferences.value, field))

    return Action(name, text, lambda c: c.desk.prefer(**{field: not is_on(c)}), keys, checked=is_on, **more)


def _choices(title: str, field: str, names: dict[Any, str], *more: Action) -> Menu:
    items = (_preference(f"{field}.{value}", name, field, value) for value, name in names.items())
    return Menu(title, (*items, *more), one_of=True)


def _showing(showing: Showing, text: str, key: str, short: str = "") -> Action:
    return Action(
        f"view.{showing}",
        text,
        partial(viewing.show, showing),
        (key,),
        when.paged,
        lambda c: when.readable(c) and c.decision.showing is showing,
        short=short,
    )


def _only(kind: LabelOrPart | None, text: str, *keys: str) -> Action:
    hidden = viewing.hidden_by(kind)
    return Action(
        f"only.{kind or 'all'}",
        text,
        viewing.show_only(kind),
        keys,
        when.labelled,
        lambda c: when.labelled(c) and c.decision.folding.hidden == hidden,
    )


def _labelling(prefix: str, kind: LabelOrPart, key: str = "") -> Action:
    run = partial(correcting.start_here if prefix == "start" else correcting.relabel, kind)
    text = f"Label as {kind.display_name}" if prefix == "label" else kind.display_name
    return Action(f"{prefix}.{kind}", text, run, (key,) if key else (), when.labelled)


def _highlighting(index: int) -> Action:
    run, appearance = partial(annotating.highlight, index), partial(annotating.appearance, index)
    return Action(
        f"highlight.as-{index + 1}", "", run, (str(index + 1),), when.editable, appearance=appearance
    )


# A table reads best at one action a line.
# fmt: off
_FILE = Menu("&File", (
    Action("file.open", "&Open…", files.choose_files, (Key.Open,), icon="open"),
    Action("file.paste", "Open from the Clip&board", files.paste, (Key.Paste,)),
    Menu("Open &Recent", listing=files.list_recent),
    Menu("Open a &Sample", listing=files.list_samples),
    Action("file.scans", "Lan&guage of Scans…", files.choose_scan_language),
    None,
    Action("library.add-files", "&Add Files to the Library…", library.add_files),
    Action("library.add-folder", "Add a Fo&lder to the Library…", library.add_folder),
    Action("library.details", "Edit &Details…", library.edit_details, ("Ctrl+I",), when.stored),
    None,
    Action("file.export", "&Export…", exporting.export, ("Ctrl+E",), when.labelled, icon="export"),
    Action("file.print", "Prin&t…", exporting.print_out, (Key.Print,), when.labelled),
    None,
    Action("storage.private", "&Private Mode", storage.toggle_private, ("Ctrl+Shift+P",),
           checked=lambda c: c.desk.private.value),
    Action("storage.forget", "&Forget This Decision…", storage.forget, (), when.stored),
    Action("storage.backup", "Back &Up Now", storage.back_up, (), when.storing),
    Action("storage.restore", "Restore a Bac&kup…", storage.restore, (), when.storing),
    None,
    Action("file.close", "&Close Decision", files.close, ("Ctrl+W", Key.Close), when.a_tab),
    Action("file.quit", "&Quit", lambda c: c.window.close(), ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
))

_EDIT = Menu("&Edit", (
    Action("edit.undo", "&Undo", correcting.undo, (Key.Undo,), when.undoable, icon="undo"),
    Action("edit.redo", "&Redo", correcting.redo, (Key.Redo, "Ctrl+Y"), when.redoable, icon="redo"),
    None,
    Action("edit.copy", "&Copy", annotating.copy, (Key.Copy,), when.readable),
    Action("edit.pinpoint", "Copy with &Pinpoint", annotating.copy_with_pinpoint, ("Ctrl+Shift+C",),
           when.readable, icon="quote"),
    Action("edit.select-all", "Select &All", annotating.select_all, (Key.SelectAll,), when.readable),
    None,
    Action("find.open", "&Find…", lambda c: c.tab.find_bar.open_search(), (Key.Find,), when.readable,
           icon="find"),
    Action("find.next", "Find &Next", partial(going.to_hit, 1), (Key.FindNext,), when.readable, icon="down"),
    Action("find.previous", "Find Pre&vious", partial(going.to_hit, -1), (Key.FindPrevious,), when.readable,
           icon="up"),
))

_VIEW = Menu("&View", (
    _preference("view.labels", "&Three Labels", "detailed", False, "Ctrl+1"),
    _preference("view.parts", "&Detailed Parts", "detailed", True, "Ctrl+2"),
    _toggle("view.bands-only", "&Bands Only", "bands_only", "Ctrl+B"),
    None,
    _showing(Showing.TEXT, "Te&xt", "T"),
    _showing(Showing.PAGES, "Original &Pages", "P", "Pages"),
    _showing(Showing.BOTH, "Side by S&ide", "Shift+P", "Both"),
    None,
    Menu("&Show", (
        _only(None, "Everything", "E"),
        _only(Label.BACKGROUND, "Only the Background"),
        _only(Label.ANALYSIS, "Only the Reasoning", "W"),
        _only(Label.OUTCOME, "Only the Outcome"),
        _only(Part.DISSENT, "Only Separate Opinions"),
    )),
    Action("fold.this", "&Fold or Unfold This Segment", viewing.fold_this, ("Z",), when.labelled),
    None,
    Action("view.sidebar", "Sid&ebar", viewing.toggle_sidebar, ("F9",), when.readable,
           lambda c: when.readable(c) and not c.tab.sidebar.isHidden(), icon="sidebar"),
    _toggle("view.card", "&Outcome Card", "outcome_card", "Shift+F9"),
    Action("view.full-screen", "F&ull Screen", viewing.toggle_full_screen, ("F11",),
           checked=lambda c: c.window.isFullScreen()),
    None,
    Action("view.zoom-in", "Zoom In", partial(viewing.zoom, 1), (Key.ZoomIn, "Ctrl+="), icon="zoom-in"),
    Action("view.zoom-out", "Zoom Out", partial(viewing.zoom, -1), (Key.ZoomOut,), icon="zoom-out"),
    Action("view.zoom-reset", "Actual Size", partial(viewing.zoom, 0), ("Ctrl+0",)),
    _choices("Fo&nt", "font", {"serif": "Serif", "sans": "Sans Serif"},
             Action("font.other", "Other…", viewing.choose_font,
                    checked=lambda c: c.desk.preferences.value.font not in ("serif", "sans"))),
    _choices("Line &Length", "line_length", LINE_LENGTHS),
    _choices("Line Sp&acing", "spacing", SPACINGS),
    _choices("The&me", "theme", THEMES),
    Action("view.colours", "&Colours…", lambda c: ColourSheet(c).open()),
))

_GO = Menu("&Go", (
    Action("go.back", "B&ack to Where I Was", lambda c: c.decision.go_back(), ("Alt+Left",),
           when.returnable),
    None,
    Action("go.ruling", "To the &Ruling", partial(going.to_ruling, 0), ("R",), when.ruled,
           short="Go to Ruling"),
    Action("go.next-ruling", "Next Ruling", partial(going.to_ruling, 1), ("Shift+R",), when.ruled,
           icon="right"),
    Action("go.previous-ruling", "Previous Ruling", partial(going.to_ruling, -1), (), when.ruled,
           icon="left"),
    None,
    Action("go.next-segment", "&Next Segment", partial(going.to_segment, 1), ("J",), when.labelled),
    Action("go.previous-segment", "&Previous Segment", partial(going.to_segment, -1), ("K",), when.labelled),
    Action("go.next-sentence", "Next &Sentence", partial(going.to_sentence, 1), ("S",), when.labelled),
    Action("go.previous-sentence", "Previous Sentence", partial(going.to_sentence, -1), ("Shift+S",),
           when.labelled),
    Action("go.next-doubt", "Next &Doubtful Stretch", partial(going.to_doubt, 1), ("D",), when.labelled),
    Action("go.previous-doubt", "Previous Doubtful Stretch", partial(going.to_doubt, -1), ("Shift+D",),
           when.labelled),
    Action("go.footnote", "Next &Footnote", going.to_footnote, ("F",), when.readable),
    Action("go.number", "Paragraph or Pa&ge…", going.to_number, ("G",), when.readable),
    None,
    Action("go.outline", "&Outline", partial(viewing.turn_sidebar, "outline"), ("Ctrl+Shift+O",),
           when.readable),
    Action("go.notes", "No&tes", partial(viewing.turn_sidebar, "notes"), ("Ctrl+Shift+N",), when.readable),
    Action("go.citations", "&Citations", partial(viewing.turn_sidebar, "citations"), ("Ctrl+Shift+I",),
           when.readable),
    Action("go.text", "Return to the Te&xt", viewing.return_to_text, ("Esc",), when.readable),
    None,
    Action("go.library", "&Library", library.turn_to_library, ("Ctrl+L",)),
    Action("go.training", "Tra&ining", going.to_training, ("Ctrl+T",)),
    Action("go.reader", "R&eader", lambda c: c.desk.opened.emit(), ("Ctrl+Shift+L",)),
    Action("go.next-tab", "Next Decision", partial(going.to_tab, 1), ("Ctrl+PgDown", Key.NextChild),
           when.a_tab),
    Action("go.previous-tab", "Previous Decision", partial(going.to_tab, -1),
           ("Ctrl+PgUp", Key.PreviousChild), when.a_tab),
))

_CORRECT = Menu("&Correct", (
    *(_labelling("label", label, key) for label, key in _LABEL_KEYS.items()),
    Menu("Label as &Part", [_labelling("part", part) for part in _FINER_PARTS]),
    Menu("&Starts Here", (
        *(_labelling("start", label, f"Shift+{key}") for label, key in _LABEL_KEYS.items()
          if label is not Label.HEADING),
        None,
        *(_labelling("start", part) for part in _FINER_PARTS),
    )),
    Action("label.clear", "&Return to the Model’s Label", correcting.clear, ("Backspace", "Del"),
           when.labelled),
    None,
    Action("decision.reviewed", "&Mark as Reviewed", correcting.toggle_reviewed, ("Ctrl+R",), when.labelled,
           lambda c: when.readable(c) and c.decision.reviewed, icon="reviewed", short="Reviewed"),
))

_NOTES = Menu("&Notes", (
    Menu("&Highlight As", (
        *map(_highlighting, range(annotating.KEYED_CATEGORIES)),
        None,
        Action("highlight.categories", "Categories…", lambda c: CategorySheet(c).open()),
    )),
    Action("note.edit", "Add or Edit &Note…", annotating.edit_note, ("N",), when.editable, icon="note"),
    Action("highlight.remove", "&Remove Highlight", annotating.remove_highlight, ("0",), when.on_a_highlight),
    None,
    Action("brief.show", "Case &Brief", brief.toggle, ("Ctrl+Shift+B",), when.labelled, brief.is_shown,
           icon="brief", short="Brief"),
    Action("brief.add", "&Add to Brief", partial(brief.add_selection, None), ("+",), when.labelled,
           icon="brief-add"),
    Menu("Add to Brief &Under", [
        Action(f"brief.add-{key}", title, partial(brief.add_selection, key), (), when.labelled)
        for key, title in SECTIONS.items()
    ]),
))

_HELP = Menu("&Help", (
    Action("help.shortcuts", "&Keyboard Shortcuts", lambda c: show_shortcuts(c, MENUS), ("F1", "?")),
    Action("help.model", "About the &Model", helping.about_the_model, (), lambda c: c.desk.model.value),
    Action("help.about", "&About LexReader", helping.about, role=QAction.MenuRole.AboutRole),
))
# fmt: on

MENUS: tuple[Menu, ...] = (_FILE, _EDIT, _VIEW, _GO, _CORRECT, _NOTES, _HELP)
