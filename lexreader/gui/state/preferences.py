"""The user's choices about how decisions look."""

import re
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from lexreader.i18n import _, pgettext

THEMES = {
    "system": _("Follow the System"),
    "light": _("Light"),
    "dark": _("Dark"),
    "contrast": _("High Contrast"),
}
SPACINGS = {1.35: _("Compact"), 1.6: _("Comfortable"), 1.9: pgettext("line spacing", "Wide")}
LINE_LENGTHS = {
    62: pgettext("line length", "Narrow"),
    78: pgettext("line length", "Medium"),
    104: pgettext("line length", "Wide"),
}
ZOOMS = (60, 70, 80, 90, 100, 110, 120, 135, 150, 175, 200, 250, 300)

_CHOICES: dict[str, Container[object]] = {
    "theme": THEMES,
    "spacing": SPACINGS,
    "line_length": LINE_LENGTHS,
    "zoom": ZOOMS,
    "showing": ("text", "pages", "both"),
}


@dataclass(frozen=True)
class Preferences:
    """The user's settings. They are stored by the names of these fields."""

    theme: str = "system"
    font: str = "serif"  # "serif", "sans" or a family's name
    zoom: int = 100
    spacing: float = 1.6
    line_length: int = 78
    detailed: bool = False
    bands_only: bool = False
    voices: bool = True
    sidebar: bool = True
    outcome_card: bool = True
    colours: dict[str, str] = field(default_factory=dict)  # by the name of a label or part
    showing: str = "text"  # how a PDF opens
    scan_language: str = ""  # as Tesseract names it; empty has it worked out for each scan
    citation_style: str = ""  # empty has it chosen from each decision
    export_format: str = "docx"
    sender: str = ""  # the name under which the user shares their work
    launched: bool = False  # the tour starts by itself only the first time
    geometry: str = ""

    def to_stored(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_stored(cls, stored: object) -> "Preferences":
        """A value that this version does not know falls back to its default."""
        given = stored if isinstance(stored, Mapping) else {}
        defaults = cls()
        kept = {
            name: given[name]
            for name in (entry.name for entry in fields(cls))
            if type(given.get(name)) is type(getattr(defaults, name))
            and (name not in _CHOICES or given[name] in _CHOICES[name])
        }
        if kept.get("citation_style"):
            from lexreader.text.citing.styles import style_names

            kept["citation_style"] = kept["citation_style"] if kept["citation_style"] in style_names() else ""
        colours = kept.get("colours", {}).items()
        kept["colours"] = {kind: c for kind, c in colours if re.fullmatch("#[0-9a-fA-F]{6}", str(c))}
        return cls(**kept)
