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
    language,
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
    Voice.COURT: (_("The &Court’s Own"), "C"),
    Voice.PARTY: (_("A Part&y’s"), "Y"),
    Voice.LOWER_COURT: (_("The &Lower Court’s"), "L"),
    Voice.AUTHORITY: (_("A &Quoted Authority’s"), "Q"),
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

    names = {"": _("From the Decision")} | style_names()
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
    text = _("Label as {label}").format(label=kind.display_name) if prefix == "label" else kind.display_name
    return Action(f"{prefix}.{kind}", text, run, (key,) if key else (), when.labelled)


def _highlighting(index: int) -> Action:
    run, caption_of = partial(annotate.highlight, index), partial(annotate.highlight_caption, index)
    return Action(
        f"highlight.as-{index + 1}", "", run, (str(index + 1),), when.editable, caption_of=caption_of
    )


# A table reads best at one action a line.
# fmt: off
_FILE = Menu(_("&File"), (
    Action("file.open", _("&Open…"), file.choose_files, (Key.Open,), icon="open"),
    Action("file.open-privately", _("Open Pri&vately…"), file.choose_files_privately, (), when.storing),
    Action("file.paste", _("Open from the Clip&board"), file.paste, (Key.Paste,)),
    Menu(_("Open &Recent"), listing=file.list_recent),
    Menu(_("Open a &Sample"), listing=file.list_samples),
    Action("file.scans", _("Lan&guage of Scans…"), file.choose_scan_language),
    None,
    Action("library.add-files", _("&Add Files to the Library…"), library.add_files),
    Action("library.add-folder", _("Add a Fo&lder to the Library…"), library.add_folder),
    Action("library.details", _("Edit &Details…"), library.edit_details, ("Ctrl+I",), when.stored),
    None,
    Action("file.export", _("&Export…"), export.export, ("Ctrl+E",), when.labelled, icon="export"),
    Action("file.print", _("Prin&t…"), export.print_out, (Key.Print,), when.labelled),
    Action("file.share", _("S&hare…"), share.share, (), when.stored),
    Action("file.import", _("&Import My Own Work…"), share.import_own_work),
    None,
    Action("storage.private", _("&Private Mode"), storage.toggle_private, ("Ctrl+Shift+P",),
           checked=lambda c: c.session.private.value),
    Action("storage.forget", _("&Forget This Decision…"), storage.forget, (), when.stored),
    Action("storage.backup", _("Back &Up Now"), storage.back_up, (), when.storing),
    Action("storage.restore", _("Restore a Bac&kup…"), storage.restore, (), when.storing),
    None,
    Action("file.close", _("&Close Decision"), file.close, ("Ctrl+W", Key.Close), when.a_tab),
    Action("file.quit", _("&Quit"), lambda c: c.window.close(), ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
))

_EDIT = Menu(_("&Edit"), (
    Action("edit.undo", _("&Undo"), edit.undo, (Key.Undo,), when.undoable, icon="undo"),
    Action("edit.redo", _("&Redo"), edit.redo, (Key.Redo, "Ctrl+Y"), when.redoable, icon="redo"),
    None,
    Action("edit.copy", _("&Copy"), annotate.copy, (Key.Copy,), when.readable),
    Action("edit.pinpoint", _("Copy with C&itation"), annotate.copy_with_citation, ("Ctrl+Shift+C",),
           when.labelled, icon="quote"),
    Action("edit.citation", _("Copy the &Decision’s Citation"), annotate.copy_citation, (), when.labelled),
    Menu(_("Citation &Style"), listing=_citation_styles, name="citation-style"),
    Action("edit.select-all", _("Select &All"), annotate.select_all, (Key.SelectAll,), when.readable),
    None,
    Action("find.open", _("&Find…"), lambda c: c.tab.open_find(), (Key.Find,), when.readable,
           icon="find"),
    Action("find.next", _("Find &Next"), partial(navigate.to_hit, 1), (Key.FindNext,), when.readable,
           icon="down"),
    Action("find.previous", _("Find Pre&vious"), partial(navigate.to_hit, -1), (Key.FindPrevious,),
           when.readable, icon="up"),
    Action("library.similar", _("&More Like This"), library.more_like_this, (), when.stored),
))

_VIEW = Menu(_("&View"), (
    _preference("view.labels", _("&Three Labels"), "detailed", False, "Ctrl+1"),
    _preference("view.parts", _("&Detailed Parts"), "detailed", True, "Ctrl+2"),
    _toggle("view.bands-only", _("&Bands Only"), "bands_only", "Ctrl+B"),
    _toggle("view.voices", _("Mark &Whose Words"), "voices", "V"),
    None,
    _view_mode(ViewMode.TEXT, _("Te&xt"), "T"),
    _view_mode(ViewMode.PAGES, _("Original &Pages"), "P", _("Pages")),
    _view_mode(ViewMode.BOTH, _("Side by S&ide"), "Shift+P", _("Both")),
    None,
    Menu(_("&Show"), (
        _only(None, _("Everything"), "E"),
        Action("only.key-sentences", _("Only Key Sentences"), brief.toggle_skim, ("Shift+E",), when.labelled,
               brief.is_skimmed),
        _only(Label.BACKGROUND, _("Only the Background")),
        _only(Label.ANALYSIS, _("Only the Analysis"), "W"),
        _only(Label.OUTCOME, _("Only the Outcome")),
        _only(Part.DISSENT, _("Only Separate Opinions")),
        Action("opinion.alone", _("Only This Opinion"), opinions.toggle_alone, ("Shift+W",),
               when.has_opinions, opinions.is_read_alone, short=_("Read Alone")),
    )),
    Action("fold.this", _("&Fold or Unfold This Segment"), view.fold_this, ("Z",), when.labelled),
    None,
    Menu(_("Compa&re"), (
        Action("sides.two", _("&Two Decisions Side by Side"), sides.toggle, ("Ctrl+D",), sides.has_two,
               sides.is_split),
        Action("sides.same", _("Two &Places in This Decision"), sides.show_twice, ("Ctrl+Shift+D",),
               sides.can_show_twice),
        Action("sides.other", _("Go to the &Other Side"), sides.to_other_side, ("F6",), sides.is_split),
    )),
    Action("view.sidebar", _("Sid&ebar"), view.toggle_sidebar, ("F9",), when.readable,
           lambda c: when.readable(c) and c.tab.sidebar_shown, icon="sidebar"),
    _toggle("view.card", _("&Outcome Card"), "outcome_card", "Shift+F9"),
    Action("view.full-screen", _("F&ull Screen"), view.toggle_full_screen, ("F11",),
           checked=lambda c: c.window.isFullScreen()),
    None,
    Action("view.zoom-in", _("Zoom In"), partial(view.zoom, 1), (Key.ZoomIn, "Ctrl+="), icon="zoom-in"),
    Action("view.zoom-out", _("Zoom Out"), partial(view.zoom, -1), (Key.ZoomOut,), icon="zoom-out"),
    Action("view.zoom-reset", _("Actual Size"), partial(view.zoom, 0), ("Ctrl+0",)),
    _choices(_("Fo&nt"), "font", {"serif": _("Serif"), "sans": _("Sans Serif")},
             Action("font.other", _("Other…"), view.choose_font,
                    checked=lambda c: c.session.preferences.value.font not in ("serif", "sans"))),
    _choices(_("Line &Length"), "line_length", LINE_LENGTHS),
    _choices(_("Line Sp&acing"), "spacing", SPACINGS),
    _choices(_("The&me"), "theme", THEMES),
    # Translators: keep "Language" in brackets after the translation, for those who cannot read it.
    Menu(_("Lan&guage"), listing=language.list_languages),
    Action("view.colours", _("&Colours…"), lambda c: ColourDialog(c).open()),
))

_GO = Menu(_("&Go"), (
    Action("go.back", _("B&ack to Where I Was"), links.go_back, ("Alt+Left",),
           links.can_go_back),
    Action("link.open", _("Open the Cited Case"), partial(links.follow_at_caret, False), ("Shift+G",),
           links.link_at_caret),
    Action("link.beside", _("Open the Cited Case Beside"), partial(links.follow_at_caret, True),
           (), links.link_at_caret),
    None,
    Action("go.ruling", _("To the O&utcome"), partial(navigate.to_ruling, 0), ("R",), when.ruled,
           short=_("Go to Outcome")),
    Action("go.next-ruling", _("Next Ruling"), partial(navigate.to_ruling, 1), ("Shift+R",), when.ruled,
           icon="right"),
    Action("go.previous-ruling", _("Previous Ruling"), partial(navigate.to_ruling, -1), (), when.ruled,
           icon="left"),
    None,
    Action("go.next-segment", _("&Next Segment"), partial(navigate.to_segment, 1), ("J",), when.labelled),
    Action("go.previous-segment", _("&Previous Segment"), partial(navigate.to_segment, -1), ("K",),
           when.labelled),
    Action("go.next-opinion", _("Next Opinion"), partial(opinions.to_next, 1), ("Shift+J",),
           when.has_opinions),
    Action("go.previous-opinion", _("Previous Opinion"), partial(opinions.to_next, -1), ("Shift+K",),
           when.has_opinions),
    Action("go.next-sentence", _("Next &Sentence"), partial(navigate.to_sentence, 1), ("S",), when.labelled),
    Action("go.previous-sentence", _("Previous Sentence"), partial(navigate.to_sentence, -1), ("Shift+S",),
           when.labelled),
    Action("go.next-doubt", _("Next &Doubtful Stretch"), partial(navigate.to_doubt, 1), ("D",),
           when.labelled),
    Action("go.previous-doubt", _("Previous Doubtful Stretch"), partial(navigate.to_doubt, -1), ("Shift+D",),
           when.labelled),
    Action("go.footnote", _("Next &Footnote"), navigate.to_footnote, ("F",), when.readable),
    Action("go.number", _("Paragraph or Pa&ge…"), navigate.to_number, ("G",), when.readable),
    None,
    Action("go.outline", _("&Outline"), partial(view.turn_sidebar, "outline"), ("Ctrl+Shift+O",),
           when.readable),
    Action("go.notes", _("No&tes"), partial(view.turn_sidebar, "notes"), ("Ctrl+Shift+N",), when.readable),
    Action("go.citations", _("&Citations"), partial(view.turn_sidebar, "citations"), ("Ctrl+Shift+I",),
           when.readable),
    Action("go.text", _("Return to the Te&xt"), lambda c: c.tab.return_to_text(), ("Esc",), when.readable),
    None,
    Action("go.library", _("&Library"), library.turn_to_library, ("Ctrl+L",)),
    Action("library.authorities", _("Leading Authorities…"), links.show_leading),
    Action("go.training", _("Tra&ining"), navigate.to_training, ("Ctrl+T",)),
    Action("go.reader", _("R&eader"), lambda c: c.session.opened.emit(), ("Ctrl+Shift+L",)),
    Action("go.next-tab", _("Next Decision"), partial(navigate.to_tab, 1), ("Ctrl+PgDown", Key.NextChild),
           when.a_tab),
    Action("go.previous-tab", _("Previous Decision"), partial(navigate.to_tab, -1),
           ("Ctrl+PgUp", Key.PreviousChild), when.a_tab),
))

_CORRECT = Menu(_("&Correct"), (
    *(_labelling("label", label, key) for label, key in _LABEL_KEYS.items()),
    Menu(_("Label as &Part"), [_labelling("part", part) for part in _FINER_PARTS], name="parts"),
    Menu(_("&Starts Here"), (
        *(_labelling("start", label, f"Shift+{key}") for label, key in _LABEL_KEYS.items()
          if label is not Label.HEADING),
        None,
        *(_labelling("start", part) for part in _FINER_PARTS),
    ), name="starts"),
    None,
    Menu(_("&Whose Words"), [
        Action(f"voice.{voice}", text, partial(edit.set_voice, voice), (key,), when.labelled)
        for voice, (text, key) in _VOICES.items()
    ], name="voices"),
    Action("opinion.start", _("An &Opinion Starts Here…"), opinions.start_here, ("I",), when.labelled),
    Action("opinion.change", _("&Change This Opinion…"), opinions.change, ("Shift+I",), when.has_opinions,
           short=_("Change…")),
    Action("result.correct", _("Correct the Res&ult…"), edit.correct_result, ("U",), when.labelled,
           short=_("Correct…")),
    None,
    Action("label.clear", _("&Return to the Model’s Label"), edit.clear, ("Backspace", "Del"),
           when.labelled),
    None,
    Action("decision.reviewed", _("&Mark as Reviewed"), edit.toggle_reviewed, ("Ctrl+R",), when.labelled,
           lambda c: when.readable(c) and c.decision.reviewed, icon="reviewed", short=_("Reviewed")),
), name="correct")

_NOTES = Menu(_("&Notes"), (
    Menu(_("&Highlight As"), (
        *map(_highlighting, range(annotate.KEYED_CATEGORIES)),
        None,
        Action("highlight.categories", _("Categories…"), lambda c: CategoryDialog(c).open()),
    ), name="highlight"),
    Action("note.edit", _("Add or Edit &Note…"), annotate.edit_note, ("N",), when.editable, icon="note"),
    Action("highlight.remove", _("&Remove Highlight"), annotate.remove_highlight, ("0",),
           when.on_a_highlight),
    None,
    Action("brief.show", _("Case &Brief"), lambda c: c.tab.toggle_brief(),
           ("Ctrl+Shift+B",), when.labelled, brief.is_shown, icon="brief", short=_("Brief")),
    Action("brief.add", _("&Add to Brief"), partial(brief.add_selection, None), ("+", "="),
           when.labelled, icon="brief-add"),
    Menu(_("Add to Brief &Under"), [
        Action(f"brief.add-{key}", title, partial(brief.add_selection, key), (), when.labelled)
        for key, title in SECTIONS.items()
    ]),
    None,
    Action("brief.review", _("Review Across &Cases…"), brief.review, ("Ctrl+Shift+R",)),
))

_HELP = Menu(_("&Help"), (
    Action("help.guide", _("&Guide"), help.show_guide, ("Shift+F1",)),
    Action("help.tour", _("One-Minute &Tour"), lambda c: c.controllers.tour.begin()),
    Action("help.shortcuts", _("&Keyboard Shortcuts"), lambda c: show_shortcuts(c, MENUS), ("F1", "?")),
    None,
    Action("help.model", _("About the &Model"), help.about_the_model, (), lambda c: c.session.model.value),
    Action("help.about", _("&About LexReader"), help.about, role=QAction.MenuRole.AboutRole),
))
# fmt: on

MENUS: tuple[Menu, ...] = (_FILE, _EDIT, _VIEW, _GO, _CORRECT, _NOTES, _HELP)
