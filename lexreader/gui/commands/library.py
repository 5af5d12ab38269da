"""What can be done with the library, and with the decisions selected in it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from lexreader.app.library.library import DecisionSummary, Library
from lexreader.core.document import Span
from lexreader.gui.commands.file import decisions_dialog
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import file_dialog
from lexreader.gui.state.decision import OpenDecision
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.app.library.search import Results, Search, Snippet


def turn_to_library(context: Context) -> None:
    context.views.show_library().focus_search()


def add_files(context: Context) -> None:
    _add_from(decisions_dialog(context, _("Add to the Library")), context)


def add_folder(context: Context) -> None:
    dialog = file_dialog(context, _("Add a Folder to the Library"), [])
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _add_from(dialog, context)


def _add_from(dialog: QFileDialog, context: Context) -> None:
    dialog.filesSelected.connect(lambda paths: context.views.show_library().add(paths))
    dialog.open()


def edit_details(context: Context) -> None:
    from lexreader.gui.dialogs.metadata import MetadataDialog

    if stored := context.decision.stored:
        MetadataDialog(context, stored.id, stored.details).open()


def open_decisions(
    context: Context, ids: Sequence[str], sought: "Search | None", results: "Results | None" = None
) -> None:
    """Open them at their best hits, if a search found them."""
    from lexreader.app.library.search import snippets

    def look_up(library: Library) -> list[tuple[DecisionSummary, "Snippet | None"]]:
        hits = snippets(library, sought, ids, results) if sought else [None] * len(ids)
        return list(zip(map(library.entry, ids), hits, strict=True))

    def open_them(found: list[tuple[DecisionSummary, "Snippet | None"]]) -> None:
        for entry, snippet in found:
            context.controllers.documents.reopen(entry)
            if snippet and sought and (decision := context.session.current):
                go = partial(_go_to_hit, context, decision, sought, snippet.hit)
                if snippet.is_note or not (snippet.marks and sought.has_words):
                    go = partial(_go_to_passage, decision, snippet.hit)
                context.controllers.documents.when_ready(decision, go)

    context.controllers.storage.run(look_up).success(open_them)


def more_like_this(context: Context) -> None:
    """List the decisions with a passage like the selection or, with none, those like the whole decision."""
    decision = context.decision
    if stored := decision.stored:
        passage = decision.quote(decision.selection).strip()
        context.views.show_library().show_similar(stored.id, passage or stored.title, passage)


def _go_to_passage(decision: OpenDecision, passage: Span) -> None:
    if passage.start < passage.end <= len(decision.text):
        decision.jump(passage)


def _go_to_hit(context: Context, decision: OpenDecision, sought: "Search", hit: Span) -> None:
    """Find opens on the same words, so that their other occurrences are a key away."""
    from lexreader.app.library.search import hits_in

    assert decision.view_model
    # The file may have changed since it was indexed.
    passages = decision.view_model.by_part.segments
    within = [Span(p.start, p.end) for p in passages if not sought.parts or p.kind in sought.parts]
    if found := next(hits_in(decision.text, sought, [hit, *within]), None):
        decision.jump(found)
        if context.tab_in_front and context.decision is decision:
            context.tab.find_from(found, sought.parts)


def open_passage(context: Context, decision_id: str, span: Span | None = None, quote: str = "") -> None:
    def open_it(entry: DecisionSummary) -> None:
        context.controllers.documents.reopen(entry)
        if span and (decision := context.session.current):
            context.controllers.documents.when_ready(decision, partial(go, decision, span))

    def go(decision: OpenDecision, span: Span) -> None:
        if decision.text.startswith(quote, span.start):  # the file may have changed
            decision.jump(span)

    context.controllers.storage.run(lambda library: library.entry(decision_id)).success(open_it)
