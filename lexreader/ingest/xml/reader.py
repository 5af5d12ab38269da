"""Reads XML by its publisher's vocabulary, and by its shape where the vocabulary is silent."""

from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.core.document import DeclaredMetadata, Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.charset import IMAGE
from lexreader.ingest.markup import (
    BLOCK,
    HTML_ROLES,
    INLINE,
    SKIP,
    Role,
    is_hidden,
    list_labels,
    plain_text,
    pour,
    styled,
)
from lexreader.ingest.xml import metadata, vocabularies
from lexreader.ingest.xml.parsing import local_name, parse_file

_WORD_XML = _("It is in one of Word's XML formats; save it as DOCX.")
_REFUSED = {"svg": IMAGE, "wordDocument": _WORD_XML, "package": _WORD_XML}
_PARAGRAPHS = frozenset({"p", "P", "TXT", "para", "absatz", "heading", "title", "ueberschrift", "tocItem"})


class _Vocabulary(NamedTuple):
    recognises: Callable[[Element], bool]
    roles: Callable[[Element], vocabularies.Roles]
    declared: Callable[[Element], DeclaredMetadata]


def _root_is(*names: str) -> Callable[[Element], bool]:
    return lambda root: local_name(root) in names


_VOCABULARIES = (
    _Vocabulary(_root_is("akomaNtoso"), vocabularies.akoma_ntoso, metadata.akoma_ntoso),
    _Vocabulary(
        _root_is("open-rechtspraak", "uitspraak", "conclusie"), vocabularies.rechtspraak, metadata.rechtspraak
    ),
    _Vocabulary(_root_is("risdok"), vocabularies.austrian_ris, metadata.austrian_ris),
    _Vocabulary(
        lambda root: local_name(root) == "dokument" and root.find("gertyp") is not None,
        vocabularies.rechtsprechung_im_internet,
        metadata.rechtsprechung_im_internet,
    ),
    _Vocabulary(
        lambda root: any(local_name(child).startswith("BIB.") for child in root),
        vocabularies.formex,
        metadata.formex,
    ),
    _Vocabulary(lambda root: True, vocabularies.unknown, metadata.unknown),
)


def read_xml(text: str) -> Document:
    """The decision in an XML file."""
    root = parse_file(text)
    if refusal := _REFUSED.get(local_name(root)):
        raise UnreadableFile(refusal)
    vocabulary = next(each for each in _VOCABULARIES if each.recognises(root))
    roles = dict(vocabulary.roles(root))
    for items in root.iterfind(".//{*}ol"):
        for item, label in list_labels(items.findall("{*}li"), items).items():
            roles[item] = BLOCK._replace(label=label)
    _complete(root, roles, in_prose=False)
    builder = DocumentBuilder()
    pour(root, roles.__getitem__, builder)
    return builder.document("xml", _title(root), vocabulary.declared(root))


def _complete(element: Element, roles: dict[Element, Role], in_prose: bool) -> None:
    """An element that nothing describes is part of a sentence if it stands among words."""
    name = local_name(element)
    role = roles.get(element) or HTML_ROLES.get(name) or (INLINE if in_prose else BLOCK)
    roles[element] = SKIP if is_hidden(element) else styled(role, element)
    if len(element):
        words = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
        for child in element:
            _complete(child, roles, words or name in _PARAGRAPHS or role.shape is INLINE.shape)


def _title(root: Element) -> str | None:
    if (name := root.find(".//{*}FRBRname")) is not None:
        return name.get("value")
    paths = ("{*}RDF//{*}title", "{*}title", "{*}name")
    return next((plain_text(element) for path in paths for element in root.iterfind(path)), None)
