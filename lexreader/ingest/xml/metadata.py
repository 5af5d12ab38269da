"""The court, date, number and citation, as each publisher's XML declares them."""

from xml.etree.ElementTree import Element

from lexreader.core.document import DeclaredMetadata
from lexreader.ingest.declared import declared
from lexreader.ingest.markup import plain_text

_EU_COURTS = {"C": "Court of Justice", "T": "General Court", "F": "Civil Service Tribunal"}


def _text(root: Element, *paths: str) -> str | None:
    return next((plain_text(element) for path in paths for element in root.iterfind(path)), None)


def _attribute(root: Element, path: str, name: str) -> str | None:
    return next((element.get(name) for element in root.iterfind(path)), None)


def akoma_ntoso(root: Element) -> DeclaredMetadata:
    work, header = "*/{*}meta/{*}identification/{*}FRBRWork/", "*/{*}header//"
    author = (_attribute(root, work + "{*}FRBRauthor", "href") or "").lstrip("#")
    bodies = root.iterfind("*/{*}meta/{*}references/{*}TLCOrganization")
    dates = (
        each for each in root.iterfind(work + "{*}FRBRdate") if each.get("name") not in ("dummy", "unknown")
    )
    aliases = (each.get("value", "") for each in root.iterfind(work + "{*}FRBRalias"))
    court = next((body.get("showAs") for body in bodies if author and body.get("eId") == author), None)
    return declared(
        court=None if (court or "").lower() in ("court", "the court", "unknown") else court,
        date=next((each.get("date") for each in dates), None),
        number=_text(root, header + "{*}docketNumber"),
        citation=_text(root, "*/{*}meta/{*}proprietary/{*}cite", header + "{*}neutralCitation"),
        ecli=next((alias for alias in aliases if alias.startswith("ECLI:")), None),
    )


def formex(root: Element) -> DeclaredMetadata:
    return declared(
        court=_EU_COURTS.get(_text(root, "*/AUTHOR") or ""),
        date=_attribute(root, "TITLE//DATE", "ISO"),
        number=_text(root, "*/REF.CASE/NO.CASE"),
        ecli=_attribute(root, "*/NO.ECLI", "ECLI"),
    )


def rechtspraak(root: Element) -> DeclaredMetadata:
    names = ("creator", "date", "zaaknummer", "identifier")
    court, date, number, ecli = (_text(root, "{*}RDF/{*}Description/{*}" + name) for name in names)
    return declared(court, date, number, ecli=ecli)


def rechtsprechung_im_internet(root: Element) -> DeclaredMetadata:
    court = " ".join(_text(root, name) or "" for name in ("gertyp", "gerort"))
    return declared(court, _text(root, "entsch-datum"), _text(root, "aktenzeichen"), ecli=_text(root, "ecli"))


def austrian_ris(root: Element) -> DeclaredMetadata:
    names = ("gericht", "entscheidungsdatum", "gz", "ecli")
    court, date, number, ecli = (_text(root, f".//{{*}}absatz[@ct='{name}']") for name in names)
    return declared(court, date, number, ecli=ecli)


def unknown(root: Element) -> DeclaredMetadata:
    """An element called "date" or "court" may as well be the lower court's."""
    return DeclaredMetadata()
