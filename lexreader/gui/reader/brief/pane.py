"""The brief beside the text, and what the user does to it there."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCursor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from lexreader.app import brief_editing as editing
from lexreader.app.brief import lost_passages, meet
from lexreader.app.library.saved import SavedDecision
from lexreader.core.brief import Brief, BriefSection, Excerpt, Origin
from lexreader.core.document import Span
from lexreader.gui.commands.brief import export_one
from lexreader.gui.context import Context
from lexreader.gui.reader.brief.browser import BriefBrowser
from lexreader.gui.reader.brief.dialogs import MendDialog, SectionDialog
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon
from lexreader.gui.widgets.basic import announce, column, plain_label, quiet_button, row
from lexreader.gui.widgets.brief_page import BriefPage, is_shown
from lexreader.i18n import _

Entry = tuple[BriefSection, Excerpt]

_JUDGING = _("Dotted passages are suggestions.\nEnter accepts · Delete rejects · → offers another")
_TO_JUDGE = _("Dotted passages are suggestions.\nClick one to accept or reject it.")
_ADDING = _("Select words in the text and press + to add them, or 1, 2, 3 for Issue, Rule, Holding.")
_WAITING = _("Finding the key sentences…")
_WITHOUT_VOICES = _("Nothing is suggested, because the court’s own words could not be told from others’.")


class BriefPane(QFrame):
    """The pane that shows the case brief. One excerpt is the current one, on which the keys act."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self._context, self._decision, self._appearance = context, decision, appearance
        self._entries: list[Entry] = []
        self._current: int | None = None
        self._awaited: tuple[str, Span] | None = None  # a passage that is on its way into a section
        self._passed_over: BriefSection | None = None  # as it was, while another suggestion is on its way
        self._drawn: object = None
        self.page = BriefBrowser()
        self.page.anchorClicked.connect(self._follow)
        self.page.key_pressed.connect(self._do)
        self.page.excerpt_clicked.connect(self._go_to)
        self.hint = plain_label(role="muted", wrap=True)
        self.export = quiet_button(_("Export…"), lambda: export_one(context, decision))
        self.menu = QMenu(self)
        self.add_section = self.menu.addAction(
            _("Add a Section…"), lambda: self._write(editing.new_section())
        )
        self.accept_all = self.menu.addAction(_("Accept All Suggestions"), self._accept_all)
        self.reset = self.menu.addAction(_("Reset the Passages"), lambda: self._apply(editing.reset))
        self._close = quiet_button("", context.actions["brief.show"].trigger, _("Close the brief"))
        self._lay_out()
        self.page.focus_changed.connect(self._draw)
        decision.watch(Change.BRIEF, self._take_brief)
        decision.watch(Change.ANNOTATIONS | Change.STATUS, self._draw)
        appearance.changed.subscribe(self._draw)
        self._take_brief()

    @property
    def brief(self) -> Brief | None:
        return self._decision.brief

    def showEvent(self, event: QShowEvent) -> None:
        self._decision.show_brief(True)
        self._context.controllers.briefs.compose(self._decision)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self._decision.show_brief(False)

    def reveal(self, section: str, passage: Span) -> None:
        """Show the pane, and scroll to the passage once it has arrived in the brief."""
        self._awaited = section, passage
        self.show()
        self._take_brief()

    def _lay_out(self) -> None:
        edit = quiet_button(_("Edit"), lambda: None, _("Edit the brief"))
        edit.setMenu(self.menu)
        edit.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        skim = quiet_button(
            _("Skim"),
            self._context.actions["only.key-sentences"].trigger,
            _("Show only these passages in the text"),
        )
        skim.setCheckable(True)
        self._decision.watch(Change.FOLDS, lambda: skim.setChecked(self._decision.is_skimmed))
        skim.setChecked(self._decision.is_skimmed)
        head, foot = QFrame(), QFrame()
        head.setObjectName("find")
        foot.setObjectName("legend")
        title = plain_label(_("Case brief"), "strong")
        head.setLayout(row(title, None, skim, edit, self.export, self._close, margins=(14, 4, 6, 4), gap=2))
        foot.setLayout(row(self.hint, margins=(14, 6, 10, 6)))
        self.setLayout(column(head, self.page, foot, gap=0))
        self.setMinimumWidth(max(320, head.sizeHint().width()))
        self.setFocusProxy(self.page)

    # Showing

    def _take_brief(self) -> None:
        """The current excerpt stays so. If it has gone, the one that has moved up takes over."""
        was = None if self._current is None else self._entries[self._current]
        sections = self.brief.sections if self.brief else ()
        self._entries = [(section, excerpt) for section in sections for excerpt in section.excerpts]
        arrived = self._arrival()
        if arrived is not None:
            self._current = arrived
        elif was and self._entries:
            same = self._find(lambda section, one: section.key == was[0].key and meet(one.span, was[1].span))
            self._current = min(self._current or 0, len(self._entries) - 1) if same is None else same
        else:
            self._current = self._find(lambda _section, one: one.origin is Origin.SUGGESTED)
        self._draw()
        if arrived is not None:
            self.page.scroll_to(arrived)

    def _arrival(self) -> int | None:
        """The excerpt that the user has just added, or has been offered in place of another."""
        if (old := self._passed_over) and self.brief and self.brief.section(old.key) != old:
            self._passed_over = None
            offered = self._find(lambda section, one: section.key == old.key and one not in old.excerpts)
            if offered is None:
                self._context.session.show_status(_("There is no other good candidate for this section."))
            else:
                self._show_in_text(self._entries[offered][1])
            return offered
        if not self._awaited:
            return None
        key, span = self._awaited
        added = self._find(
            lambda s, one: s.key == key and one.origin is not Origin.SUGGESTED and meet(one.span, span)
        )
        self._awaited = self._awaited if added is None else None
        return added

    def _find(self, wanted: Callable[[BriefSection, Excerpt], bool], first: int = 0) -> int | None:
        return next((n for n, entry in enumerate(self._entries) if n >= first and wanted(*entry)), None)

    def _draw(self) -> None:
        decision, appearance, work = self._decision, self._appearance.value, self._decision.annotations
        suggested = any(excerpt.origin is Origin.SUGGESTED for _section, excerpt in self._entries)
        unready = _WITHOUT_VOICES if decision.voices_problem else _WAITING
        judging = _JUDGING if self.page.hasFocus() else _TO_JUDGE  # in the text, those keys do other things
        self.hint.setText(judging if suggested else _ADDING if decision.key_sentences else unready)
        self.export.setEnabled(bool(self.brief and (decision.key_sentences or decision.voices_problem)))
        self.accept_all.setEnabled(suggested)
        self.reset.setEnabled(bool(work.brief_edits or work.mendings or work.unplaced_in_brief))
        self._close.setIcon(icon("close", appearance.theme.muted))
        lost = lost_passages(work)
        if self.brief and (drawn := (self.brief, lost, self._current, appearance)) != self._drawn:
            self._drawn, font = drawn, appearance.text_font(decision.text)
            font.setPixelSize(round(font.pixelSize() * 0.88))
            self.page.document().setDefaultFont(font)
            self.page.show_page(BriefPage(appearance).whole(self.brief, lost, self._current))

    def _go_to(self, number: int) -> None:
        self._current = number
        self._draw()
        self.page.scroll_to(number)
        section, excerpt = self._entries[number]
        self._show_in_text(excerpt)
        words = (
            _("{section}, suggested: {words}")
            if excerpt.origin is Origin.SUGGESTED
            else _("{section}: {words}")
        )
        announce(self, words.format(section=section.title, words=excerpt.words))

    def _show_in_text(self, excerpt: Excerpt) -> None:
        self._decision.jump(Span(excerpt.start, excerpt.start))

    # Acting

    def _follow(self, link: QUrl) -> None:
        deed, number, brief = link.scheme(), int(link.path()), self.brief
        assert brief
        if deed == "write":
            self._write(brief.sections[number])
        elif deed == "add":
            self.add_section.trigger()
        elif deed == "more":
            self._offer_moves(brief, brief.sections[number])
        elif deed == "headnote" and brief.headnote:
            self._decision.jump(Span(brief.headnote.start, brief.headnote.start), to_top=True)
        elif deed == "dismiss":
            self._apply(editing.dismiss_lost)
        elif deed == "go":
            self._go_to(number)
            self._decision.jump(self._entries[number][1].span)
        else:
            self._current = number
            self._do(deed)

    def _do(self, deed: str) -> None:
        """Act on the current excerpt."""
        if deed in ("next", "previous") and self._entries:
            step = 1 if deed == "next" else -1
            self._go_to(
                0 if self._current is None else min(max(self._current + step, 0), len(self._entries) - 1)
            )
        if self._current is None:
            return
        section, excerpt = self._entries[self._current]
        on_it, suggested = (
            partial(self._apply, excerpt=excerpt, section=section.key),
            excerpt.origin is Origin.SUGGESTED,
        )
        if deed == "mend":
            MendDialog(self._context, self._decision, section.key, excerpt).open()
        elif deed == "another" and suggested:
            self._passed_over = section
            on_it(editing.pass_over)
        elif deed == "remove" or (deed == "accept" and suggested):
            on_it(editing.remove if deed == "remove" else editing.accept)
            following = self._find(lambda _section, one: one.origin is Origin.SUGGESTED, self._current + 1)
            if suggested and following is not None:
                self._go_to(following)

    def _apply(self, edit: Callable[..., SavedDecision], **arguments: Any) -> None:
        self._context.controllers.edits.apply(self._decision, partial(edit, **arguments))

    def _accept_all(self) -> None:
        self._apply(editing.accept_all, brief=self.brief)

    def _write(self, section: BriefSection) -> None:
        SectionDialog(self._context, self._decision, section).open()

    def _offer_moves(self, brief: Brief, section: BriefSection) -> None:
        menu, keys = QMenu(self), [one.key for one in brief.sections]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        shown = [place for place, one in enumerate(brief.sections) if is_shown(one)]
        here = keys.index(section.key)
        above, below = [p for p in shown if p < here], [p for p in shown if p > here]
        moves = {
            _("Move to the Top"): above[:1],
            _("Move Up"): above[-1:],
            _("Move Down"): below[:1],
            _("Move to the End"): below[-1:],
        }
        others = [key for key in keys if key != section.key]
        for words, places in moves.items():
            place = places[0] if places else here
            order = [*others[:place], section.key, *others[place:]]
            menu.addAction(words, partial(self._apply, editing.reorder, keys=order)).setEnabled(bool(places))
        menu.popup(QCursor.pos())
