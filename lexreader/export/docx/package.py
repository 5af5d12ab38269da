"""The container of a Word file, and the markup that any Word export needs."""

import io
import zipfile
from collections.abc import Sequence
from functools import cache

from lexreader import i18n
from lexreader.export.characters import escaped
from lexreader.export.signature import SIGNATURE
from lexreader.paths import RESOURCES

_FORMATS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_FORMATS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="{_FORMATS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}"'
_TYPE = "application/vnd.openxmlformats-"
_TEXT_WIDTH = 9070  # in twentieths of a point
_PAGE = (
    '<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz {size}/>'
    '<w:pgMar w:top="1304" w:right="1418" w:bottom="1304" w:left="1418" w:header="680" w:footer="624"'
    ' w:gutter="0"/></w:sectPr>'
)
_UPRIGHT, _LANDSCAPE = 'w:w="11906" w:h="16838"', 'w:w="16838" w:h="11906" w:orient="landscape"'  # A4
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{id}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for id, kind in ((-1, "separator"), (0, "continuationSeparator"))
)
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat>'
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"'
    ' w:val="15"/></w:compat>'
)


def run(text: str, properties: str = "") -> str:
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{characters(text)}</w:r>"


def characters(text: str) -> str:
    return f'<w:t xml:space="preserve">{escaped(text)}</w:t>'


def paragraph(style: str, runs: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def shading(colour: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{colour[1:]}"/>'


def table_of(
    rows: Sequence[Sequence[str]],
    fill: str | None = None,
    backward: bool = False,
    widths: Sequence[int] = (),
    headed: bool = False,
) -> str:
    """A ruled table as wide as the text. Each cell is the markup of one or more paragraphs.

    `widths` are the columns' shares. If it is `headed`, the first row is repeated on each page.
    """
    properties = f"<w:tcPr>{shading(fill)}</w:tcPr>" if fill else ""
    shares = widths or [1] * len(rows[0])
    grid = "".join(f'<w:gridCol w:w="{_TEXT_WIDTH * share // sum(shares)}"/>' for share in shares)
    layout = '<w:tblLayout w:type="fixed"/>' if widths else ""
    cells = ["".join(f"<w:tc>{properties}{cell}</w:tc>" for cell in row) for row in rows]
    if headed:
        cells[0] = f"<w:trPr><w:tblHeader/></w:trPr>{cells[0]}"
    direction = "<w:bidiVisual/>" if backward else ""
    # The paragraph after it keeps Word from joining two tables into one.
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/>{direction}'
        f'<w:tblW w:w="5000" w:type="pct"/>{layout}</w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
    ) + paragraph("TableText", "")


def _styles_in(language: str) -> str:
    """The legend and the names of parts are in the user's language, whatever the decision's."""
    return _base_styles().replace("{language}", escaped(language)).replace("{own-language}", i18n.language())


def package(
    title: str,
    language: str,
    body: str,
    styles: str = "",
    footnotes: str = "",
    comments: str = "",
    landscape: bool = False,
) -> bytes:
    """`styles` come on top of resources/templates/word-styles.xml."""
    page_number = f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>'
    page = _PAGE.format(size=_LANDSCAPE if landscape else _UPRIGHT)
    word = {
        "document": (
            "document",
            f"<w:body>{body}{page}</w:body>",
        ),
        "styles": ("styles", _styles_in(language) + styles),
        "settings": ("settings", _SETTINGS),
        "footer": ("ftr", paragraph("Footer", page_number)),
        "footnotes": ("footnotes", _SEPARATORS + footnotes),
    } | ({"comments": ("comments", comments)} if comments else {})
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}officedocument.wordprocessingml.'
        f'{name}{".main" if name == "document" else ""}+xml"/>'
        for name in word
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_FORMATS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}'
        f'<Override PartName="/docProps/core.xml" ContentType="{_TYPE}package.core-properties+xml"/></Types>',
        "_rels/.rels": _relationships(
            ("document", f"{_RELATIONS}/officeDocument", "word/document.xml"),
            ("core", f"{_FORMATS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
        ),
        "word/_rels/document.xml.rels": _relationships(
            *((name, f"{_RELATIONS}/{name}", f"{name}.xml") for name in word if name != "document")
        ),
        **{
            f"word/{name}.xml": f"<w:{tag} {_NAMESPACES}>{xml}</w:{tag}>" for name, (tag, xml) in word.items()
        },
        "docProps/core.xml": f'<cp:coreProperties xmlns:cp="{_FORMATS}/package/2006/metadata/core-properties"'
        f' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escaped(title)}</dc:title></cp:coreProperties>',
    }
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        archive.comment = SIGNATURE.encode()
        for name, xml in files.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED, compresslevel=3)
    return written.getvalue()


def _relationships(*targets: tuple[str, str, str]) -> str:
    listed = "".join(f'<Relationship Id="{id}" Type="{kind}" Target="{path}"/>' for id, kind, path in targets)
    return f'<Relationships xmlns="{_FORMATS}/package/2006/relationships">{listed}</Relationships>'


@cache
def _base_styles() -> str:
    whole = (RESOURCES / "templates" / "word-styles.xml").read_text(encoding="utf-8")
    return whole[whole.index("<w:docDefaults>") : whole.rindex("</w:styles>")]
