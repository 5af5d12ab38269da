"""The user's answers about a decision whose file has changed, or that was opened privately."""

from functools import partial

from lexreader.app.library import files
from lexreader.app.library.saved import Storing
from lexreader.core.document import Span
from lexreader.gui.commands.library import open_passage
from lexreader.gui.context import Context
from lexreader.gui.state.offsets import neighbour
from lexreader.i18n import _


def join_predecessor(context: Context) -> None:
    decision, controllers = context.decision, context.controllers
    assert decision.stored and decision.stored.predecessor
    earlier = decision.stored.predecessor.id

    def joined() -> None:
        for other in [one for one in context.session.decisions if one.stored and one.stored.id == earlier]:
            controllers.documents.close(other)
        controllers.storage.list_recent()
        context.session.show_status(_("Your work has been moved to this version."))

    decision.origin.replaces = None
    controllers.edits.apply(decision, files.join_predecessor, joined, undoable=False)


def keep_apart(context: Context) -> None:
    context.decision.origin.replaces = None
    kept = partial(
        context.session.show_status, _("Both are in your library. Your work stays with the earlier one.")
    )
    context.controllers.edits.apply(context.decision, files.keep_apart, kept)


def open_predecessor(context: Context) -> None:
    stored = context.decision.stored
    assert stored and stored.predecessor
    open_passage(context, stored.predecessor.id)


def show_changed_words(context: Context) -> None:
    """Go to the next highlight whose words have changed, with the list of notes beside it."""
    decision = context.decision
    assert decision.stored
    changed = decision.stored.changed_words
    spans = [Span(one.start, one.end) for one in decision.annotations.highlights if one.id in changed]
    span = neighbour(spans, decision.place, 1) or spans[0]
    context.tab.show_sidebar(True, "notes")
    decision.jump(Span(span.start, span.start))


def accept_changed_words(context: Context) -> None:
    context.controllers.edits.apply(context.decision, files.accept_changed_words)


def keep_in_library(context: Context) -> None:
    decision = context.decision
    assert decision.stored
    private_id = decision.stored.id

    def kept() -> None:
        decision.origin.storing = Storing.ALWAYS
        context.session.private_work.discard(private_id)
        context.controllers.storage.list_recent()
        context.session.show_status(_("The decision and your work on it are now in your library."))

    context.controllers.edits.apply(decision, files.keep_in_library, kept, undoable=False)
