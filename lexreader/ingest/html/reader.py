"""What HTML's elements mean for a decision."""

import re
from email import message_from_bytes
from functools import lru_cache
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.charset import decode
from lexreader.ingest.html.footnotes import footnote_roles
from lexreader.ingest.html.site import find_decision
from lexreader.ingest.html.tree import BLOCK_TAGS, parse
from lexreader.ingest.html.truncation import is_cut_short
from lexreader.ingest.markup import (
    BLOCK,
    HEADING,
    HTML_ROLES,
    INLINE,
    LOWERED,
    RAISED,
    STRUCK,
    Role,
    Shape,
    list_labels,
    plain_text,
    pour,
    star_page,
    styled,
)

_ROLES = dict.fromkeys(BLOCK_TAGS, BLOCK) | HTML_ROLES | {"pre": BLOCK._replace(preformatted=True)}
_ROLES["s"] = STRUCK  # in XML it may be a sentence
_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_PREFORMATTED = re.compile(r"white-space\s*:\s*pre")
_EUR_LEX_HEADING = re.compile(r"title-grseq-(\d)|sum-title-(1)")
_MARGINS = {"header": Role(Shape.HEADER), "footer": Role(Shape.FOOTER)}  # as LibreOffice titles them
_STAR_PAGE_CLASS = re.compile(r"page-label|star-?pag", re.IGNORECASE)
# American publishers break a sentence with "[12 N.E.2d 34]" where a printed page began.
_CITED_PAGE = r"\d{1,4} ([A-Z][\w. ]{1,18}) (\d{1,5})"
_REPORTER_PAGES = re.compile(rf"\[(?:{_CITED_PAGE} ?,? ?){{1,4}}\]")
_SHIFT_CLASS = re.compile(r"(?:^|[\s_-])(?:(sup|super|superscript)|sub|subscript)(?:\s|$)")
_NUMBER_ATTRIBUTE = re.compile(
    r"data-(?:rd|rn|rd-?nr|randnummer|para(?:graph)?(?:-?(?:no|nr|num|number))?|num|number)"
)
_NUMBER_CLASS = re.compile(r"num|rdn|\brn\b|randn|count|para", re.IGNORECASE)


def read_html(markup: str) -> Document:
    """The decision in a page, or in a piece of one that was pasted."""
    builder = DocumentBuilder()
    title = pour_html(markup, builder)
    return builder.document("html", title)


def read_page(markup: str) -> Document:
    """The decision in a saved page, which must be whole."""
    if is_cut_short(markup):
        raise UnreadableFile(_("The page is cut short; download or save it again."))
    return read_html(markup)


def read_web_archive(data: bytes) -> Document:
    """The decision in a "single file web page"."""
    return read_html(page_in_archive(data))


def pour_html(markup: str, builder: DocumentBuilder) -> str | None:
    """Write the page's decision into the builder, and give the page's title."""
    body, title = parse(markup)
    page = find_decision(body, title)
    roles = _reporter_pages(page)
    for parent in page.iter("ol"):
        for item, label in list_labels(parent.findall("li"), parent).items():
            if not _declared_number(item):
                roles[item] = _role(item)._replace(label=label)
    roles |= footnote_roles(page)
    pour(page, lambda element: roles.get(element) or _role(element), builder)
    return title


def page_in_archive(data: bytes) -> str:
    """The page in a "single file web page", which is a MIME message."""
    message = message_from_bytes(data)
    page = next((part for part in message.walk() if part.get_content_type() in _PAGE_TYPES), None)
    content = page.get_payload(decode=True) if page else None
    if message.defects or not isinstance(content, bytes):
        raise UnreadableFile(_("This web archive is cut short or holds no page; save the page again."))
    # A browser moves the page's style sheets into parts of their own.
    sheets = [
        part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == "text/css"
    ]
    rules = "".join(sheet.decode("latin-1") for sheet in sheets if isinstance(sheet, bytes))
    return f"{decode(content)}<style>{rules.replace('<', '')}</style>"


def _reporter_pages(page: Element) -> dict[Element, Role]:
    """Parallel reports are named in any order. The pages are those of the one that is named first."""
    roles, first_reporter = {}, None
    for line in page.iter("p"):
        opens_bracket = len(line) and (line.text or line[0].text or "").startswith("[")
        if opens_bracket and _REPORTER_PAGES.fullmatch(plain_text(line)):
            pages = dict(re.findall(_CITED_PAGE, plain_text(line)))
            first_reporter = first_reporter or next(iter(pages))
            roles[line] = star_page(pages.get(first_reporter, ""))
    return roles


def _role(element: Element) -> Role:
    tag, names = element.tag, element.get("class", "")
    role = _role_of_class(tag, names)
    if role.shape is Shape.REPORT_PAGE:
        mark = plain_text(element)
        return star_page(mark) if len(mark) < 12 else _ROLES.get(tag, INLINE)
    if role.shape is Shape.INLINE and (element.text or "").isdigit() and _NUMBER_CLASS.search(names):
        # A style sheet sets the number apart from its paragraph.
        element.tail = f" {element.tail}" if (element.tail or "")[:1].isalpha() else element.tail or " "
    if len(element.attrib) == bool(names):
        return role
    if tag == "div" and element.get("title") in _MARGINS:
        return _MARGINS[element.get("title", "")]
    if tag == "font":
        role = role._replace(ink=element.get("color", "").lower())
    if _PREFORMATTED.search(element.get("style", "")):
        role = role._replace(preformatted=True)
    if role.shape is Shape.BLOCK and (number := _declared_number(element)):
        role = role._replace(label=number)
    return styled(role, element)


@lru_cache(maxsize=1024)
def _role_of_class(tag: str, names: str) -> Role:
    role = _ROLES.get(tag, INLINE)
    if tag == "page-number" or _STAR_PAGE_CLASS.search(names):
        return Role(Shape.REPORT_PAGE)
    if tag == "pre" and "inline" in names:  # CourtListener breaks its text at each citation
        return INLINE._replace(preformatted=True)
    if role is INLINE and (shift := _SHIFT_CLASS.search(names)):
        role = RAISED if shift[1] else LOWERED
    elif role.shape is Shape.BLOCK and (heading := _EUR_LEX_HEADING.search(names)):
        role = HEADING._replace(level=int(heading[1] or heading[2]))
    if "italic" in names or "bold" in names:
        role = role._replace(italic="italic" in names, bold="bold" in names)
    return role


def _declared_number(element: Element) -> str:
    """A paragraph's number that stands in an attribute, for a style sheet to draw in the margin."""
    for name, value in element.items():
        if (
            name.startswith("data-")
            and value.isdecimal()
            and len(value) < 5
            and _NUMBER_ATTRIBUTE.fullmatch(name)
        ):
            opening = next(filter(str.strip, element.itertext()), "")
            is_typed = re.match(rf"\W*{value}(?:\W*$|\]|\s)", opening) or (
                element.tag != "li" and opening.lstrip().startswith(f"{value}.")
            )
            return "" if is_typed else value
    return ""
