"""What a command can reach.

Widgets are handed the context, and commands act on widgets. The protocols here stand for those widgets, so
that imports run one way.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from lexreader.core.document import NoteReference, Span
from lexreader.core.labels import Part
from lexreader.gui.controllers.controllers import Controllers
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.session import Session
from lexreader.gui.theme.appearance import Appearance


class Tab(Protocol):
    """What commands ask of a decision's tab. `reader.tab.DecisionTab` documents each."""

    decision: OpenDecision
    appearance: Observed[Appearance]

    @property
    def sidebar_shown(self) -> bool: ...
    @property
    def brief_shown(self) -> bool: ...
    def show_sidebar(self, wanted: bool, panel: str = "") -> None: ...
    def toggle_brief(self) -> None: ...
    def reveal_in_brief(self, section: str, span: Span) -> None: ...
    def open_find(self) -> None: ...
    def find_from(self, hit: Span, parts: Collection[Part]) -> None: ...
    def show_footnote(self, marker: NoteReference) -> None: ...
    def copy_from_panel(self) -> bool: ...
    def return_to_text(self) -> None: ...


class LibraryPage(Protocol):
    """What commands ask of the Library tab."""

    def add(self, paths: Sequence[str]) -> None: ...
    def focus_search(self) -> None: ...
    def show_similar(self, decision_id: str, name: str, passage: str = "") -> None: ...


class ViewSwitcher(Protocol):
    """Brings a top-level view to the front."""

    def show_library(self) -> LibraryPage: ...
    def show_training(self) -> object: ...


@dataclass
class Context:
    """The controllers, the window, its actions by name, and the tab in front."""

    controllers: Controllers
    window: QMainWindow
    views: ViewSwitcher
    actions: dict[str, QAction] = field(default_factory=dict)
    menus: dict[str, QMenu] = field(default_factory=dict)
    tab_in_front: Tab | None = None  # None also while another view hides the reader

    @property
    def session(self) -> Session:
        return self.controllers.session

    @property
    def tab(self) -> Tab:
        """The tab in front, for commands whose condition has made sure that there is one."""
        assert self.tab_in_front
        return self.tab_in_front

    @property
    def decision(self) -> OpenDecision:
        return self.tab.decision
