"""Every action, with its menu and keys. It feeds the menus, the toolbar and the list of shortcuts."""

from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence

from lexreader.core.brief import SECTIONS
from lexreader.core.labels import Label, LabelOrPart, Part
from lexreader.core.voice import Voice
from lexreader.gui.actions import Action, Menu
from lexreader.gui.commands import (
    annotate,
    brief,
    edit,
    export,
    file,
    help,
    library,
    links,
    navigate,
    opinions,
    share,
    sides,
    storage,
    view,
)
from lexreader.gui.commands import conditions as when
from lexreader.gui.context import Context
from lexreader.gui.dialogs.categories import CategoryDialog
from lexreader.gui.dialogs.colours import ColourDialog
from lexreader.gui.dialogs.shortcuts import show_shortcuts
from lexreader.gui.state.decision import ViewMode
from lexreader.gui.state.folding import Folding
from lexreader.gui.state.preferences import LINE_LENGTHS, SPACINGS, THEMES
from lexreader.i18n import _

Key = QKeySequence.StandardKey
_LABEL_KEYS = {
    Label.BACKGROUND: "B",
    Label.ANALYSIS: "A",
    Label.OUTCOME: "O",
    Label.HEADING: "H",
    Label.OTHER: "X",
}
_VOICES = {
    Voice.COURT: ("The &Court’s Own", "C"),
    Voice.PARTY: ("A Part&y’s", "Y"),
    Voice.LOWER_COURT: ("The &Lower Court’s", "L"),
    Voice.AUTHORITY: ("A &Quoted Authority’s", "Q"),
}
_FINER_PARTS = [part for part in Part if len(part.label.parts) > 1]


def _preference(name: str, text: str, field: str, value: object, *keys: str, **more: Any) -> Action:
    """Sets one field of the preferences, and is ticked while the field has that value."""
    return Action(
        name,
        text,
        lambda c: c.session.prefer(**{field: value}),
        keys,
        checked=lambda c: getattr(c.session.preferences.value, field) == value,
        **more,
    )


def _toggle(name: str, text: str, field: str, *keys: str, **more: Any) -> Action:
    def is_on(context: Any) -> bool:
        return bool(getattr(context.session.preferences.value, field))

    return Action(
        name, text, lambda c: c.session.prefer(**{field: not is_on(c)}), keys, checked=is_on, **more
    )


def _choices(title: str, field: str, names: dict[Any, str], *more: Action) -> Menu:
    items = (_preference(f"{field}.{value}", name, field, value) for value, name in names.items())
    return Menu(title, (*items, *more), one_of=True)


def _citation_styles(context: Context) -> list[Action]:
    from lexreader.text.citing.styles import style_names

    names = {"": "From the Decision"} | style_names()
    return [_preference("", name, "citation_style", key) for key, name in names.items()]


def _view_mode(view_mode: ViewMode, text: str, key: str, short: str = "") -> Action:
    return Action(
        f"view.{view_mode}",
        text,
        partial(view.show, view_mode),
        (key,),
        when.paged,
        lambda c: when.readable(c) and c.decision.view_mode is view_mode,
        short=short,
    )


def _only(kind: LabelOrPart | None, text: str, *keys: str) -> Action:
    folding = Folding.only(kind)
    return Action(
        f"only.{kind or 'all'}",
        text,
        partial(view.show_only, kind),
        keys,
        when.labelled,
        lambda c: (
            when.labelled(c)
            and c.decision.folding.hidden == folding.hidden
            and not (opinions.is_read_alone(c) or brief.is_skimmed(c))
        ),
    )


def _labelling(prefix: str, kind: LabelOrPart, key: str = "") -> Action:
    run = partial(edit.start_here if prefix == "start" else edit.relabel, kind)
    text = f"Label as {kind.display_name}" if prefix == "label" else kind.display_name
    return Action(f"{prefix}.{kind}", text, run, (key,) if key else (), when.labelled)


def _highlighting(index: int) -> Action:
    run, caption_of = partial(annotate.highlight, index), partial(annotate.highlight_caption, index)
    return Action(
        f"highlight.as-{index + 1}", "", run, (str(index + 1),), when.editable, caption_of=caption_of
    )


# A table reads best at one action a line.
# fmt: off
_FILE = Menu("&File", (
    Action("file.open", "&Open…", file.choose_files, (Key.Open,), icon="open"),
    Action("file.open-privately", "Open Pri&vately…", file.choose_files_privately, (), when.storing),
    Action("file.paste", "Open from the Clip&board", file.paste, (Key.Paste,)),
    Menu("Open &Recent", listing=file.list_recent),
    Menu("Open a &Sample", listing=file.list_samples),
    Action("file.scans", "Lan&guage of Scans…", file.choose_scan_language),
    None,
    Action("library.add-files", "&Add Files to the Library…", library.add_files),
    Action("library.add-folder", "Add a Fo&lder to the Library…", library.add_folder),
    Action("library.details", "Edit &Details…", library.edit_details, ("Ctrl+I",), when.stored),
    None,
    Action("file.export", "&Export…", export.export, ("Ctrl+E",), when.labelled, icon="export"),
    Action("file.print", "Prin&t…", export.print_out, (Key.Print,), when.labelled),
    Action("file.share", _("S&hare…"), share.share, (), when.stored),
    Action("file.import", _("&Import My Own Work…"), share.import_own_work),
    None,
    Action("storage.private", "&Private Mode", storage.toggle_private, ("Ctrl+Shift+P",),
           checked=lambda c: c.session.private.value),
    Action("storage.forget", "&Forget This Decision…", storage.forget, (), when.stored),
    Action("storage.backup", "Back &Up Now", storage.back_up, (), when.storing),
    Action("storage.restore", "Restore a Bac&kup…", storage.restore, (), when.storing),
    None,
    Action("file.close", "&Close Decision", file.close, ("Ctrl+W", Key.Close), when.a_tab),
    Action("file.quit", "&Quit", lambda c: c.window.close(), ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
))

_EDIT = Menu("&Edit", (
    Action("edit.undo", "&Undo", edit.undo, (Key.Undo,), when.undoable, icon="undo"),
    Action("edit.redo", "&Redo", edit.redo, (Key.Redo, "Ctrl+Y"), when.redoable, icon="redo"),
    None,
    Action("edit.copy", "&Copy", annotate.copy, (Key.Copy,), when.readable),
    Action("edit.pinpoint", "Copy with C&itation", annotate.copy_with_citation, ("Ctrl+Shift+C",),
           when.labelled, icon="quote"),
    Action("edit.citation", "Copy the &Decision’s Citation", annotate.copy_citation, (), when.labelled),
    Menu("Citation &Style", listing=_citation_styles),
    Action("edit.select-all", "Select &All", annotate.select_all, (Key.SelectAll,), when.readable),
    None,
    Action("find.open", "&Find…", lambda c: c.tab.open_find(), (Key.Find,), when.readable,
           icon="find"),
    Action("find.next", "Find &Next", partial(navigate.to_hit, 1), (Key.FindNext,), when.readable,
           icon="down"),
    Action("find.previous", "Find Pre&vious", partial(navigate.to_hit, -1), (Key.FindPrevious,),
           when.readable, icon="up"),
    Action("library.similar", _("&More Like This"), library.more_like_this, (), when.stored),
))

_VIEW = Menu("&View", (
    _preference("view.labels", "&Three Labels", "detailed", False, "Ctrl+1"),
    _preference("view.parts", "&Detailed Parts", "detailed", True, "Ctrl+2"),
    _toggle("view.bands-only", "&Bands Only", "bands_only", "Ctrl+B"),
    _toggle("view.voices", "Mark &Whose Words", "voices", "V"),
    None,
    _view_mode(ViewMode.TEXT, "Te&xt", "T"),
    _view_mode(ViewMode.PAGES, "Original &Pages", "P", "Pages"),
    _view_mode(ViewMode.BOTH, "Side by S&ide", "Shift+P", "Both"),
    None,
    Menu("&Show", (
        _only(None, "Everything", "E"),
        Action("only.key-sentences", "Only Key Sentences", brief.toggle_skim, ("Shift+E",), when.labelled,
               brief.is_skimmed),
        _only(Label.BACKGROUND, "Only the Background"),
        _only(Label.ANALYSIS, "Only the Reasoning", "W"),
        _only(Label.OUTCOME, "Only the Outcome"),
        _only(Part.DISSENT, "Only Separate Opinions"),
        Action("opinion.alone", "Only This Opinion", opinions.toggle_alone, ("Shift+W",), when.has_opinions,
               opinions.is_read_alone, short="Read Alone"),
    )),
    Action("fold.this", "&Fold or Unfold This Segment", view.fold_this, ("Z",), when.labelled),
    None,
    Menu(_("Compa&re"), (
        Action("sides.two", _("&Two Decisions Side by Side"), sides.toggle, ("Ctrl+D",), sides.has_two,
               sides.is_split),
        Action("sides.same", _("Two &Places in This Decision"), sides.show_twice, ("Ctrl+Shift+D",),
               sides.can_show_twice),
        Action("sides.other", _("Go to the &Other Side"), sides.to_other_side, ("F6",), sides.is_split),
    )),
    Action("view.sidebar", "Sid&ebar", view.toggle_sidebar, ("F9",), when.readable,
           lambda c: when.readable(c) and c.tab.sidebar_shown, icon="sidebar"),
    _toggle("view.card", "&Outcome Card", "outcome_card", "Shift+F9"),
    Action("view.full-screen", "F&ull Screen", view.toggle_full_screen, ("F11",),
           checked=lambda c: c.window.isFullScreen()),
    None,
    Action("view.zoom-in", "Zoom In", partial(view.zoom, 1), (Key.ZoomIn, "Ctrl+="), icon="zoom-in"),
    Action("view.zoom-out", "Zoom Out", partial(view.zoom, -1), (Key.ZoomOut,), icon="zoom-out"),
    Action("view.zoom-reset", "Actual Size", partial(view.zoom, 0), ("Ctrl+0",)),
    _choices("Fo&nt", "font", {"serif": "Serif", "sans": "Sans Serif"},
             Action("font.other", "Other…", view.choose_font,
                    checked=lambda c: c.session.preferences.value.font not in ("serif", "sans"))),
    _choices("Line &Length", "line_length", LINE_LENGTHS),
    _choices("Line Sp&acing", "spacing", SPACINGS),
    _choices("The&me", "theme", THEMES),
    Action("view.colours", "&Colours…", lambda c: ColourDialog(c).open()),
))

_GO = Menu("&Go", (
    Action("go.back", "B&ack to Where I Was", links.go_back, ("Alt+Left",),
           links.can_go_back),
    Action("link.open", _("Open the Cited Case"), partial(links.follow_at_caret, False), ("Shift+G",),
           links.link_at_caret),
    Action("link.beside", _("Open the Cited Case Beside"), partial(links.follow_at_caret, True),
           (), links.link_at_caret),
    None,
    Action("go.ruling", "To the &Ruling", partial(navigate.to_ruling, 0), ("R",), when.ruled,
           short="Go to Ruling"),
    Action("go.next-ruling", "Next Ruling", partial(navigate.to_ruling, 1), ("Shift+R",), when.ruled,
           icon="right"),
    Action("go.previous-ruling", "Previous Ruling", partial(navigate.to_ruling, -1), (), when.ruled,
           icon="left"),
    None,
    Action("go.next-segment", "&Next Segment", partial(navigate.to_segment, 1), ("J",), when.labelled),
    Action("go.previous-segment", "&Previous Segment", partial(navigate.to_segment, -1), ("K",),
           when.labelled),
    Action("go.next-opinion", "Next Opinion", partial(opinions.to_next, 1), ("Shift+J",), when.has_opinions),
    Action("go.previous-opinion", "Previous Opinion", partial(opinions.to_next, -1), ("Shift+K",),
           when.has_opinions),
    Action("go.next-sentence", "Next &Sentence", partial(navigate.to_sentence, 1), ("S",), when.labelled),
    Action("go.previous-sentence", "Previous Sentence", partial(navigate.to_sentence, -1), ("Shift+S",),
           when.labelled),
    Action("go.next-doubt", "Next &Doubtful Stretch", partial(navigate.to_doubt, 1), ("D",), when.labelled),
    Action("go.previous-doubt", "Previous Doubtful Stretch", partial(navigate.to_doubt, -1), ("Shift+D",),
           when.labelled),
    Action("go.footnote", "Next &Footnote", navigate.to_footnote, ("F",), when.readable),
    Action("go.number", "Paragraph or Pa&ge…", navigate.to_number, ("G",), when.readable),
    None,
    Action("go.outline", "&Outline", partial(view.turn_sidebar, "outline"), ("Ctrl+Shift+O",),
           when.readable),
    Action("go.notes", "No&tes", partial(view.turn_sidebar, "notes"), ("Ctrl+Shift+N",), when.readable),
    Action("go.citations", "&Citations", partial(view.turn_sidebar, "citations"), ("Ctrl+Shift+I",),
           when.readable),
    Action("go.text", "Return to the Te&xt", lambda c: c.tab.return_to_text(), ("Esc",), when.readable),
    None,
    Action("go.library", "&Library", library.turn_to_library, ("Ctrl+L",)),
    Action("library.authorities", _("Leading Authorities…"), links.show_leading),
    Action("go.training", "Tra&ining", navigate.to_training, ("Ctrl+T",)),
    Action("go.reader", "R&eader", lambda c: c.session.opened.emit(), ("Ctrl+Shift+L",)),
    Action("go.next-tab", "Next Decision", partial(navigate.to_tab, 1), ("Ctrl+PgDown", Key.NextChild),
           when.a_tab),
    Action("go.previous-tab", "Previous Decision", partial(navigate.to_tab, -1),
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
    None,
    Menu("&Whose Words", [
        Action(f"voice.{voice}", text, partial(edit.set_voice, voice), (key,), when.labelled)
        for voice, (text, key) in _VOICES.items()
    ]),
    Action("opinion.start", "An &Opinion Starts Here…", opinions.start_here, ("I",), when.labelled),
    Action("opinion.change", "&Change This Opinion…", opinions.change, ("Shift+I",), when.has_opinions,
           short="Change…"),
    Action("result.correct", "Correct the Res&ult…", edit.correct_result, ("U",), when.labelled,
           short="Correct…"),
    None,
    Action("label.clear", "&Return to the Model’s Label", edit.clear, ("Backspace", "Del"),
           when.labelled),
    None,
    Action("decision.reviewed", "&Mark as Reviewed", edit.toggle_reviewed, ("Ctrl+R",), when.labelled,
           lambda c: when.readable(c) and c.decision.reviewed, icon="reviewed", short="Reviewed"),
))

_NOTES = Menu("&Notes", (
    Menu("&Highlight As", (
        *map(_highlighting, range(annotate.KEYED_CATEGORIES)),
        None,
        Action("highlight.categories", "Categories…", lambda c: CategoryDialog(c).open()),
    )),
    Action("note.edit", "Add or Edit &Note…", annotate.edit_note, ("N",), when.editable, icon="note"),
    Action("highlight.remove", "&Remove Highlight", annotate.remove_highlight, ("0",), when.on_a_highlight),
    None,
    Action("brief.show", "Case &Brief", lambda c: c.tab.toggle_brief(),
           ("Ctrl+Shift+B",), when.labelled, brief.is_shown, icon="brief", short="Brief"),
    Action("brief.add", "&Add to Brief", partial(brief.add_selection, None), ("+",), when.labelled,
           icon="brief-add"),
    Menu("Add to Brief &Under", [
        Action(f"brief.add-{key}", title, partial(brief.add_selection, key), (), when.labelled)
        for key, title in SECTIONS.items()
    ]),
    None,
    Action("brief.review", "Review Across &Cases…", brief.review, ("Ctrl+Shift+R",)),
))

_HELP = Menu("&Help", (
    Action("help.shortcuts", "&Keyboard Shortcuts", lambda c: show_shortcuts(c, MENUS), ("F1", "?")),
    Action("help.model", "About the &Model", help.about_the_model, (), lambda c: c.session.model.value),
    Action("help.about", "&About LexReader", help.about, role=QAction.MenuRole.AboutRole),
))
# fmt: on

MENUS: tuple[Menu, ...] = (_FILE, _EDIT, _VIEW, _GO, _CORRECT, _NOTES, _HELP)
