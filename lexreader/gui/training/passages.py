"""From a passage that the tab quotes to its place in the reader."""

from lexreader.app.library import Entry
from lexreader.core.document import Span
from lexreader.gui.context import Context
from lexreader.gui.state.decision import Change


def open_passage(context: Context, decision_id: str, span: Span | None = None, quote: str = "") -> None:
    def open_it(entry: Entry) -> None:
        context.flows.opening.reopen(entry)
        decision, waiting = context.desk.current, span

        def go() -> None:
            """Once it is labelled, and has returned to where reading stopped."""
            nonlocal waiting
            if waiting and decision and decision.reading and decision.stored and not decision.closed:
                if decision.text.startswith(quote, waiting.start):  # the file may have changed
                    decision.jump(waiting)
                waiting = None

        if decision:
            decision.watch(Change.LABELS | Change.WORK, lambda: context.flows.inbox.post(go))
            context.flows.inbox.post(go)

    context.flows.keeping.run(lambda library: library.entry(decision_id), open_it)
