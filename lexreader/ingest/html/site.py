"""Tells a decision from the site around it. In doubt, text stays: losing a ruling is worse than noise."""

import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.ingest.html.tree import BLOCK_TAGS
from lexreader.ingest.markup import is_hidden

# Where the largest publishers put the decision: EUR-Lex, Curia, CanLII and Russia's courts.
_DECISION_IDS = frozenset(
    {"textTabContent", "TexteOnly", "document_content", "originalDocument", "modSdpContent"}
)
_SITE_TAGS = frozenset({"nav", "menu", "button", "search"})
_SITE_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar", "toolbar"}
    | {"tablist", "complementary", "tooltip"}
)
_SITE_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|(?:main|top|sub)?menu|breadcrumbs?|sidebar|toolbar|modal|popup|gdpr"
    r"|share|sharing|social|newsletter|advert|ads|pre-?footer|site-?(?:header|footer)|skip-?links?|btn"
    r"|no-?print)(?![a-z])|cookie|onetrust|consent-?(?:banner|manager)"
)
_UNSEEN_NAMES = re.compile(r"sr-only|visually-?hidden")
_WANTED_NAMES = re.compile(r"(?:foot|end|fuss)-?note|page-label|star-pagination")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_CITES = re.compile(r"\d| v\.? ")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_DOMINANT = 0.7


class _Size(NamedTuple):
    text: int
    linked: int  # characters in links that cite nothing
    links: int


def find_decision(body: Element, title: str | None) -> Element:
    """Empty the site's own elements, and give the element that holds the decision."""
    caption = _caption(body, " ".join((title or "").split()))
    sizes: dict[Element, _Size] = {}
    _measure(body, sizes)
    page = next((e for e in body.iter() if e.get("id") in _DECISION_IDS and sizes[e].text), body)
    controlled = {element.get("aria-controls") for element in page.iter()} - {None}
    framing: set[Element] = set()
    _strip(page, sizes, (sizes[page].text - sizes[page].linked) / 2, controlled, framing)
    _measure(page, sizes)
    while (inner := _dominant_child(page, sizes)) is not None and _is_site_around(inner, page, framing):
        page = inner
    _trim(page, sizes, framing, framed=bool(framing))
    if caption and not any(caption in " ".join(text.split()) for text in page.itertext()):
        line = Element("p")
        line.text, line.tail, page.text = caption, page.text, None
        page.insert(0, line)
    return page


def _caption(body: Element, title: str) -> str | None:
    """Sites put the court, date and number in a bar among their buttons, and again in the page's title."""
    if not _YEAR.search(title):
        return None
    lines = (" ".join(text.split()) for text in body.itertext() if 20 <= len(text) <= 1000)
    return next(
        (line for line in lines if 2 * len(line) > len(title) and line in title and _YEAR.search(line)), None
    )


def _measure(element: Element, sizes: dict[Element, _Size]) -> _Size:
    text, linked, links = len((element.text or "").strip()), 0, 0
    for child in element:
        size = _measure(child, sizes)
        text += size.text + len((child.tail or "").strip())
        linked += size.linked
        links += size.links
    if element.tag == "a" and "href" in element.attrib and not _CITES.search("".join(element.itertext())):
        linked, links = text, 1
    sizes[element] = _Size(text, linked, links)
    return sizes[element]


def _strip(
    parent: Element,
    sizes: dict[Element, _Size],
    half: float,
    controlled: set[str | None],
    framing: set[Element],
) -> None:
    """`framing` collects the elements that held the site's navigation."""
    for element in parent:
        size = sizes[element]
        # Whatever its name, what holds half of the text is the decision, perhaps in a tab or a pop-up.
        minor = size.text - size.linked < half
        is_inline = element.tag in ("span", "font", "b", "i", "em", "strong")
        if (
            (minor or (is_inline and size.text < 200))
            and _is_unseen(element)
            and element.get("id") not in controlled
        ):
            _empty(element)
            element.tag = "span"  # it takes no room, so it breaks no line
        elif minor and parent.tag not in _HEADINGS and _belongs_to_site(element, size):
            if _leads_away(element):
                framing.add(parent)
            _empty(element)
        else:
            _strip(element, sizes, half, controlled, framing)
            if element in framing:
                framing.add(parent)


def _names(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def _is_unseen(element: Element) -> bool:
    """A footnote that pops up, and a star page that a switch shows, are wanted all the same."""
    if not element.attrib:
        return False
    is_unseen = is_hidden(element) or _are_unseen_names(_names(element))
    return is_unseen and not _WANTED_NAMES.search(_names(element))


@lru_cache(maxsize=1024)
def _are_unseen_names(names: str) -> bool:
    return bool(_UNSEEN_NAMES.search(names))


@lru_cache(maxsize=1024)
def _are_site_names(names: str) -> bool:
    return bool(_SITE_NAMES.search(names))


def _belongs_to_site(element: Element, size: _Size) -> bool:
    if element.tag == "button":
        return "aria-controls" not in element.attrib  # one that folds a section is its heading
    if element.tag == "form" and size.text < 200 and element.find(".//input[@type='search']") is not None:
        return True
    if element.tag in _SITE_TAGS or element.get("role") in _SITE_ROLES:
        return True
    if element.tag not in BLOCK_TAGS:
        return element.tag == "a" and size.links > 0 and _are_site_names(_names(element))
    if _are_site_names(_names(element)):
        return True
    if element.tag in ("header", "footer", "aside") and size.linked > 0.3 * size.text:
        return True
    return size.links >= 3 and size.linked >= 0.85 * size.text and _leads_away(element)


def _leads_away(element: Element) -> bool:
    return sum(not link.get("href", "#").startswith("#") for link in element.iter("a")) >= 2


def _empty(element: Element) -> None:
    del element[:]
    element.text = None


def _dominant_child(parent: Element, sizes: dict[Element, _Size]) -> Element | None:
    needed = _DOMINANT * (sizes[parent].text - sizes[parent].linked)
    return next((child for child in parent if sizes[child].text - sizes[child].linked > needed), None)


def _is_site_around(inner: Element, parent: Element, framing: set[Element]) -> bool:
    """If there is navigation further in, or the page says where its content is, the rest is the site."""
    if parent.tag == "article" or parent not in framing:
        return False
    if any(element.tag == "main" or element.get("role") == "main" for element in inner.iter()):
        return True
    twins = (
        e for e in parent if e is not inner and (e.tag, e.get("class")) == (inner.tag, inner.get("class"))
    )
    sections_of_one_text = any(map(_has_sentence, twins))
    return inner in framing and not sections_of_one_text


def _has_sentence(element: Element) -> bool:
    return any(len(text.split()) > 1 and text.rstrip().endswith(".") for text in element.itertext())


def _trim(page: Element, sizes: dict[Element, _Size], framing: set[Element], framed: bool) -> None:
    """Drop the links and the site's header and footer that stand before or after the decision."""
    for children in (list(page), list(page)[::-1]):
        for child in children:
            size = sizes[child]
            marks = {child.tag, *_names(child).split()}
            edging = (framed or size.links) and marks & {"header", "footer"} and page.tag != "article"
            edging = edging or (child in framing and not _has_sentence(child))
            link = child.tag not in _HEADINGS and size.linked >= 0.85 * size.text
            loose = (page.text or "").strip() or (child.tail or "").strip()
            if loose or not (link or (edging and size.text < 300 and child.find(".//h1") is None)):
                break
            _empty(child)
    if (inner := _dominant_child(page, sizes)) is not None and inner.tag in ("div", "main", "form"):
        _trim(inner, sizes, framing, framed=False)
