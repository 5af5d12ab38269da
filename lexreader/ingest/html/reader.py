"""What HTML's elements mean for a decision."""

import re
from email import message_from_bytes
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.charset import decode
from lexreader.ingest.html.footnotes import footnote_roles
from lexreader.ingest.html.site import find_decision
from lexreader.ingest.html.tree import BLOCK_TAGS, parse
from lexreader.ingest.markup import (
    BLOCK,
    HEADING,
    HTML_ROLES,
    INLINE,
    STRUCK,
    Role,
    Shape,
    list_labels,
    pour,
    styled,
)

_ROLES = dict.fromkeys(BLOCK_TAGS, BLOCK) | HTML_ROLES | {"pre": BLOCK._replace(preformatted=True)}
_ROLES["s"] = STRUCK  # in XML it may be a sentence
_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_PREFORMATTED = re.compile(r"white-space\s*:\s*pre")
_EUR_LEX_HEADING = re.compile(r"title-grseq-(\d)|sum-title-(1)")
_WHOLE_PAGE = re.compile("<html", re.IGNORECASE)
_PAGE_END = re.compile("</(?:body|html)", re.IGNORECASE)
_NUMBER_CLASS = re.compile(r"num|rdn|\brn\b|randn|count|para", re.IGNORECASE)


def read_html(markup: str) -> Document:
    builder = DocumentBuilder()
    title = pour_html(markup, builder)
    return builder.document("html", title)


def read_page(markup: str) -> Document:
    """A saved page. Browsers show half of one without a word, but a reader must know."""
    if _is_cut_short(markup):
        raise UnreadableFile("The page is cut short; download or save it again.")
    return read_html(markup)


def _is_cut_short(markup: str) -> bool:
    """HTML may leave its last end tags out, so their absence alone proves nothing."""
    if not _WHOLE_PAGE.search(markup) or _PAGE_END.search(markup):
        return False
    endings = ">" if "</p>" in markup else (">", ".")
    return not markup.rstrip().endswith(endings) or markup.count("<div") > markup.count("</div")


def pour_html(markup: str, builder: DocumentBuilder) -> str | None:
    """Write the page's decision into the flow, and give the page's title."""
    body, title = parse(markup)
    page = find_decision(body)
    roles = {}
    for parent in page.iter("ol"):
        for item, label in list_labels(parent.findall("li"), parent).items():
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
        raise UnreadableFile("This web archive is cut short or holds no page; save the page again.")
    # A browser moves the page's style sheets into parts of their own.
    sheets = [
        part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == "text/css"
    ]
    rules = "".join(sheet.decode("latin-1") for sheet in sheets if isinstance(sheet, bytes))
    return f"{decode(content)}<style>{rules.replace('<', '')}</style>"


def _role(element: Element) -> Role:
    role = _ROLES.get(element.tag, INLINE)
    if not element.attrib:
        return role
    names = element.get("class", "")
    if _PREFORMATTED.search(element.get("style", "")):
        role = role._replace(preformatted=True)
    if role.shape is Shape.BLOCK and (heading := _EUR_LEX_HEADING.search(names)):
        role = HEADING._replace(level=int(heading[1] or heading[2]))
    elif role.shape is Shape.INLINE and (element.text or "").isdigit() and _NUMBER_CLASS.search(names):
        # A style sheet sets the number apart from its paragraph.
        element.tail = f" {element.tail}" if (element.tail or "")[:1].isalpha() else element.tail or " "
    if "italic" in names or "bold" in names:
        role = role._replace(italic="italic" in names, bold="bold" in names)
    return styled(role, element)
