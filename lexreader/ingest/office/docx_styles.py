"""A DOCX file's formatting: styles, what they inherit, and list definitions."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexreader.ingest.office.lists import DEPTHS, Level, WordList
from lexreader.ingest.prose.numerals import integer
from lexreader.ingest.xml.parsing import local_name

Properties = dict[str, str]
_OFF = ("0", "false", "off")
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
        else:
            found[name] = attribute(child) or ""
    return found


def is_on(settings: Properties, name: str) -> bool:
    return settings.get(name, "0") not in _OFF


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._resolved: dict[tuple[str | None, str], Properties] = {}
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
            settings = character | toggled
        return settings | direct

    def _inherited(self, style_id: str | None, group: str) -> Properties:
        if (style_id, group) not in self._resolved:
            self._resolved[style_id, group] = {}  # ends a circle of styles
            if (style := self._styles.get(style_id)) is not None:
                base = self._inherited(value_of(style, "basedOn"), group)
                own = properties(style.find("{*}" + group))
                self._resolved[style_id, group] = base | own | {"name": value_of(style, "name") or ""}
        return self._resolved[style_id, group]

    def lineage(self, style_id: str | None) -> Iterator[str]:
        for _ in range(20):  # styles may inherit in a circle
            if style_id is None or style_id not in self._styles:
                return
            yield style_id
            style_id = value_of(self._styles[style_id], "basedOn")


class Lists:
    def __init__(self, part: Element) -> None:
        definitions = {attribute(each, "abstractNumId"): each for each in part.iterfind("{*}abstractNum")}
        by_style = {name: each for each in definitions.values() if (name := value_of(each, "styleLink"))}
        self._levels = {each: each.findall("{*}lvl")[:DEPTHS] for each in definitions.values()}
        self._links = {each: value_of(each, "numStyleLink") or "" for each in definitions.values()}
        self.by_id: dict[int, WordList] = {}
        self.depth_of_style: dict[tuple[int, str | None], int] = {}
        for instance in part.iterfind("{*}num"):
            if (definition := definitions.get(value_of(instance, "abstractNumId"))) is not None:
                definition = by_style.get(self._links[definition], definition)
                self._add(integer(attribute(instance, "numId"), 0), definition, instance)

    def _add(self, list_id: int, definition: Element, instance: Element) -> None:
        levels, restarts = {}, {}
        for level in (*self._levels[definition], *instance.iterfind("{*}lvlOverride/{*}lvl")):
            depth, settings = integer(attribute(level, "ilvl"), 0), properties(level)
            self.depth_of_style[list_id, settings.get("pStyle")] = depth
            levels[depth] = Level(
                settings.get("lvlText", ""),
                settings.get("numFmt", "decimal"),
                integer(settings.get("start"), 0),
                is_on(settings, "isLgl"),
                integer(settings.get("lvlRestart"), 9),
            )
        for override in instance.iterfind("{*}lvlOverride"):
            if (start := value_of(override, "startOverride")) is not None:
                restarts[integer(attribute(override, "ilvl"), 0)] = integer(start, 1)
        self.by_id[list_id] = WordList(attribute(definition, "abstractNumId"), levels, restarts)
