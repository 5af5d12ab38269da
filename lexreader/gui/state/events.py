"""How state tells its subscribers that it changed."""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Value = TypeVar("Value")


class Event(Generic[*Arguments]):
    """A list of listeners to call, like a Qt signal."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[*Arguments], object]] = []

    def subscribe(self, listener: Callable[[*Arguments], object]) -> None:
        self._listeners.append(listener)

    def emit(self, *arguments: *Arguments) -> None:
        for listener in tuple(self._listeners):
            listener(*arguments)

    def clear(self) -> None:
        self._listeners.clear()


class Observed(Generic[Value]):
    """A value that others follow."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.changed: Event[()] = Event()

    def set(self, value: Value) -> None:
        if value is not self.value and value != self.value:
            self.value = value
            self.changed.emit()
