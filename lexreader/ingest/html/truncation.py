"""Tells a page that was cut short. Browsers show half of one without a word, but a reader must know."""

import re
from collections import Counter

_UNPARSED = re.compile(
    r"<!--.*?(-->|\Z)|<(script|style)\b(?:[^<>]*/>|.*?(</\2|\Z))", re.IGNORECASE | re.DOTALL
)
_TAG = re.compile(r"<(/?(?:html|head|body|p|div|table|article|section|main|blockquote))[\s>]", re.IGNORECASE)
_PAGE_END = re.compile(r"</(?:body|html)\s*>\Z", re.IGNORECASE)
_OPEN_TAG = re.compile(r"</?[a-zA-Z][^<>]*\Z|</?\Z")
_OPENING_TAG = re.compile(r"<(?:p|h\d|li|td|tr|span|font|a|b|i)[\s>]", re.IGNORECASE)
_CONTAINERS = ("div", "table", "article", "section", "main", "blockquote")
_STOPS = tuple('.!?。"”’)')


def is_cut_short(markup: str) -> bool:
    """HTML may leave its last end tags out, so their absence counts only in a page that writes the others."""
    markup = markup.rstrip(" \t\r\n\0\x1a")
    if _PAGE_END.search(markup, max(len(markup) - 20, 0)) and not _is_inner_page(markup):
        return False
    ends_unparsed = any(found[1] == "" or found[3] == "" for found in _UNPARSED.finditer(markup))
    markup = _UNPARSED.sub("", markup).rstrip()
    tags = Counter(map(str.lower, _TAG.findall(markup)))
    if tags["/html"] or tags["/body"]:
        # Servers add scripts and notices after a page's end. Or the page that ended was one inside it.
        return tags["html"] > tags["/html"] and tags["body"] > tags["/body"] and _is_left_open(tags)
    if ends_unparsed or _OPEN_TAG.search(markup, max(markup.rfind("<"), 0)):
        return True
    closes_paragraphs = 2 * tags["/p"] >= tags["p"] > 0
    if tags["html"] or tags["body"] or tags["head"]:
        writes_end_tags = tags["/head"] or (tags["body"] and 2 * tags["/p"] >= tags["p"] and "</" in markup)
        if writes_end_tags or _is_left_open(tags):
            return True
    elif any(tags["/" + name] for name in ("p", *_CONTAINERS)) and _is_left_open(tags):
        return True
    if markup.endswith(">"):
        return bool(_OPENING_TAG.match(markup, markup.rfind("<")))
    is_page = tags["html"] or tags["body"] or markup.lstrip()[:9].lower() == "<!doctype"
    in_paragraph = closes_paragraphs and tags["p"] > tags["/p"]
    return bool(in_paragraph or (is_page and not markup.endswith(_STOPS)))


def _is_inner_page(markup: str) -> bool:
    return markup.count("<body") > 1


def _is_left_open(tags: Counter[str]) -> bool:
    return any(tags[name] > tags["/" + name] for name in _CONTAINERS)
