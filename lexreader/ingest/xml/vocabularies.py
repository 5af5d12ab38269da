"""What the elements of each publisher's XML mean. A later role replaces an earlier one."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from xml.etree.ElementTree import Element

from lexreader.core.document import BlockKind
from lexreader.ingest import markup
from lexreader.ingest.markup import BLOCK, HEADING, INLINE, LABEL, QUOTATION, SKIP, Role, Shape, plain_text
from lexreader.ingest.prose.numerals import character_with_code, numeral
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.xml.parsing import local_name

Roles = Iterator[tuple[Element, Role]]

_ESCAPED_HTML = re.compile(r"</(?:p|div)>|<br ?/?>", re.IGNORECASE)
_FORMEX_STYLES = {"ITALIC": markup.ITALIC, "BOLD": markup.BOLD, "STROKE": markup.STRUCK}
_FORMEX_STYLES |= {"SUP": markup.RAISED, "SUB": markup.LOWERED}
_MOST_STARS = 20
_WHOLE_TEXT = 500  # an element with more than this may hold paragraphs, parted only by line ends


def _named(root: Element, *names: str) -> Iterator[Element]:
    return (element for element in root.iter() if local_name(element) in names)


def _by_name(root: Element, roles: dict[str, Role]) -> Roles:
    return ((element, role) for element in root.iter() if (role := roles.get(local_name(element))))


def _headings(parent: Element, section: tuple[str, ...] | None, title: str, level: int = 0) -> Roles:
    """A title's level is the number of titled sections around it."""
    titles = [child for child in parent if local_name(child) == title]
    if titles and (section is None or local_name(parent) in section):
        level += 1
        yield from ((child, HEADING._replace(level=level)) for child in titles)
    for child in parent:
        yield from _headings(child, section, title, level)


def akoma_ntoso(root: Element) -> Roles:
    yield from _by_name(
        root,
        {
            **dict.fromkeys(("identification", "proprietary", "presentation", "references"), SKIP),
            **dict.fromkeys(("embeddedStructure", "quotedStructure"), QUOTATION),
            **dict.fromkeys(("block", "tocItem", "listIntroduction", "listWrapUp"), BLOCK),
            **{"num": LABEL, "eol": markup.BREAK, "marker": markup.SPACE},
            **{"crossHeading": HEADING, "subheading": HEADING},
        },
    )
    yield from _headings(root, None, "heading")
    # The National Archives keep the names of the judge's Word styles.
    for paragraph in _named(root, "p"):
        kind, level = paragraph_kind(paragraph.get("class", ""), BODY_LEVEL)
        if kind is not BlockKind.PARAGRAPH:
            yield paragraph, Role(Shape.BLOCK, kind, level)
    for page in _named(root, "eop"):
        yield page, markup.SPACE
    for number, note in enumerate(_named(root, "authorialNote"), 1):
        yield note, Role(Shape.NOTE_HERE, label=note.get("marker") or str(number))
    markers = {}
    for number, reference in enumerate(_named(root, "noteRef"), 1):
        key = reference.get("href", "").lstrip("#~")
        markers[key] = reference.get("marker") or str(number)
        yield reference, Role(Shape.MARKER, key=key, before=markers[key])
    for note in _named(root, "note"):
        key = note.get("eId") or note.get("id") or ""
        marker = note.get("marker") or markers.get(key, "")
        yield note, Role(Shape.NOTE, key=key, label=marker, before=marker)


def formex(root: Element) -> Roles:
    yield from _by_name(
        root,
        {
            **dict.fromkeys(("P", "TXT", "NP", "NP.ECR", "ALINEA", "LIST", "TBL", "VISA", "INDEX"), BLOCK),
            **{"NO.P": LABEL, "NO.PARAG": LABEL, "QUOT.S": QUOTATION, "CURR.TITLE": SKIP},
            **{"ROW": markup.ROW, "CELL": markup.CELL},
        },
    )
    yield from _headings(root, ("GR.SEQ",), "TITLE")
    notes, stars = count(1), count(1)
    for element in root.iter():
        name, kind = local_name(element), element.get("TYPE")
        if name.startswith("BIB."):
            yield element, SKIP
        elif name == "HT":
            yield element, _FORMEX_STYLES.get(kind or "", INLINE)
        elif name in ("EXPONENT", "IND"):
            yield element, markup.RAISED if name == "EXPONENT" else markup.LOWERED
        elif name in ("OVER", "DIVISOR"):
            yield element, Role(before="/")
        elif name in ("QUOT.START", "QUOT.END"):
            yield element, Role(before=character_with_code(element.get("CODE"), '"'))
        elif name == "NOTE":
            marker = (
                "*" * min(next(stars), _MOST_STARS)
                if element.get("NUMBERING") == "STAR"
                else str(next(notes))
            )
            yield element, Role(Shape.NOTE_HERE, label=f"({marker})")
        elif name == "INDEX":
            yield from ((keyword, Role(before=" – " if at else "")) for at, keyword in enumerate(element))
        elif name == "LIST" and kind in ("DASH", "NDASH", "BULLET"):
            yield from ((item, BLOCK._replace(label="–")) for item in element)


def rechtspraak(root: Element) -> Roles:
    yield from _by_name(
        root,
        {
            **dict.fromkeys(("para", "parablock", "paragroup", "orderedlist", "itemizedlist"), BLOCK),
            **{"RDF": SKIP, "nr": LABEL, "bridgehead": HEADING, "row": markup.ROW, "entry": markup.CELL},
            **{"mediaobject": SKIP, "inlinemediaobject": SKIP},
            **{"superscript": markup.RAISED, "subscript": markup.LOWERED},
        },
    )
    yield from _headings(root, ("section",), "title")
    for emphasis in _named(root, "emphasis"):
        look = emphasis.get("role", "italic")
        yield emphasis, Role(italic="italic" in look, bold="bold" in look, struck="strike" in look)
    markers: dict[str | None, str] = {}
    for note in _named(root, "footnote"):
        marker = markers[note.get("id")] = note.get("label") or str(len(markers) + 1)
        yield note, Role(Shape.NOTE, key=note.get("id"), label=marker, before=marker)
    for reference in _named(root, "footnote-ref"):
        key = reference.get("linkend")
        yield reference, Role(Shape.MARKER, key=key, before=markers.get(key, ""))
    for items in _named(root, "orderedlist", "itemizedlist"):
        style = items.get("numeration", "").replace("alpha", "Letter").replace("roman", "Roman")
        for number, item in enumerate(items, 1):
            ordered = local_name(items) == "orderedlist"
            label = numeral(number, style) + "." if ordered else items.get("mark", "•")
            yield item, BLOCK._replace(label=label)


_GERMAN_SECTIONS = {
    "leitsatz": "Leitsatz",
    "sonstosatz": "Orientierungssatz",
    "tenor": "Tenor",
    "tatbestand": "Tatbestand",
    "entscheidungsgruende": "Entscheidungsgründe",
    "gruende": "Gründe",
    "abwmeinung": "Abweichende Meinung",
}


def rechtsprechung_im_internet(root: Element) -> Roles:
    catalogue = ("doknr", "region", "identifier", "coverage", "language", "publisher", "accessRights")
    sections = {name: BLOCK._replace(heading=heading) for name, heading in _GERMAN_SECTIONS.items()}
    yield from _by_name(root, dict.fromkeys(catalogue, SKIP) | sections | {"dt": LABEL})


def austrian_ris(root: Element) -> Roles:
    yield from _by_name(
        root,
        {
            **dict.fromkeys(("kzinhalt", "fzinhalt", "metadaten", "binary"), SKIP),
            **dict.fromkeys(("absatz", "listelem", "schlussteil"), BLOCK),
            **{"ueberschrift": HEADING, "tab": markup.SPACE, "nbsp": markup.SPACE, "symbol": LABEL},
            **{"gdash": Role(before="-"), "gldsym": INLINE, "s": markup.STRUCK, "super": markup.RAISED},
        },
    )


def unknown(root: Element) -> Roles:
    for element in root.iter():
        name = local_name(element).lower()
        leaf_text = "" if len(element) else element.text or ""
        if name in ("script", "style", "deleted", "deletion"):
            yield element, SKIP
        elif _ESCAPED_HTML.search(leaf_text):
            from lexreader.ingest.html.reader import pour_html

            yield element, BLOCK._replace(content=partial(pour_html, leaf_text))
        elif name in ("superscript", "super", "subscript"):
            yield element, markup.LOWERED if name == "subscript" else markup.RAISED
        elif name in ("row", "entry", "cell"):
            if "row" in (name, local_name(element.getparent()) if element is not root else ""):  # type: ignore[attr-defined]
                yield element, markup.ROW if name == "row" else markup.CELL
        elif name in ("page-number", "pagenum"):
            yield element, markup.star_page(plain_text(element))
        elif name in ("p", "para", "paragraph", "absatz"):
            yield element, BLOCK
        elif len(leaf_text) > _WHOLE_TEXT:
            yield element, BLOCK._replace(preformatted=True)
        elif name in ("heading", "head", "title", "ueberschrift") and leaf_text:
            yield element, HEADING
        elif name in ("num", "nr", "number") and len(plain_text(element)) < 9 and not _is_in_prose(element):
            yield element, LABEL
    for number, note in enumerate(_named(root, "footnote"), 1):
        if not plain_text(note)[:1].isdigit():
            yield note, Role(Shape.NOTE_HERE, label=note.get("label") or note.get("n") or str(number))


def _is_in_prose(element: Element) -> bool:
    return bool((element.getparent().text or "").strip())  # type: ignore[attr-defined]
