"""What is known of a user's model without loading it: its name, where it came from and how it measured."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from lexreader.core.errors import ModelError
from lexreader.model.storage import DEFAULT

LONGEST_NAME = 60
_VERSIONED = re.compile(r"(.*)@(\d{1,6})")


@dataclass(frozen=True)
class History:
    name: str
    decisions: int = 0
    parent: str = DEFAULT
    imported: bool = False
    wrong_before: int | None = None  # sentences in 100, on decisions left out of training
    wrong_after: int | None = None
    version: int = 1
    made: str = ""
    library_ids: Mapping[str, str] = field(default_factory=dict)  # by digest: a decision's text may change


@dataclass(frozen=True)
class ModelInfo:
    id: str  # its folder, which owes nothing to its name
    history: History
    learned_from: frozenset[str] = frozenset()
    latest: bool = True

    @property
    def name(self) -> str:
        """A model that is trained again passes its name on, and is then known by its version."""
        return self.history.name if self.latest else f"{self.history.name}@{self.history.version}"

    @property
    def shipped(self) -> bool:
        return self.id == DEFAULT

    @property
    def origin(self) -> str:
        if self.shipped:
            return "Comes with LexReader"
        history = self.history
        day = f"{datetime.fromisoformat(history.made).astimezone():%d %b %Y, %H:%M}".lstrip("0")
        taught = counted(history.decisions, "decision")
        return f"{'Imported' if history.imported else 'Trained'} {day}, from {taught}"

    @property
    def result(self) -> str:
        before, after = self.history.wrong_before, self.history.wrong_after
        if before is None:
            return "" if self.shipped else "Not tested"
        return f"Wrong sentences in 100: {before} before, {after} after"

    def answers_to(self, name: str) -> bool:
        if versioned := _VERSIONED.fullmatch(name):
            return same_name(versioned[1], self.history.name) and int(versioned[2]) == self.history.version
        return self.latest and same_name(name, self.history.name)


SHIPPED = ModelInfo(DEFAULT, History(DEFAULT))


def model_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise ModelError("A model needs a name.")
    if len(name) > LONGEST_NAME:
        raise ModelError(f"A model's name can have {LONGEST_NAME} characters at most.")
    # Persian and the scripts of India need the two joiners.
    if not re.sub("[\u200c\u200d]", "", name).isprintable():
        raise ModelError("A model's name cannot hold control characters.")
    if same_name(name, DEFAULT):
        raise ModelError(f"The name {DEFAULT} belongs to the model that comes with LexReader.")
    if _VERSIONED.fullmatch(name):
        raise ModelError("A model's name cannot end in @ and a number, which marks an earlier version.")
    return name


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def card_of(info: ModelInfo, base_name: str | None, base_card: str) -> str:
    """Written here, also for an imported model, whose file may bring no text."""
    lines = [f"# {_as_markdown(info.name)}", f"{info.origin}. {info.result}."]
    if base_name:
        lines.append(
            "It labels the decisions of the courts that it was taught. "
            f"All others are labelled by the model {_as_markdown(base_name)}."
        )
    return "\n\n".join((*lines, base_card))


def _as_markdown(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
