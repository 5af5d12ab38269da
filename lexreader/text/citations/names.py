"""The name of a case, read backward from its citation."""

import re

from lexreader.text.citations import german, romance
from lexreader.text.citations.forms import CAPITAL, compiled

REACH = 190
_VERSUS = re.compile(r" (?:v|vs|c)\.? |\b(?:In re|Re|Ex parte|Matter of) ")
_BETWEEN = compiled(
    r"""(?: \((?:dec\.|No\.? ?\d+|\d{4}|just satisfaction|merits)\)| \[GC\]|(?: judgment of
    |,) \d{1,2} [A-Z][a-z]{2,8} \d{4}|, §§? [\d-]{1,9}|\[|,|;| \(|\(| |[Aa]pplication|nos?\.?|n[°º]s?
    |req(?:uête|\.)|Case)*$"""
)
_JOINERS = frozenset("of and the for & de du la van von der den ex rel. et al. autres on plc".split())  # noqa: SIM905
_NO_NAME = frozenset(
    "See In Cf. But Also Compare Accord Under As Citing Thus And Although Following Since E.g., Case".split()  # noqa: SIM905
)
_NAMELY = re.compile(rf"\(?[{CAPITAL}][^\s;:\"“”]*|\S+\)")
_COMPANY = re.compile(r"Inc|Ltd|LLC|L\.[LP]|Co\b|N\. ?A|Jr|P\.C|S\.A")
_LONGEST_ABBREVIATION = 6

# Where parties go unnamed, a case is known by its court and day.
_COURT_IN = {"de": german.COURT_AND_DAY, "fr": romance.FRENCH_COURT_AND_DAY, "it": romance.ITALIAN_COURT}
_BEFORE_ITS_NUMBER = r"[ ,(-]{0,4}(?:(?:pourvoi |sent\. |ord\. |R\.G\. )?n[°o.] ?|Az\.:? )?$"
# The Union's courts write "judgment of 3 May 2031, Oakes, C-999/31" in every language.
_AFTER_ITS_DAY = re.compile(r"\d{4}(?: r\.)?, ([^\W\d][^,;]{1,90}?) ?[,(] ?$")
_UNION_NUMBER = re.compile(r"[CTF] ?- ?\d")
_ENDS_A_UNION_NUMBER = re.compile(r"\d/\d\d(?: [A-Z]{1,4})?$")
# They used to write "Case C-999/31 Oakes v Larch [2031] ECR I-1".
_BEFORE_ITS_REPORT = re.compile(rf",? ([{CAPITAL}][^;:\[\]()]{{1,90}}?),? ?(?=\[\d{{4}}\] ECR)")


def name_before(text: str, start: int, floor: int, language: str) -> str | None:
    """Such as "Oakes v Larch". `floor` is where the citation or paragraph before it ends."""
    before = text[max(start - REACH, floor) : start]
    if _UNION_NUMBER.match(text, start) and (named := _AFTER_ITS_DAY.search(before)):
        return named[1].replace("_", "")  # italics, in a text file
    court = _COURT_IN.get(language)
    if court and (named := compiled(f"({court}){_BEFORE_ITS_NUMBER}").search(before)):
        return named[1]
    return _parties(before) if language != "de" else None  # there, "v." is "vom"


def name_between(text: str, end: int, report: int) -> str | None:
    """Between a Union case's number and its page in the reports."""
    named = _ENDS_A_UNION_NUMBER.search(text, max(end - 8, 0), end) and _BEFORE_ITS_REPORT.match(text, end)
    return named[1] if named and named.end() == report else None


def _parties(before: str) -> str | None:
    if not (versus := [*_VERSUS.finditer(before)]):
        return None
    last = versus[-1]
    second = _BETWEEN.sub("", before[last.end() :], count=1)
    if not second or not all(word in _JOINERS or _NAMELY.fullmatch(word) for word in second.split()):
        return None
    if not last[0].startswith(" "):
        return last[0] + second
    first = _first_party(before[: last.start()].split())
    return f"{first}{last[0]}{second}" if first else None


def _first_party(words: list[str]) -> str:
    party: list[str] = []
    for word in reversed(words):
        bare = word.lstrip("(")
        ends_a_sentence = word.endswith(".") and len(word) > _LONGEST_ABBREVIATION and word.count(".") == 1
        ends_a_clause = word.endswith(",") and not (party and _COMPANY.match(party[0]))
        if bare in _NO_NAME or (party and (ends_a_sentence or ends_a_clause or word.endswith(")."))):
            break
        if word not in _JOINERS and word != "Others" and not _NAMELY.fullmatch(word):
            break
        party.insert(0, word)
    while party and party[0] in _JOINERS:
        del party[0]
    name = " ".join(party).removeprefix("(")
    return name if name.count("(") == name.count(")") else ""
