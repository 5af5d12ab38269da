"""A DOCX file's formatting: styles, what they inherit, and list definitions."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.ingest.builder import Effect, shifted_by
from lexreader.ingest.colours import is_blacked_out_in_word
from lexreader.ingest.office.lists import DEPTHS, Level, WordList
from lexreader.ingest.prose.numerals import integer
from lexreader.ingest.symbol_fonts import symbol
from lexreader.ingest.xml.parsing import local_name

Properties = dict[str, str]
_OFF = ("0", "false", "off")
_UNREAD = frozenset({"sz", "szCs", "lang", "bCs", "iCs", "spacing", "ind", "jc", "tabs", "u", "noProof"})
_EFFECTS = frozenset({"highlight", "color", "vertAlign", "position"})
_TOGGLES = ("b", "i", "strike", "dstrike", "vanish")


def attribute(element: Element | None, name: str = "val") -> str | None:
    """Strict and transitional files differ in their namespace, so it is taken from the element."""
    return None if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name)


def value_of(parent: Element, child: str) -> str | None:
    return attribute(parent.find("{*}" + child))


def properties(element: Element | None) -> Properties:
    """The settings in a pPr, rPr or the like. What a tracked change replaced is nested, and so left out."""
    found: Properties = {}
    for child in () if element is None else element:
        if (name := local_name(child)) == "numPr":
            found |= properties(child)
        elif name == "shd":
            found[name] = attribute(child, "color" if attribute(child) == "solid" else "fill") or ""
        elif name not in _UNREAD:
            found[name] = attribute(child, "ascii" if name == "rFonts" else "val") or ""
    return found


def is_on(settings: Properties, name: str) -> bool:
    return settings.get(name, "0") not in _OFF


def effect_of(run: Properties, paragraph: Properties) -> Effect | None:
    """Whether a run is blacked out, raised or lowered."""
    if _EFFECTS.isdisjoint(run):
        return None
    ink, shading = run.get("color", "auto"), run.get("shd") or paragraph.get("shd", "")
    if is_blacked_out_in_word(run.get("highlight", ""), shading, ink):
        return Effect.BLACKED_OUT
    shift = {"superscript": Effect.RAISED, "subscript": Effect.LOWERED}.get(run.get("vertAlign", ""))
    return shift or shifted_by(integer(run.get("position"), 0))


class Look(NamedTuple):
    """How a run is shown."""

    hidden: bool
    italic: bool
    bold: bool
    struck: bool
    effect: Effect | None
    font: str


class Styles:
    """A file's paragraph and character styles."""

    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._resolved: dict[tuple[str | None, str], Properties] = {}
        self._looks: dict[tuple[object, ...], Look] = {}
        defaults = (s for s in self._styles.values() if attribute(s, "default") not in (None, *_OFF))
        self._default = next(
            (attribute(s, "styleId") for s in defaults if attribute(s, "type") == "paragraph"), None
        )

    def paragraph(self, direct: Properties) -> Properties:
        return self._inherited(direct.get("pStyle", self._default), "pPr") | direct

    def run(self, paragraph: Properties, direct: Properties) -> Properties:
        settings = self._inherited(paragraph.get("pStyle", self._default), "rPr")
        if "rStyle" in direct:
            character = self._inherited(direct["rStyle"], "rPr")
            # Italics in a character style switch a paragraph style's italics off.
            toggled = {name: str(int(is_on(settings, name) != is_on(character, name))) for name in _TOGGLES}
            settings = settings | character | toggled
        return settings | direct

    def look(self, paragraph: Properties, direct: Properties) -> Look:
        """A file has thousands of runs, but few looks."""
        key = (paragraph.get("pStyle"), paragraph.get("shd"), *direct.items())
        if key not in self._looks:
            settings = self.run(paragraph, direct)
            self._looks[key] = Look(
                is_on(settings, "vanish") or "del" in settings or "moveFrom" in settings,
                is_on(settings, "i"),
                is_on(settings, "b"),
                is_on(settings, "strike") or is_on(settings, "dstrike"),
                effect_of(settings, paragraph),
                direct.get("rFonts", ""),
            )
        return self._looks[key]

    def _inherited(self, style_id: str | None, group: str) -> Properties:
        if (style_id, group) not in self._resolved:
            self._resolved[style_id, group] = {}  # ends a circle of styles
            if (style := self._styles.get(style_id)) is not None:
                base = self._inherited(value_of(style, "basedOn"), group)
                own = properties(style.find("{*}" + group))
                self._resolved[style_id, group] = base | own | {"name": value_of(style, "name") or ""}
        return self._resolved[style_id, group]


def lists(part: Element, styles: Styles) -> dict[int, WordList]:
    """A file's lists, by the id that paragraphs give."""
    definitions = {attribute(each, "abstractNumId"): each for each in part.iterfind("{*}abstractNum")}
    instances = {attribute(each, "numId"): each for each in part.iterfind("{*}num")}
    by_style = {name: key for key, each in definitions.items() if (name := value_of(each, "styleLink"))}
    levels = {key: _levels(each.findall("{*}lvl")[:DEPTHS], {}) for key, each in definitions.items()}
    links = {key: value_of(each, "numStyleLink") for key, each in definitions.items()}
    found = {}
    for list_id, instance in instances.items():
        key = value_of(instance, "abstractNumId")
        if style := links.get(key):  # the definition is that of a list style
            own = instances.get(styles.paragraph({"pStyle": style}).get("numId"))
            key = by_style.get(style) or (key if own is None else value_of(own, "abstractNumId"))
        if key in levels:
            restarts = {
                integer(attribute(override, "ilvl"), 0): integer(start, 1)
                for override in instance.iterfind("{*}lvlOverride")
                if (start := value_of(override, "startOverride")) is not None
            }
            overridden = _levels(instance.findall("{*}lvlOverride/{*}lvl"), levels[key])
            found[integer(list_id, 0)] = WordList(key, overridden, restarts)
    return found


def _levels(elements: list[Element], inherited: dict[int, Level]) -> dict[int, Level]:
    levels = dict(inherited)
    for element in elements:
        depth, settings = integer(attribute(element, "ilvl"), 0), properties(element)
        base = inherited.get(depth, Level(start=0))
        levels[depth] = Level(
            _template(element, settings.get("lvlText", base.template)),
            settings.get("numFmt", base.style),
            integer(settings.get("start"), base.start),
            is_on(settings, "isLgl"),
            integer(settings.get("lvlRestart"), base.restart_after),
        )
    return levels


def _template(level: Element, text: str) -> str:
    """A bullet may be a check box in a symbol font."""
    if len(text) != 1:
        return text
    drawn = symbol(ord(text), attribute(level.find("{*}rPr/{*}rFonts"), "ascii") or "")
    return drawn if drawn in "☐☑☒" else text
