"""The brief beside the text. It follows the labels and highlights while it is shown."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from lexreader.app.brief import brief_of, lost_passages, remove_passage, reset
from lexreader.core.brief import Brief
from lexreader.core.document import Span
from lexreader.gui.commands.brief import ask_how_to_export
from lexreader.gui.context import Context
from lexreader.gui.reader.brief.page import page_of
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.offsets import overlapping
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import column, plain_label, quiet_button, row, with_accessible_name


class BriefPane(QFrame):
    """The pane that shows the case brief."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision, self._appearance = context, decision, appearance
        self.brief: Brief | None = None
        self._lost: Sequence[str] = ()
        self._awaited: tuple[str, Span] | None = None
        self.setMinimumWidth(300)
        self.page = with_accessible_name(QTextBrowser(openLinks=False), "Case brief")
        self.page.setPlaceholderText("Building the brief…")
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.document().setDocumentMargin(14)
        self.page.anchorClicked.connect(self._follow)
        self.reset = quiet_button("Reset", self._reset, "Reset: take back all your changes to the brief")
        self.export = quiet_button("Export…", self._export)
        self._close = quiet_button("", context.actions["brief.show"].trigger, "Close the brief")
        head, foot = QFrame(), QFrame()
        head.setObjectName("find")
        foot.setObjectName("legend")
        title = plain_label("Case brief", "strong")
        head.setLayout(row(title, None, self.reset, self.export, self._close, margins=(14, 4, 6, 4), gap=2))
        hint = "Select words and press + to add them, or 1, 2, 3 for Issue, Rule, Holding."
        foot.setLayout(row(plain_label(hint, "muted", wrap=True), margins=(14, 6, 10, 6)))
        self.setLayout(column(head, self.page, foot, gap=0))
        self.setFocusProxy(self.page)
        decision.watch(Change.LABELS | Change.ANNOTATIONS, self._build)
        appearance.changed.subscribe(self._draw)
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._build()

    def reveal(self, section: str, passage: Span) -> None:
        """Show the pane, and scroll to the passage once it has arrived in the brief."""
        self._awaited = section, passage
        self.show()
        self._scroll_to_awaited()

    def _excerpts(self) -> list[tuple[str, Span]]:
        sections = self.brief.sections if self.brief else ()
        return [(s.key, Span(found.start, found.end)) for s in sections for found in s.excerpts]

    def _scroll_to_awaited(self) -> None:
        for number, (section, span) in enumerate(self._excerpts()):
            if self._awaited and section == self._awaited[0] and overlapping([span], self._awaited[1]):
                self._awaited, bar = None, self.page.verticalScrollBar()
                self.page.document().documentLayout().documentSize()  # lays it out to the end
                self.page.scrollToAnchor(f"excerpt-{number}")
                if bar.value() < bar.maximum():
                    bar.setValue(bar.value() - self.page.height() // 4)

    def _build(self) -> None:
        stored = self._decision.stored

        def built(brief: Brief) -> None:
            assert stored
            self.reset.setEnabled(bool(stored.brief.highlights or stored.brief.unplaced))
            if (lost := lost_passages(stored)) != self._lost or brief != self.brief:
                self.brief, self._lost = brief, lost
                self._draw()

        if stored and self._decision.view_model and self.isVisible():
            self._context.controllers.citations.run(self._decision, partial(brief_of, stored)).success(built)

    def _draw(self) -> None:
        appearance, scrolled = self._appearance.value, self.page.verticalScrollBar().value()
        self._close.setIcon(icon("close", appearance.theme.muted))
        self.export.setEnabled(self.brief is not None)
        if self.brief:
            font = appearance.text_font(self._decision.text)
            font.setPixelSize(round(font.pixelSize() * 0.88))
            self.page.document().setDefaultFont(font)
            self.page.setHtml(page_of(self.brief, self._lost, appearance))
            self.page.verticalScrollBar().setValue(scrolled)
            self._scroll_to_awaited()

    def _follow(self, link: QUrl) -> None:
        section, span = self._excerpts()[int(link.path())]
        if link.scheme() == "go":
            self._decision.jump(span)
        else:
            edit = partial(remove_passage, passage=span, section=section)
            self._context.controllers.edits.apply(self._decision, edit)

    def _reset(self) -> None:
        self._context.controllers.edits.apply(self._decision, reset)

    def _export(self) -> None:
        context, brief = self._context, self.brief
        assert brief

        def write(notes: bool, path: str, format: str) -> None:
            from lexreader.app.brief_files import export_briefs

            context.controllers.exporting.run(
                partial(export_briefs, [brief], path, format, notes=notes)
            ).success(lambda _: context.session.show_status(f"Exported to {path}")).failure(
                context.session.show_error
            )

        name = f"{self._decision.file_stem} (brief)"
        ask_how_to_export(context, "Export the Brief", name, brief.has_notes, write)
