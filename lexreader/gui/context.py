"""What a command can reach."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lexreader.gui.flows.backstage import Backstage
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.desk import Desk

if TYPE_CHECKING:
    from lexreader.gui.reader.tab import DecisionTab
    from lexreader.gui.window import Window


@dataclass
class Context:
    flows: Backstage
    window: "Window"
    actions: dict[str, QAction] = field(default_factory=dict)
    menus: dict[str, QMenu] = field(default_factory=dict)
    tab_in_front: "DecisionTab | None" = None  # None also while another view hides the reader

    @property
    def desk(self) -> Desk:
        return self.flows.desk

    @property
    def tab(self) -> "DecisionTab":
        """For commands whose condition has made sure that there is one."""
        assert self.tab_in_front
        return self.tab_in_front

    @property
    def decision(self) -> OpenDecision:
        return self.tab.decision
