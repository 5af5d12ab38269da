"""Parses HTML as a browser does, and keeps what a browser would show as text."""

import re
from itertools import accumulate
from xml.etree.ElementTree import Element, TreeBuilder

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.limits import MAX_NESTING, check_tags

BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl"}
    | {"dt", "fieldset", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header"}
    | {"hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary"}
    | {"table", "td", "th", "tr", "ul"}
)
_NOT_TEXT = frozenset(
    {"script", "style", "noscript", "template", "title", "svg", "canvas", "iframe", "object", "audio"}
    | {"video", "select", "textarea", "datalist", "noframes", "noembed", "dialog", "rt", "rp", "del"}
)
_CONTAINER = re.compile(r"<(/?)(?:div|blockquote|section|article|ul|ol|dl|table|center)[\s>]", re.IGNORECASE)
_FORMATTING = re.compile(
    r"<(/?(?:[bisu]|big|code|em|font|nobr|small|strike|strong|tt)\b[^<>]*)", re.IGNORECASE
)
# XHTML may close these at once. To an HTML parser, all that follows would be inside them.
_SELF_CLOSED = re.compile(
    r"<(title|script|style|iframe|textarea|noscript|object|s|strike|del)(?:\s[^<>]*)?/>"
)
_DEEPEST = 120
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")


def parse(markup: str) -> tuple[Element, str | None]:
    """The page's body and its title."""
    check_tags(markup.count("<") + _reopened_tags(markup))
    # The parser's time grows with the square of the depth.
    if max(accumulate(-1 if end else 1 for end in _CONTAINER.findall(markup)), default=0) > MAX_NESTING:
        raise UnreadableFile(f"Its elements are nested more than {MAX_NESTING:,} deep, which is the limit.")
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1></\1>", markup).encode("utf-8", "ignore"))
    title = page.css_first("title")
    builder = TreeBuilder()
    builder.start("body", {})
    if page.body:
        _copy_children(page.body, builder, 0)
    body = builder.end("body")
    if struck := _striking_classes("".join(sheet.text() for sheet in page.css("style"))):
        for element in body.iter():
            if not struck.isdisjoint(element.get("class", "").split()):
                element.set("style", element.get("style", "") + ";text-decoration:line-through")
    return body, title.text() if title else None


def _reopened_tags(markup: str) -> int:
    """Roughly. Formatting that was left open is copied into each later block, up to three of a kind."""
    tags = _FORMATTING.findall(markup)
    left_open = len(tags) - 2 * sum(tag[0] == "/" for tag in tags)
    copies = min(left_open, 3 * len(set(tags)))
    return copies * markup.count("<") // 4 if copies > _DEEPEST else 0


def _striking_classes(sheet: str) -> set[str]:
    """Word processors that save a page put the line through struck words into its style sheet."""
    rules = (rule.rpartition("{") for rule in sheet.split("}") if "line-through" in rule)
    selectors = (selector.strip() for head, _, _ in rules for selector in head.rpartition("*/")[2].split(","))
    return {found[1] for selector in selectors if (found := _CLASS_SELECTOR.fullmatch(selector))}


def _copy_children(parent: LexborNode, builder: TreeBuilder, depth: int) -> None:
    waiting: list[LexborNode | None] = [parent.first_child]
    while waiting:
        if (node := waiting.pop()) is None:
            continue
        waiting.append(node.next)
        tag = node.tag or ""
        if node.is_text_node:
            builder.data(node.text_content or "")
        elif not node.is_element_node or tag in _NOT_TEXT:
            continue
        elif depth < _DEEPEST:
            builder.start(tag, {name: value or "" for name, value in node.attributes.items()})
            _copy_children(node, builder, depth + 1)
            builder.end(tag)
        else:
            # Old pages leave a <font> or <div> open in every paragraph. Such depth is flattened.
            if tag in BLOCK_TAGS or tag == "br":
                builder.start("br", {})
                builder.end("br")
            waiting.append(node.first_child)
