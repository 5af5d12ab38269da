"""An OpenDocument file's formatting: styles, what they inherit, and list definitions."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.ingest.builder import Effect
from lexreader.ingest.colours import is_blacked_out
from lexreader.ingest.office.lists import Level
from lexreader.ingest.prose.numerals import STYLE_BEGINNING_WITH, integer
from lexreader.ingest.xml.parsing import local_name

_STYLES = STYLE_BEGINNING_WITH | {"": "none", "а": "russianLower", "А": "russianUpper"}
_STYLES |= {
    "א": "hebrew2",
    "أ": "arabicAlpha",
    "α": "lowerGreek",
    "Α": "upperGreek",
    "가": "ganada",
    "ㄱ": "chosung",
}
_STYLES |= {
    "一": "chineseCounting",
    "①": "decimalEnclosedCircle",
    "ア": "aiueoFullWidth",
    "イ": "irohaFullWidth",
}
_STYLES |= {"１": "decimalFullWidth", "٠": "arabicIndic", "١": "arabicIndic", "甲": "ideographTraditional"}
_STYLES |= {"ก": "thaiLetters", "א, י": "hebrew1", "أ, ب, ج": "arabicAbjad", "01": "decimalZero"}


class Look(NamedTuple):
    """The formatting in force."""

    italic: bool = False
    bold: bool = False
    struck: bool = False
    hidden: bool = False
    name: str = ""  # of the nearest style that a person chose
    list_style: str | None = None
    shift: Effect | None = None
    ink: str = ""
    ground: str = ""

    @property
    def effect(self) -> Effect | None:
        return Effect.BLACKED_OUT if is_blacked_out(self.ground, self.ink) else self.shift


def attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class Styles:
    """A file's styles and list definitions."""

    def __init__(self, *parts: Element) -> None:
        self._styles: dict[tuple[str | None, str | None], dict[str, str]] = {}
        self.lists: dict[str, dict[int, Level]] = {}  # the headings' outline has the empty name
        for part in parts:
            for style in (*part.iterfind("{*}styles/*"), *part.iterfind("{*}automatic-styles/*")):
                self._add(style, chosen=part.find("{*}styles") is style.getparent())  # type: ignore[attr-defined]

    def _add(self, style: Element, chosen: bool) -> None:
        kind, settings = local_name(style), attributes(style)
        if kind == "style":
            for text in style.iterfind("{*}text-properties"):
                settings |= attributes(text)
            if chosen:
                settings["chosen"] = settings.get("display-name") or settings.get("name", "")
            self._styles[settings.get("family"), settings.get("name")] = settings
        elif kind in ("list-style", "outline-style"):
            levels = self.lists[settings.get("name", "")] = dict(map(_level, style))
            if kind == "outline-style":
                self.lists[""] = levels

    def look(self, family: str, name: str | None, outer: Look) -> Look:
        settings: dict[str, str] = {}
        for _ in range(20):  # styles may inherit in a circle
            if (style := self._styles.get((family, name))) is None:
                break
            settings = style | settings
            name = style.get("parent-style-name")
        if not settings:
            return outer
        slant, weight = settings.get("font-style"), settings.get("font-weight")
        stroke = settings.get("text-line-through-style")
        return Look(
            outer.italic if slant is None else slant != "normal",
            outer.bold if weight is None else weight == "bold" or integer(weight, 0) >= 600,
            outer.struck if stroke is None else stroke != "none",
            settings["display"] == "none" if "display" in settings else outer.hidden,
            settings.get("chosen", ""),
            settings.get("list-style-name"),
            _shift(settings["text-position"]) if "text-position" in settings else outer.shift,
            settings.get("color", outer.ink),
            settings.get("background-color", outer.ground),
        )

    def page_styles(self) -> set[str]:
        """The names of the page styles that the text may use."""
        return {"Standard", *(style.get("master-page-name", "") for style in self._styles.values())}


def _shift(position: str) -> Effect | None:
    """Such as "super 58%" or "-33% 100%"."""
    height = position.partition(" ")[0]
    share = {"super": 33, "sub": -33}.get(height) or integer(height.rstrip("%").partition(".")[0], 0)
    return None if abs(share) < 15 else Effect.RAISED if share > 0 else Effect.LOWERED


def _level(element: Element) -> tuple[int, Level]:
    settings = attributes(element)
    level = min(integer(settings.get("level"), 1), 10)
    if "num-format" not in settings:
        return level - 1, Level(settings.get("bullet-char", "•"), "bullet")
    shown = range(max(level - integer(settings.get("display-levels"), 1), 0) + 1, level + 1)
    numbers = ".".join(f"%{each}" for each in shown)
    template = settings.get("num-prefix", "") + numbers + settings.get("num-suffix", "")
    if exact := settings.get("num-list-format"):
        template = "".join(f"%{part}" if at % 2 else part for at, part in enumerate(exact.split("%")))
    counted = settings["num-format"]  # such as "a", or "א, י, ק, ..."
    style = next((_STYLES[counted[:size]] for size in (7, 4, 2, 1) if counted[:size] in _STYLES), "decimal")
    return level - 1, Level(
        template, style, integer(settings.get("start-value"), 1), settings.get("is-legal") == "true"
    )
