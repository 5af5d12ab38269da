"""Applies a page's own style sheets, as far as they hide, strike, raise or black out its words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.markup import declarations

_MEANINGFUL = {"display", "visibility", "text-decoration", "text-decoration-line", "vertical-align"}
_MEANINGFUL |= {"background", "background-color", "color", "mso-highlight", "list-style", "list-style-type"}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_FOR_EVERY_SCREEN = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)\s*(?:,[\w\s,]*)?|@layer\b.*", re.DOTALL)
_NAME = re.compile(r"([.#])([\w-]+)")
_NEGATION = re.compile(r":not\([^()]*\)")
_TAG = re.compile(r"(?:^|[\s>+~])[a-zA-Z]")
_MOST_WORK = 200_000_000  # rules times tags


class _Rule(NamedTuple):
    weight: tuple[bool, int, int, int]  # whether it is important, and its selector's specificity
    selector: str
    style: str


def styles_by_node(page: LexborHTMLParser, tags: int) -> dict[int, str]:
    """For each node's id, the declarations that reach it, the strongest last."""
    sheets = [s.text() for s in page.css("style") if (s.attributes.get("media") or "").strip() != "print"]
    rules = list(_rules("\n".join(sheets)))
    if not rules:
        return {}
    names = {
        name
        for node in page.css("[class], [id]")
        for name in f"{node.attributes.get('class') or ''} {node.attributes.get('id') or ''}".lower().split()
    }
    rules = [rule for rule in rules if names.issuperset(_names_needed(rule.selector))]
    if len(rules) * tags > _MOST_WORK:
        raise UnreadableFile(_("Its style sheets have more rules than can be applied; save it as a PDF."))
    styles: dict[int, dict[str, None]] = {}
    for rule in sorted(rules, key=lambda rule: rule.weight):
        try:
            nodes = page.css(rule.selector)
        except SelectolaxError:  # a browser, too, ignores a selector that it does not know
            continue
        for node in nodes:
            own = styles.setdefault(node.mem_id, {})
            own.pop(rule.style, None)
            own[rule.style] = None
    return {node: ";".join(own) for node, own in styles.items()}


def _names_needed(selector: str) -> Iterator[str]:
    return (name.lower() for __, name in _NAME.findall(_NEGATION.sub("", selector)))


def _rules(sheet: str) -> Iterator[_Rule]:
    """Those for print or for a narrow window are left out."""
    heads: list[str] = []
    conditions = 0  # among the open heads
    pieces = _BRACE.split(_COMMENT.sub("", sheet))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            heads.append(text.rpartition(";")[2].strip())
            conditions += _is_condition(heads[-1])
        elif heads:
            head = heads.pop()
            if not conditions and not head.startswith("@"):
                yield from _rules_of(head, text)
            conditions -= _is_condition(head)


def _is_condition(head: str) -> bool:
    return head.startswith("@") and not _FOR_EVERY_SCREEN.fullmatch(head)


def _rules_of(head: str, body: str) -> Iterator[_Rule]:
    style = ";".join(f"{name}:{value}" for name, value in declarations(body).items() if name in _MEANINGFUL)
    for selector in head.split(",") if style else ():
        if "::" not in selector and (selector := selector.strip()):
            classes = selector.count(".") + selector.count("[") + selector.count(":")
            yield _Rule(
                ("!important" in body, selector.count("#"), classes, len(_TAG.findall(selector))),
                selector,
                style,
            )
