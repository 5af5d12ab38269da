"""Reads XML by its publisher's vocabulary, and by its shape where the vocabulary is silent."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.charset import IMAGE
from lexreader.ingest.markup import BLOCK, HTML_ROLES, INLINE, Role, list_labels, plain_text, pour, styled
from lexreader.ingest.xml import vocabularies
from lexreader.ingest.xml.parsing import local_name, parse_file

_WORD_XML = "It is in one of Word's XML formats; save it as DOCX."
_REFUSED = {"svg": IMAGE, "wordDocument": _WORD_XML, "package": _WORD_XML}
_PARAGRAPHS = frozenset({"p", "P", "TXT", "para", "absatz", "heading", "title", "ueberschrift", "tocItem"})


def read_xml(text: str) -> Document:
    root = parse_file(text)
    if refusal := _REFUSED.get(local_name(root)):
        raise UnreadableFile(refusal)
    if "opendocument" in root.tag:
        from lexreader.ingest.office.odt import read_flat_odt

        return read_flat_odt(root)
    roles = dict(_vocabulary(root)(root))
    for items in root.iterfind(".//{*}ol"):
        for item, label in list_labels(items.findall("{*}li"), items).items():
            roles[item] = BLOCK._replace(label=label)
    _complete(root, roles, in_prose=False)
    builder = DocumentBuilder()
    pour(root, roles.__getitem__, builder)
    return builder.document("xml", _title(root))


def _vocabulary(root: Element) -> Callable[[Element], vocabularies.Roles]:
    name = local_name(root)
    if name == "akomaNtoso":
        return vocabularies.akoma_ntoso
    if name in ("open-rechtspraak", "uitspraak", "conclusie"):
        return vocabularies.rechtspraak
    if name == "risdok":
        return vocabularies.austrian_ris
    if name == "dokument" and root.find("gertyp") is not None:
        return vocabularies.rechtsprechung_im_internet
    if any(local_name(child).startswith("BIB.") for child in root):
        return vocabularies.formex
    return vocabularies.unknown


def _complete(element: Element, roles: dict[Element, Role], in_prose: bool) -> None:
    """An element that nothing describes is part of a sentence if it stands among words."""
    name = local_name(element)
    role = roles.get(element) or HTML_ROLES.get(name) or (INLINE if in_prose else BLOCK)
    roles[element] = styled(role, element)
    if len(element):
        words = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
        for child in element:
            _complete(child, roles, words or name in _PARAGRAPHS or role.shape is INLINE.shape)


def _title(root: Element) -> str | None:
    if (name := root.find(".//{*}FRBRname")) is not None:
        return name.get("value")
    paths = ("{*}RDF//{*}title", "{*}title", "{*}name")
    return next((plain_text(element) for path in paths for element in root.iterfind(path)), None)
