"""What is known of a user's model without loading it: its name, where it came from and how it measured."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from lexreader.core.errors import ModelError
from lexreader.i18n import _, ngettext
from lexreader.model.storage import DEFAULT

LONGEST_NAME = 60
_VERSIONED = re.compile(r"(.*)@(\d{1,6})")


@dataclass(frozen=True)
class History:
    """Where a model came from and how it measured. It is stored in the manifest by these names."""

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
    """An installed model, as it is listed."""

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
            return _("Comes with LexReader")
        count = self.history.decisions
        if self.history.imported:
            words = ngettext(
                "Imported {day}, from {count:,} decision", "Imported {day}, from {count:,} decisions", count
            )
        else:
            words = ngettext(
                "Trained {day}, from {count:,} decision", "Trained {day}, from {count:,} decisions", count
            )
        day = f"{datetime.fromisoformat(self.history.made).astimezone():%Y-%m-%d %H:%M}"
        return words.format(day=day, count=count)

    @property
    def result(self) -> str:
        before, after = self.history.wrong_before, self.history.wrong_after
        if before is None:
            return "" if self.shipped else _("Not tested")
        return _("Wrong sentences in 100: {before} before, {after} after").format(before=before, after=after)

    def answers_to(self, name: str) -> bool:
        if versioned := _VERSIONED.fullmatch(name):
            return same_name(versioned[1], self.history.name) and int(versioned[2]) == self.history.version
        return self.latest and same_name(name, self.history.name)


SHIPPED = ModelInfo(DEFAULT, History(DEFAULT))


def model_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise ModelError(_("A model needs a name."))
    if len(name) > LONGEST_NAME:
        raise ModelError(
            _("A model's name can have {longest_name} characters at most.").format(longest_name=LONGEST_NAME)
        )
    # Persian and the scripts of India need the two joiners.
    if not re.sub("[\u200c\u200d]", "", name).isprintable():
        raise ModelError(_("A model's name cannot hold control characters."))
    if same_name(name, DEFAULT):
        raise ModelError(
            _("The name {default} belongs to the model that comes with LexReader.").format(default=DEFAULT)
        )
    if _VERSIONED.fullmatch(name):
        raise ModelError(_("A model's name cannot end in @ and a number, which marks an earlier version."))
    return name


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def card_of(info: ModelInfo, base_name: str | None, base_card: str) -> str:
    """Written here, also for an imported model, whose file may bring no text."""
    lines = [f"# {_as_markdown(info.name)}", f"{info.origin}. {info.result}."]
    if base_name:
        lines.append(
            _(
                "It labels the decisions of the courts that it was trained on. All others are "
                "labelled by the model {base}."
            ).format(base=_as_markdown(base_name))
        )
    return "\n\n".join((*lines, base_card))


def _as_markdown(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
