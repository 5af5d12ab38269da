"""Parses XML without reaching for anything outside the file."""

import re
from html.entities import html5
from itertools import accumulate
from typing import cast
from xml.etree.ElementTree import Element

from lxml import etree

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.limits import MAX_NESTING, check_tags

_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\d+;|#x[\da-fA-F]+;)(\w+;)?", re.DOTALL)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAMELESS_ATTRIBUTE = re.compile(r'(<[\w.:-]+)\s+"[^"<>]*"(?=>)')
_ROOT = re.compile(r"<([\w.:-]+)")


def parse_part(data: bytes) -> Element:
    """XML that a program wrote into an archive."""
    try:
        return _parse(data, None)
    except SyntaxError as error:
        raise UnreadableFile(
            _guard_that_refused(error) or _("It is damaged; download or save it again.")
        ) from error


def parse_file(text: str) -> Element:
    """XML as portals and people write it: slips that leave the text certain are put right."""
    text = _DECLARATION.sub("", text, count=1)
    try:
        return _parse(text.encode("utf-8", "ignore"), "utf-8")
    except SyntaxError:
        text = _NAMELESS_ATTRIBUTE.sub(r"\1", _AMPERSAND.sub(_escape, _CONTROL.sub(" ", text)))
    try:
        return _parse(text.encode("utf-8", "ignore"), "utf-8")
    except SyntaxError as error:
        raise UnreadableFile(_cause(text, error)) from error


def local_name(element: Element) -> str:
    """An element's name without its namespace."""
    return element.tag.rpartition("}")[2]


def _parse(data: bytes, encoding: str | None) -> Element:
    check_tags(data.count(b"<"))
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = etree.fromstring(data, parser)
    if etree.LIBXML_VERSION < (2, 13):  # as in Windows' wheels; later ones refuse such depth themselves
        steps = (1 if event == "start" else -1 for event, _element in etree.iterwalk(root, ("start", "end")))
        if any(depth > MAX_NESTING for depth in accumulate(steps)):
            raise SyntaxError("excessive depth")
    return cast(Element, root)


def _escape(found: re.Match[str]) -> str:
    if found[1] is None:
        return "&amp;" if found[0] == "&" else found[0]
    return "".join(f"&#{ord(character)};" for character in html5.get(found[1], "")) or found[0]


def _guard_that_refused(error: SyntaxError) -> str | None:
    reason = str(error.msg).lower()
    if "depth" in reason:
        return _("Its elements are nested too deeply to be read.")
    if "amplification" in reason or "loop" in reason:
        return _("Its XML entities expand beyond all reason.")
    if re.search("entity .* not defined|pereference.* not found", reason):
        return _(
            "Its XML takes text from an entity defined outside the file, which LexReader does not fetch."
        )
    return None


def _cause(text: str, error: SyntaxError) -> str:
    if refusal := _guard_that_refused(error):
        return refusal
    root = _ROOT.search(text)
    if root and f"</{root[1]}" not in text:
        return _("The XML is cut short; download it again.")
    return _("The XML is damaged at line {line}.").format(line=error.lineno)
