"""Actions are records. This turns a table of them into menus and shortcuts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QColor, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from lexreader.gui.context import Context
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.theme.icons import icon, swatch
from lexreader.gui.widgets.basic import caption, spoken_tooltip
from lexreader.i18n import _

Condition = Callable[[Context], object]
Key = str | QKeySequence.StandardKey


def always(context: Context) -> bool:
    return True


@dataclass(frozen=True)
class Action:
    """One command of the menus: its words, its keys, and when it can be used."""

    name: str
    text: str
    run: Callable[[Context], object]
    keys: tuple[Key, ...] = ()
    enabled: Condition = always
    checked: Condition | None = None
    icon: str = ""
    short: str = ""  # on a button
    # For an action that the user's data names and colours. None hides it.
    caption_of: Callable[[Context], tuple[str, QColor] | None] | None = None
    role: QAction.MenuRole = QAction.MenuRole.NoRole


@dataclass(frozen=True)
class Menu:
    """A menu, as a record."""

    title: str
    items: Sequence["Action | Menu | None"] = ()  # None is a separator
    listing: Callable[[Context], Iterable[Action]] | None = None  # listed afresh each time it opens
    one_of: bool = False
    name: str = ""  # for a menu that buttons and context menus show too

    def walk(self) -> Iterator[tuple["Menu", Action]]:
        for item in self.items:
            if isinstance(item, Menu):
                yield from item.walk()
            elif item:
                yield self, item


class MenuBar(QMenuBar):
    """The menus, built from the table of actions and kept in step with the window's state."""

    def __init__(self, context: Context, table: Sequence[Menu]) -> None:
        super().__init__(context.window)
        self._context = context
        self._met: dict[Condition, bool] = {}
        self._records = [action for menu in table for __, action in menu.walk()]
        for menu in table:
            self.addMenu(self._menu(menu))
        # Some desktops take the menu bar out of the window, and its shortcuts with it.
        context.window.addActions(list(context.actions.values()))

    def refresh(self) -> None:
        met = {condition: bool(condition(self._context)) for condition in {r.enabled for r in self._records}}
        for record in self._records:
            action = self._context.actions[record.name]
            if met[record.enabled] != self._met.get(record.enabled):
                action.setEnabled(met[record.enabled])
            if record.checked:
                action.setChecked(bool(record.checked(self._context)))
        self._met = met

    def redraw(self, appearance: Appearance) -> None:
        for record in self._records:
            action = self._context.actions[record.name]
            if record.icon:
                action.setIcon(icon(record.icon, appearance.theme.ink))
            if record.caption_of:
                shown = record.caption_of(self._context)
                action.setVisible(shown is not None)
                if shown:
                    action.setText(caption(shown[0]))
                    action.setIcon(swatch(shown[1]))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            words = spoken(action.text()) + (f" ({keys})" if keys else "")
            action.setToolTip(spoken_tooltip(words) if record.caption_of else words)

    def _menu(self, record: Menu) -> QMenu:
        menu = QMenu(record.title, self)
        if record.name:
            self._context.menus[record.name] = menu
        group = QActionGroup(menu) if record.one_of else None
        for item in record.items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Menu):
                menu.addMenu(self._menu(item))
            else:
                action = self._context.actions[item.name] = self._action(item, self._context.window)
                menu.addAction(action)
                if group:
                    group.addAction(action)
        if listing := record.listing:
            menu.aboutToShow.connect(lambda: self._list(menu, listing(self._context)))
        return menu

    def _list(self, menu: QMenu, records: Iterable[Action]) -> None:
        menu.clear()
        for record in records:
            menu.addAction(action := self._action(record, menu))
            action.setChecked(bool(record.checked and record.checked(self._context)))
        if menu.isEmpty():
            menu.addAction(_("Nothing Yet")).setEnabled(False)

    def _action(self, record: Action, parent: QObject) -> QAction:
        action = QAction(record.text, parent)
        action.setMenuRole(record.role)
        action.setCheckable(record.checked is not None)
        action.setIconVisibleInMenu(record.caption_of is not None)
        if record.short:
            action.setIconText(record.short)
        bindings = (
            [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in record.keys
        )
        action.setShortcuts(list({key.toString(): key for keys in bindings for key in keys}.values()))
        action.triggered.connect(lambda: self._run(record))
        return action

    def _run(self, record: Action) -> None:
        record.run(self._context)
        self.refresh()


def spoken(text: str) -> str:
    """A menu's wording without its accelerator mark and ellipsis."""
    return "&".join(piece.replace("&", "") for piece in text.split("&&")).rstrip("…")
