"""From a passage that the tab quotes to its place in the reader."""

from functools import partial

from lexreader.app.library.library import Entry
from lexreader.core.document import Span
from lexreader.gui.context import Context
from lexreader.gui.state.decision import OpenDecision


def open_passage(context: Context, decision_id: str, span: Span | None = None, quote: str = "") -> None:
    def open_it(entry: Entry) -> None:
        context.flows.opening.reopen(entry)
        if span and (decision := context.desk.current):
            context.flows.opening.once_settled(decision, partial(go, decision, span))

    def go(decision: OpenDecision, span: Span) -> None:
        if decision.text.startswith(quote, span.start):  # the file may have changed
            decision.jump(span)

    context.flows.keeping.run(lambda library: library.entry(decision_id), open_it)
