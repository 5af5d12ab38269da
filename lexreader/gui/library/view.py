"""The library: a search over a list of decisions, beside the collections."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSplitter, QStackedWidget, QToolButton, QWidget

from lexreader.app.library.search import Search
from lexreader.core.labels import Label, LabelOrPart, Part, parts_of
from lexreader.gui.context import Context
from lexreader.gui.library.collections_panel import CollectionsPanel
from lexreader.gui.library.filters import ChipBar, FilterForm
from lexreader.gui.library.job_bar import JobBar
from lexreader.gui.library.list_model import ORDERS, DecisionListModel
from lexreader.gui.library.rows import DecisionList
from lexreader.gui.library.selection import SelectionActions
from lexreader.gui.state.events import Observed
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon, swatch
from lexreader.gui.widgets.basic import (
    column,
    plain_label,
    quiet_button,
    row,
    shortened,
    with_accessible_name,
)
from lexreader.gui.widgets.fitting import HintedField, let_narrow
from lexreader.i18n import _, ngettext

_WITHIN: dict[str, LabelOrPart | None] = {
    _("Anywhere"): None,
    **{
        _("In {part}").format(part=label.display_name): label
        for label in (Label.BACKGROUND, Label.ANALYSIS, Label.OUTCOME)
    },
    **{
        _("In {part}").format(part=part.display_name): part
        for part in Part
        if len(part.label.parts) > 1 or part is Part.HEADING
    },
    _("In my notes and highlights"): None,  # the last
}


class LibraryView(QSplitter):
    """The Library tab."""

    def __init__(self, context: Context) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._context, self._library, session = context, context.controllers.library, context.session
        self._appearance = Observed(Appearance.of(session.preferences.value))
        self.list_model = DecisionListModel(context.controllers.storage)
        self.query = with_accessible_name(
            HintedField(_('Words, "a phrase" or a question'), _("Search")), _("Search the library")
        )
        self.query.setClearButtonEnabled(True)
        self.query.setMaxLength(1000)
        self._glass = self.query.addAction(icon("find"), QLineEdit.ActionPosition.LeadingPosition)
        self._glass.setText(self.query.accessibleName())
        for button in self.query.findChildren(QToolButton):  # Qt leaves the one that clears unnamed
            button.setAccessibleName(button.text() or QCoreApplication.translate("QShortcut", "Clear"))
        self.within, self.order = (
            with_accessible_name(QComboBox(), _("Search within")),
            with_accessible_name(QComboBox(), _("Order")),
        )
        self.within.addItems(list(_WITHIN))
        let_narrow(self.within)
        self.query.setMinimumWidth(160)
        self.within.setMaxVisibleItems(len(_WITHIN))
        self.order.addItems(list(map(_, ORDERS)))
        self.by_meaning = quiet_button(_("By Meaning"), self._arrange)
        self.by_meaning.setToolTip(_("Find passages that say this in other words, or in another language"))
        self.by_meaning.setCheckable(True)
        self.filter, self.filters = quiet_button(_("Filter") + " ▾", self._show_filters), FilterForm(self)
        self.chips, self.remark = ChipBar(), plain_label(role="muted", wrap=True)
        self._like: tuple[Search, str] | None = None  # a search for more like something, and its name
        self.rows = DecisionList(self.list_model, self._appearance)
        self.collections_panel = CollectionsPanel(context, self.list_model)
        self.job_bar = JobBar(self._library)
        self.selection = SelectionActions(context, self.list_model, self.rows, self.collections_panel)
        self.nothing, self._advice = plain_label(role="strong"), plain_label(role="muted")
        self._pages = QStackedWidget()
        self._lay_out()

        self.typing = QTimer(self, singleShot=True, interval=120)
        self.typing.timeout.connect(self._arrange)
        self._arriving = QTimer(self, singleShot=True, interval=2_500)
        self._arriving.timeout.connect(self.list_model.reload)
        self.query.textChanged.connect(lambda: self.typing.start())
        self.query.textEdited.connect(self._end_similar)
        self.filters.changed.connect(lambda: self.typing.start())
        self.query.returnPressed.connect(self._go_to_the_list)
        self.within.currentIndexChanged.connect(self._arrange)
        self.order.currentIndexChanged.connect(self._arrange)
        self.collections_panel.chosen.connect(self._arrange)
        self.list_model.modelReset.connect(self._explain_an_empty_list)
        self.list_model.modelReset.connect(self._remark_on_the_results)
        self.list_model.library_changed.connect(self._explain_an_empty_list)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.focus_search)
        down = QShortcut(QKeySequence("Down"), self.query)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self._go_to_the_list)
        self._library.changed.subscribe(self._reload)
        self._library.caught_up.subscribe(lambda: self.list_model.reload() if self.isVisible() else None)
        self._library.activity.changed.subscribe(self._show_arrivals)
        session.private.changed.subscribe(self._clear)
        session.preferences.changed.subscribe(self._redraw)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._redraw)
        self._redraw()

    def add(self, paths: Sequence[str]) -> None:
        """They join the collection that is shown."""
        self._library.add(paths, self.list_model.library_filter.collection)

    def focus_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def show_similar(self, decision_id: str, name: str, passage: str = "") -> None:
        """List the other decisions that are like one, or that have a passage like this one of it."""
        self._like = Search(passage, meaning=True, like=decision_id), name
        self.query.clear()
        self._arrange()

    def event(self, event: QEvent) -> bool:
        # Another window or a command may have changed the library.
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._reload()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # Accepting a move would tell the file manager to delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.add([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])

    def _lay_out(self) -> None:
        tools, blank, main = QFrame(), QFrame(), QWidget()
        controls = self.query, self.within, self.by_meaning, self.filter, self.order
        tools.setObjectName("tools")
        blank.setObjectName("paper")
        tools.setLayout(row(*controls, margins=(14, 8, 12, 8)))
        self.remark.setContentsMargins(18, 6, 12, 6)
        self.remark.hide()
        blank.setLayout(
            column(None, row(None, self.nothing, None), row(None, self._advice, None), None, None)
        )
        self._pages.addWidget(self.rows)
        self._pages.addWidget(blank)
        body = column(tools, self.chips, self.remark, self.job_bar, self._pages, self.selection, gap=0)
        body.setStretch(4, 1)
        main.setLayout(body)
        self.addWidget(self.collections_panel)
        self.addWidget(main)
        self.setStretchFactor(1, 1)
        self.setSizes([230, 900])
        for earlier, later in pairwise((self.collections_panel.list, *controls, self.rows)):
            self.setTabOrder(earlier, later)
        self.setAcceptDrops(True)
        self.setFocusProxy(self.query)

    def _redraw(self) -> None:
        self._appearance.set(appearance := Appearance.of(self._context.session.preferences.value))
        self._glass.setIcon(icon("find", appearance.theme.muted))
        for index, kind in enumerate(_WITHIN.values()):
            if kind:
                self.within.setItemIcon(index, swatch(appearance.colour(kind)))

    def _reload(self) -> None:
        if self.isVisible():
            self.list_model.reload()
            self._library.update_index()

    def _show_arrivals(self) -> None:
        if self.isVisible() and self._library.activity.value.done and not self._arriving.isActive():
            self._arriving.start()

    def _arrange(self) -> None:
        self.typing.stop()
        kind = list(_WITHIN.values())[self.within.currentIndex()]
        sought = (
            self._like[0] if self._like else Search(self.query.text(), meaning=self.by_meaning.isChecked())
        )
        sought = sought._replace(
            parts=parts_of(kind) if kind else (), own=self.within.currentIndex() == len(_WITHIN) - 1
        )
        self.list_model.sought = sought = self.filters.applied_to(sought)
        like = (
            [(_("Like “{title}”").format(title=shortened(self._like[1], 40)), self._end_similar)]
            if self._like
            else []
        )
        self.chips.show_chips([*like, *self.filters.chips()])
        self.list_model.order = list(ORDERS)[self.order.currentIndex()]
        self.order.setItemText(
            0, _("Best match") if sought.has_words or sought.like else _(next(iter(ORDERS)))
        )
        self.rows.clearSelection()
        self.rows.scrollToTop()
        self.list_model.arrange()

    def _show_filters(self) -> None:
        self.filters.drop_from(self.filter, (card.details.court for card in self.list_model.cards.values()))

    def _end_similar(self) -> None:
        self._like = None
        self.typing.start()

    def _clear(self) -> None:
        self.query.clear()
        self.filters.clear()
        self._end_similar()

    def _remark_on_the_results(self) -> None:
        results, remarks = self.list_model.results, []
        if results.ids and len(results.partial) == len(results.ids):
            remarks.append(_("No decision has all these words. These come nearest."))
        if unheard := self.list_model.lacking_voices:
            remarks.append(
                ngettext(
                    "LexReader is still finding who speaks in {count:,} decision.",
                    "LexReader is still finding who speaks in {count:,} decisions.",
                    unheard,
                ).format(count=unheard)
            )
        self.remark.setText(" ".join(remarks))
        self.remark.setVisible(bool(remarks))

    def _go_to_the_list(self) -> None:
        if self.typing.isActive():
            self._arrange()
        elif self.list_model.rows:
            self.rows.setFocus()
            self.rows.setCurrentIndex(self.list_model.index(0))

    def _explain_an_empty_list(self) -> None:
        list_model = self.list_model
        if not list_model.cards:
            advice = _("Drop files or folders here. What you open or add is kept on this computer.")
            if self._context.session.private.value:
                advice = _(
                    "Drop files or folders here. What you open or add is kept until you leave private mode."
                )
            words = _("Your library is empty"), advice
        elif list_model.found_by and self.chips.buttons:
            words = _("Nothing found"), _("Take a filter off to find more.")
        elif list_model.found_by:
            words = _("Nothing found"), _("Try fewer words, or put OR between them.")
        elif list_model.library_filter.duplicates:
            words = _("No duplicates"), ""
        else:
            words = (
                _("This collection is empty"),
                _("Drop files here, or select decisions and choose Collections."),
            )
        self.nothing.setText(words[0])
        self._advice.setText(words[1])
        self._pages.setCurrentIndex(int(not list_model.rows))
