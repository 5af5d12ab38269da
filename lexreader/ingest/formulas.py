"""Equations as a line of text, from Word's OMML or from MathML: a third must never be read as 13."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from lexreader.ingest.prose.raised import lowered, raised
from lexreader.ingest.xml.parsing import local_name

UNREADABLE_FORMULA = "[formula]"  # one that the file holds only as a picture or another program's object
_TERM = re.compile(r"[\w.,%]+|\([^()]*\)")
_FIGURE = re.compile(r"[-+−]?\d+")
_NOT_SHOWN = ("annotation", "annotation-xml", "del", "moveFrom", "phant", "mphantom")
_EQ_SWITCH = re.compile(r"\\(f|r|s ?\\up|s ?\\do)[ \d]*\(([^()]*)\)", re.IGNORECASE)


def formula_text(element: Element) -> str:
    """The two vocabularies share no element's name, so one table serves both."""
    name = local_name(element)
    if name in _NOT_SHOWN or name.endswith("Pr"):
        return ""
    if name in _LAYOUTS:
        parts = [formula_text(child) for child in element if not local_name(child).endswith("Pr")]
        return _LAYOUTS[name](element, [*parts, "", "", ""] if name not in _LISTS else parts)
    text = element.text or ""
    joined = text if name == "t" else text.strip()
    for child in element:
        following = formula_text(child)
        # 2 and a half is not 21/2.
        is_mixed = joined[-1:].isdigit() and local_name(child) in ("f", "mfrac")
        joined += " " + following if is_mixed else following
    return joined


def equation_field_text(instruction: str) -> str:
    r"""Word's older EQ field, such as "\f(1,3)"."""

    def layout(found: re.Match[str]) -> str:
        switch = found[1].lower()
        first, _, second = found[2].partition(";" if ";" in found[2] else ",")
        if switch == "f":
            return _fraction(first, second)
        if switch == "r":
            return _root(second, first) if second else _root(first, "")
        return _scripts("", "", found[2]) if switch.endswith("up") else _scripts("", found[2], "")

    for _ in range(5):
        instruction = _EQ_SWITCH.sub(layout, instruction)
    return UNREADABLE_FORMULA if "\\" in instruction else instruction.strip()


def _term(text: str) -> str:
    text = text.strip()
    return text if _TERM.fullmatch(text) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{_term(above)}/{_term(below)}"


def _scripts(base: str, below: str, above: str) -> str:
    if below:
        base += lowered(below) if _FIGURE.fullmatch(below) else f"_{_term(below)}"
    if above:
        base += raised(above) if _FIGURE.fullmatch(above) else f"^{_term(above)}"
    return base


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√{_term(base)}"


def _sign(element: Element, name: str, default: str) -> str:
    """A sign that OMML keeps among an element's properties, or MathML in an attribute."""
    settings = (child for group in element if local_name(group).endswith("Pr") for child in group)
    setting = next((child for child in settings if local_name(child) == name), None)
    return default if setting is None else next(iter(setting.attrib.values()), "".join(setting.itertext()))


def _bracketed(element: Element, parts: list[str]) -> str:
    return (
        _sign(element, "begChr", "(")
        + _sign(element, "sepChr", "|").join(parts)
        + _sign(element, "endChr", ")")
    )


_LISTS = ("d", "mfenced", "eqArr", "m", "mr", "mtable", "mtr")
_LAYOUTS: dict[str, Callable[[Element, list[str]], str]] = {
    **dict.fromkeys(("f", "mfrac"), lambda _, parts: _fraction(parts[0], parts[1])),
    **dict.fromkeys(("sSup", "msup", "limUpp"), lambda _, parts: _scripts(parts[0], "", parts[1])),
    **dict.fromkeys(("sSub", "msub", "limLow", "munder"), lambda _, parts: _scripts(parts[0], parts[1], "")),
    **dict.fromkeys(("sSubSup", "msubsup", "munderover"), lambda _, parts: _scripts(*parts[:3])),
    **dict.fromkeys(("eqArr", "m", "mtable"), lambda _, parts: "; ".join(parts)),
    **dict.fromkeys(("mr", "mtr"), lambda _, parts: ", ".join(parts)),
    "sPre": lambda _, parts: _scripts("", parts[0], parts[1]) + parts[2],
    "rad": lambda _, parts: _root(parts[1], parts[0]) if parts[1] else _root(parts[0], ""),
    "mroot": lambda _, parts: _root(parts[0], parts[1]),
    "msqrt": lambda _, parts: _root("".join(parts), ""),
    "nary": lambda element, parts: f"{_scripts(_sign(element, 'chr', '∫'), parts[0], parts[1])} {parts[2]}",
    "func": lambda _, parts: f"{parts[0]} {parts[1]}",
    "d": _bracketed,
    "mfenced": lambda element, parts: element.get("open", "(") + ", ".join(parts) + element.get("close", ")"),
}
