"""Parses HTML as a browser does, and keeps what a browser would show as text."""

import re
from collections import Counter, defaultdict
from itertools import accumulate
from xml.etree.ElementTree import Element, TreeBuilder

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.form_controls import check_box
from lexreader.ingest.html.style_sheets import styles_by_node
from lexreader.ingest.limits import MAX_NESTING, check_tags

BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl"}
    | {"dt", "fieldset", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header"}
    | {"hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary"}
    | {"table", "td", "th", "tr", "ul"}
    # Harvard's markup of American reports, which CourtListener hands out as HTML.
    | {"opinion", "author", "footnote", "parties", "docketnumber", "court", "decisiondate", "otherdate"}
    | {"attorneys", "judges", "headnotes", "summary", "syllabus", "history", "disposition"}
)
_NOT_TEXT = frozenset(
    {"script", "style", "noscript", "template", "title", "svg", "canvas", "iframe", "object", "audio"}
    | {"video", "datalist", "noframes", "noembed", "dialog", "rt", "rp", "del"}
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
_CONTROLS = frozenset({"input", "select", "textarea"})
_MEANINGFUL = re.compile(r"display|visibility|hidden|line-through|background|vertical-align", re.IGNORECASE)
_MOST_REOPENED = 200_000


def parse(markup: str) -> tuple[Element, str | None]:
    """The page's body and its title."""
    check_tags(tags := markup.count("<"))
    if _reopened_tags(markup):
        markup = _with_plain_formatting(markup)
        if _reopened_tags(markup) > _MOST_REOPENED:
            raise UnreadableFile(
                _("It leaves more tags open than can be read, which is the limit; save it as a PDF.")
            )
    # The parser's time grows with the square of the depth.
    if max(accumulate(-1 if end else 1 for end in _CONTAINER.findall(markup)), default=0) > MAX_NESTING:
        raise UnreadableFile(
            _("Its elements are nested more than {max_nesting:,} deep, which is the limit.").format(
                max_nesting=MAX_NESTING
            )
        )
    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1></\1>", markup).encode("utf-8", "ignore"))
    title = page.css_first("title")
    builder = TreeBuilder()
    builder.start("body", {})
    if page.body:
        _copy_children(page.body, builder, 0, styles_by_node(page, tags))
    return builder.end("body"), title.text() if title else None


def _reopened_tags(markup: str) -> int:
    """Roughly. Formatting that was left open is copied into each later block, up to three of a kind."""
    still_open: dict[str, list[str]] = defaultdict(list)
    for tag in _FORMATTING.findall(markup):
        name = tag.split()[0].lower()
        if name[0] != "/":
            still_open[name].append(tag)
        elif still_open[name[1:]]:
            still_open[name[1:]].pop()
    kinds = Counter(tag for tags in still_open.values() for tag in tags)
    copies = sum(min(count, 3) for count in kinds.values())
    return copies * markup.count("<") // 4 if copies > _DEEPEST else 0


def _with_plain_formatting(markup: str) -> str:
    """Tags that differ only in typeface or colour become one kind, so that the parser copies only three."""
    has_classes = "<style" in markup.lower()

    def plain(tag: re.Match[str]) -> str:
        is_kept = _MEANINGFUL.search(tag[0]) or (has_classes and "class" in tag[0])
        return tag[0] if is_kept else tag[0].split()[0]

    return _FORMATTING.sub(plain, markup)


def _shown_by_control(node: LexborNode, attributes: dict[str, str]) -> str:
    if node.tag == "textarea":
        return node.text()
    if node.tag == "select":
        chosen = node.css("option[selected]")
        if "multiple" not in attributes:
            chosen = chosen[-1:] or node.css("option")[:1]
        return ", ".join(option.attributes.get("label") or option.text().strip() for option in chosen)
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return f" {check_box('checked' in attributes)} "
    return attributes.get("value", "") if kind in ("text", "number", "date") else ""


def _copy_children(parent: LexborNode, builder: TreeBuilder, depth: int, styles: dict[int, str]) -> None:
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
        elif depth < _DEEPEST or (depth < 2 * _DEEPEST and _changes_the_text(node, styles)):
            attributes = {name: value or "" for name, value in node.attributes.items()}
            if styles and (style := styles.get(node.mem_id)):
                attributes["style"] = f"{style};{attributes.get('style', '')}"
            builder.start(tag, attributes)
            if tag in _CONTROLS:
                builder.data(_shown_by_control(node, attributes))
            else:
                _copy_children(node, builder, depth + 1, styles)
            builder.end(tag)
        else:
            # Old pages leave a <font> or <div> open in every paragraph. Such depth is flattened.
            if tag in BLOCK_TAGS or tag == "br":
                builder.start("br", {})
                builder.end("br")
            waiting.append(node.first_child)


def _changes_the_text(node: LexborNode, styles: dict[int, str]) -> bool:
    if (
        node.tag in _CONTROLS
        or node.tag in ("sup", "sub", "s", "strike", "math")
        or "hidden" in node.attributes
    ):
        return True
    return bool(_MEANINGFUL.search(f"{styles.get(node.mem_id)};{node.attributes.get('style')}"))
