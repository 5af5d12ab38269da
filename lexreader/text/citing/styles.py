"""The citation styles, and which of them a decision's own lawyers use."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from lexreader.core.errors import LexReaderError
from lexreader.core.metadata import Metadata
from lexreader.core.reference import as_text
from lexreader.i18n import _, pgettext
from lexreader.paths import RESOURCES
from lexreader.text.citing.template import fill

PLAIN = "plain"  # the other styles take from it what they do not say
_TRANSLATED = {
    "Austrian": pgettext("citation style", "Austrian"),
    "German": pgettext("citation style", "German"),
    "Czech": pgettext("citation style", "Czech"),
    "Polish": pgettext("citation style", "Polish"),
    "French": pgettext("citation style", "French"),
    "Italian": pgettext("citation style", "Italian"),
    "European Court of Human Rights": pgettext("citation style", "European Court of Human Rights"),
    "Court of Justice of the EU": pgettext("citation style", "Court of Justice of the EU"),
    "Plain": pgettext("citation style", "Plain"),
}
Replacements = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Style:
    """How one legal tradition cites a decision. The styles' file explains each field."""

    name: str
    citation: str
    place: str
    quotation: str
    paragraph: Sequence[str]
    page: Sequence[str]
    note: Sequence[str]
    date: str
    months: str
    kinds: Mapping[str, str]
    sides: Mapping[str, str]
    chambers: Replacements
    courts: Replacements
    names: Replacements
    numbers: Replacements
    judges: Replacements
    finish: Replacements

    def written_date(self, iso: str) -> str:
        """A year that stands alone stays as it is."""
        if iso.isdecimal():
            return iso
        day = date.fromisoformat(iso)
        month = self.months.split()[day.month - 1]
        parts = {"day": day.day, "month": month, "m": day.month, "year": day.year}
        return as_text(fill(self.date, {name: str(value) for name, value in parts.items()}))


def replaced(words: str, replacements: Replacements) -> str:
    for pattern, replacement in replacements:
        words = re.sub(pattern, replacement, words)
    return words


def style_names() -> dict[str, str]:
    """Each style's key, with its name for a menu."""
    return {key: _TRANSLATED.get(table["name"], table["name"]) for key, table in _tables().items()}


def home_style(details: Metadata, language: str) -> str:
    """The key of the style that is used where the decision was given."""
    signs = "\n".join(value or "" for value in (details.court, details.number, details.citation))
    tables = _tables()
    for field, text in (("chosen_by", signs), ("chosen_by_title", details.title)):
        for key, table in tables.items():
            if language in table.get("languages", [language]) and re.search(table.get(field, "(?!)"), text):
                return key
    return next((key for key, table in tables.items() if language in table.get("default_for", ())), PLAIN)


def load_style(key: str, home: str = "", language: str = "") -> Style:
    """The style, as it varies for decisions in this language and from that home."""
    tables = _tables()
    if key not in tables:
        raise LexReaderError(
            _("There is no citation style called “{name}”; choose from {names}.").format(
                name=key, names=", ".join(tables)
            )
        )
    variants = tables[key].get("for", {})
    table = tables[PLAIN] | tables[key] | variants.get(language, {}) | variants.get(home, {})
    return Style(**{field: table[field] for field in Style.__annotations__})


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads((RESOURCES / "citation-styles.toml").read_text(encoding="utf-8"))
