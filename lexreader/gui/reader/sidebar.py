"""The sidebar: the outline, the user's notes or the citations, over the legend."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QTabBar, QWidget

from lexreader.gui.context import Context
from lexreader.gui.reader.citations_panel import CitationsPanel
from lexreader.gui.reader.legend import Legend
from lexreader.gui.reader.notes_panel import NotesPanel
from lexreader.gui.reader.opinions_panel import OpinionsPanel
from lexreader.gui.reader.outline_panel import OutlinePanel
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import column, row, with_accessible_name
from lexreader.gui.widgets.fitting import Scrolling
from lexreader.i18n import _


class Sidebar(QFrame):
    """The tabs of panels to the left of the text."""

    def __init__(self, context: Context, decision: OpenDecision, appearance: Observed[Appearance]) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.outline = OutlinePanel(decision, appearance)
        self.opinions = OpinionsPanel(context, decision, appearance)
        structure = QWidget()
        structure.setLayout(column(self.opinions, self.outline, gap=4))
        self.notes = NotesPanel(context, decision, appearance)
        self.citations = CitationsPanel(context, decision, appearance)
        self.legend = Legend(decision, appearance)
        self._legend_area = Scrolling(self.legend)
        self._legend_area.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._panels = QStackedWidget()
        self._panels.setContentsMargins(6, 6, 4, 0)
        self._choice = with_accessible_name(
            QTabBar(drawBase=False, usesScrollButtons=False), _("Sidebar panels")
        )
        self._pages = {"outline": structure, "notes": self.notes, "citations": self.citations}
        for name, panel in zip((_("Outline"), _("Notes"), _("Citations")), self._pages.values(), strict=True):
            self._choice.addTab(name)
            self._panels.addWidget(panel)
        self._choice.currentChanged.connect(self._panels.setCurrentIndex)
        self.setLayout(
            column(row(self._choice, margins=(8, 4, 8, 0)), self._panels, self._legend_area, gap=0)
        )

    def minimumSizeHint(self) -> QSize:
        """As wide as the names of its panels, and lower than their lists, which give way."""
        return QSize(max(190, self._choice.sizeHint().width() + 16), 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The legend and the opinions scroll before they crowd the outline out."""
        self._legend_area.setMaximumHeight(self.height() * 2 // 5)
        self.opinions.keep_within(self.height() // 4)

    def turn_to(self, name: str) -> None:
        self._choice.setCurrentIndex(self._panels.indexOf(self._pages[name]))
        getattr(self, name).setFocus()
