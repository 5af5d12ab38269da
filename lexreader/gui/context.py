"""What a command can reach."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lexreader.gui.controllers.controllers import Controllers
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.session import Session

if TYPE_CHECKING:
    from lexreader.gui.main_window import MainWindow
    from lexreader.gui.reader.tab import DecisionTab


@dataclass
class Context:
    controllers: Controllers
    window: "MainWindow"
    actions: dict[str, QAction] = field(default_factory=dict)
    menus: dict[str, QMenu] = field(default_factory=dict)
    tab_in_front: "DecisionTab | None" = None  # None also while another view hides the reader

    @property
    def session(self) -> Session:
        return self.controllers.session

    @property
    def tab(self) -> "DecisionTab":
        """For commands whose condition has made sure that there is one."""
        assert self.tab_in_front
        return self.tab_in_front

    @property
    def decision(self) -> OpenDecision:
        return self.tab.decision
