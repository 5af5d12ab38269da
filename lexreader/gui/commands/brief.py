"""Commands for the case brief. What builds and writes one is imported on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from lexreader.app.library.library import Library
from lexreader.core.brief import SECTIONS, section_of_category
from lexreader.core.document import Span
from lexreader.core.progress import Progress
from lexreader.export.formats import EXPORT_FORMATS, ExportFormat
from lexreader.gui.commands.edit import target
from lexreader.gui.commands.export import ask_where
from lexreader.gui.commands.library import open_passage
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.folding import Folding
from lexreader.gui.widgets.basic import column, plain_label
from lexreader.i18n import N_, _

if TYPE_CHECKING:
    from lexreader.model.model import Model


class _Form(NamedTuple):
    """What briefs can be exported as."""

    name: str
    description: str
    formats: tuple[str, ...]
    file_name: str


# By the keys of `app.brief_files.WRITERS`.
_FORMS = {
    "brief": _Form(
        _("Case brief"),
        _("In Word or Markdown, to hand in or to keep with your notes."),
        ("docx", "md"),
        _("{name} (brief)"),
    ),
    "table": _Form(
        _("One table"),
        _("A row for each case: its issue, rule and result. In Word or CSV."),
        ("docx", "csv"),
        _("{name} (table)"),
    ),
    "flashcards": _Form(
        _("Flashcards"),
        _("A card for each section. In Anki, choose File > Import."),
        ("anki",),
        _("{name} (flashcards)"),
    ),
}
_FORMATS = EXPORT_FORMATS | {"anki": ExportFormat(_("Anki flashcards"), (".txt",), "brief.flashcards", "")}


def is_shown(context: Context) -> bool:
    return bool(context.tab_in_front and context.tab.brief_shown)


def is_skimmed(context: Context) -> bool:
    return bool(context.tab_in_front and context.decision.is_skimmed)


def toggle_skim(context: Context) -> None:
    """Fold away all but the brief's passages, or show everything again."""
    decision = context.decision
    decision.fold(Folding() if decision.is_skimmed else Folding(kept=decision.key_passages))
    context.controllers.briefs.compose(decision)


def add_selection(section: str | None, context: Context) -> None:
    """Add the selection to the brief. With no section, the passage's label chooses it."""
    from lexreader.app.brief_editing import add_passage, section_for

    decision = context.decision
    if decision.view_model and (span := target(context)):
        section = section or section_for(decision.view_model.segmentation, span.start)
        added = partial(
            context.session.show_status,
            _("Added to the brief, under {section}.").format(section=SECTIONS[section]),
        )
        context.controllers.edits.apply(
            decision, partial(add_passage, selection=span, section=section), added
        )
        context.tab.reveal_in_brief(section, span)


def follow_highlight(context: Context, category: str, span: Span) -> None:
    if is_shown(context):
        context.tab.reveal_in_brief(section_of_category(category), span)


def review(context: Context, collection: str | None = None) -> None:
    """Show the user's Rules, or any other category, across a collection or the whole library."""
    from lexreader.gui.dialogs.review import ReviewDialog

    ReviewDialog(context, collection, partial(open_passage, context)).open()


def export_one(context: Context, decision: OpenDecision) -> None:
    """Export the brief that the pane shows."""
    brief = decision.brief
    assert brief

    def write(form: str, notes: bool, path: str, format: str) -> None:
        from lexreader.app.brief_files import export_briefs

        job = context.controllers.exporting.run(
            partial(export_briefs, [brief], path, format, notes=notes, form=form)
        )
        job.success(partial(_say_exported, context, path)).failure(context.session.show_error)

    _ask_how_to_export(context, decision.file_stem, False, brief.has_notes, write, _("Export the Brief"))


def export_many(context: Context, ids: Sequence[str], title: str) -> None:
    """Export the briefs of decisions in the library, as one file."""
    style = context.session.preferences.value.citation_style or None

    def write(form: str, notes: bool, path: str, format: str) -> None:
        def work(library: Library, progress: Progress, model: "Model | None") -> None:
            from lexreader.app.brief_files import briefs_of, export_briefs

            briefs = list(briefs_of(library, ids, model, progress, style, N_ if format == "csv" else _))
            export_briefs(briefs, path, format, title * (len(ids) > 1), notes, form)

        context.controllers.library.export(work).success(partial(_say_exported, context, path))

    context.controllers.storage.run(lambda library: library.has_notes(ids)).success(
        lambda has_notes: _ask_how_to_export(
            context, title, len(ids) > 1, has_notes, write, _("Export Briefs")
        )
    )


def _say_exported(context: Context, path: str, _result: object) -> None:
    context.session.show_status(_("Exported to {path}").format(path=path))


def _ask_how_to_export(
    context: Context,
    name: str,
    several: bool,
    has_notes: bool,
    write: Callable[[str, bool, str, str], object],
    title: str,
) -> None:
    """`write` is given the form, whether to include the user's notes, the path and the format."""
    forms = {key: form for key, form in _FORMS.items() if several or key != "table"}
    buttons = {key: QRadioButton(form.name) for key, form in forms.items()}
    choices = (
        column(
            buttons[key],
            column(plain_label(form.description, "muted", wrap=True), margins=(22, 0, 0, 0)),
            gap=0,
        )
        for key, form in forms.items()
    )
    notes = QCheckBox(_("Include my notes on highlights"))
    private: list[QWidget] = [notes] * has_notes
    dialog = Dialog(context.window, title, *choices, *private, accept=_("Export…"))
    buttons["brief"].setChecked(True)

    def choose_file() -> None:
        form = next(key for key, button in buttons.items() if button.isChecked())
        stem = (_("{name} (briefs)") if several and form == "brief" else forms[form].file_name).format(
            name=name
        )
        ask_where(
            context, title, stem, forms[form].formats, partial(write, form, notes.isChecked()), _FORMATS
        )

    dialog.accepted.connect(choose_file)
    dialog.open()
