"""When an action can be used."""

from lexreader.gui.context import Context


def a_tab(context: Context) -> bool:
    return context.tab_in_front is not None


def readable(context: Context) -> bool:
    return a_tab(context) and context.decision.document is not None


def paged(context: Context) -> bool:
    return readable(context) and context.decision.has_pages


def editable(context: Context) -> bool:
    return a_tab(context) and context.decision.editable


def labelled(context: Context) -> bool:
    return readable(context) and context.decision.view_model is not None


def ruled(context: Context) -> bool:
    return labelled(context) and context.decision.ruling is not None


def stored(context: Context) -> bool:
    return a_tab(context) and context.decision.complete and context.decision.stored is not None


def storing(context: Context) -> bool:
    return not context.session.private.value


def undoable(context: Context) -> bool:
    saved = context.decision.stored if editable(context) else None
    return bool(saved and (saved.can_undo or context.decision.unsaved_edits))


def redoable(context: Context) -> bool:
    saved = context.decision.stored if editable(context) else None
    return bool(saved and (saved.can_redo or context.decision.unsaved_edits))


def on_a_highlight(context: Context) -> bool:
    decision = context.decision if editable(context) else None
    return bool(decision and decision.pointed and decision.highlight_at(decision.selection.start))


def has_opinions(context: Context) -> bool:
    view_model = context.decision.view_model if readable(context) else None
    return bool(view_model and view_model.opinions)
