"""What one window has open, and what holds for all of it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lexreader.app.library.library import DecisionSummary
from lexreader.core.annotations import Category
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.preferences import Preferences

if TYPE_CHECKING:
    from lexreader.model.model import Model


class Session:
    """The open decisions, and the settings and messages of one window."""

    def __init__(self) -> None:
        self.decisions: list[OpenDecision] = []
        self.current: OpenDecision | None = None  # the one on which commands act
        self.sides: list[OpenDecision] = []  # the left and the right while two are shown; one is `current`
        self.preferences = Observed(Preferences())
        self.categories: Observed[tuple[Category, ...]] = Observed(())
        self.recent: Observed[tuple[DecisionSummary, ...]] = Observed(())
        self.private = Observed(False)
        self.private_work: set[str] = set()  # the ids of decisions with work that only memory holds
        self.model: Observed[Model | None] = Observed(None)
        self.tabs_changed: Event[()] = Event()  # the list, its order, a title or the one in front
        self.opened: Event[()] = Event()
        self.closed: Event[()] = Event()
        self.status_shown: Event[str] = Event()  # passing news
        self.error_shown: Event[str] = Event()  # news that stays until it is dismissed

    @property
    def shown(self) -> list[OpenDecision]:
        return list(self.sides) or ([self.current] if self.current else [])

    @property
    def other_side(self) -> OpenDecision | None:
        return next((one for one in self.sides if one is not self.current), None)

    def add(self, decision: OpenDecision) -> None:
        if decision not in self.decisions:
            self.decisions.append(decision)
        self.turn_to(decision)
        self.opened.emit()

    def remove(self, decision: OpenDecision) -> None:
        index = self.decisions.index(decision)
        self.decisions.remove(decision)
        decision.close()
        if decision in self.sides:
            self.current, self.sides = next(one for one in self.sides if one is not decision), []
        elif decision is self.current:
            self.current = self.decisions[min(index, len(self.decisions) - 1)] if self.decisions else None
        self.tabs_changed.emit()
        self.closed.emit()

    def substitute(self, old: OpenDecision, new: OpenDecision) -> None:
        """Give a tab's place to another reading of its file."""
        self.decisions[self.decisions.index(old)] = new
        self.sides = [new if one is old else one for one in self.sides]
        old.close()
        self.turn_to(self.current if self.current and self.current is not old else new)
        self.closed.emit()

    def turn_to(self, decision: OpenDecision) -> None:
        """Bring a decision to the front. If two others are shown, it takes the side that has the focus."""
        if decision not in self.sides:
            self.sides = [decision if one is self.current else one for one in self.sides]
        self.current = decision
        self.tabs_changed.emit()

    def show_beside(self, decision: OpenDecision, in_tab_order: bool = False) -> None:
        """Show a decision to the right of the current one, and give it the focus."""
        assert self.current
        if decision not in self.decisions:
            self.decisions.insert(self.decisions.index(self.current) + 1, decision)
        self.sides = [self.current, decision]
        if in_tab_order:
            self.sides.sort(key=self.decisions.index)
        self.turn_to(decision)

    def show_alone(self, decision: OpenDecision) -> None:
        self.sides = []
        self.turn_to(decision)

    def reorder(self, old: int, new: int) -> None:
        self.decisions.insert(new, self.decisions.pop(old))

    def prefer(self, **choices: Any) -> None:
        self.preferences.set(replace(self.preferences.value, **choices))

    def show_status(self, news: str) -> None:
        self.status_shown.emit(news)

    def show_error(self, news: object) -> None:
        self.error_shown.emit(str(news))
