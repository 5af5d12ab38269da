"""Case numbers, reports and statutes of the Netherlands and Flanders."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute
from lexreader.text.citations.romance import BELGIAN_CASE

_DATE = r"\d{1,2} (?:jan|feb|maa|apr|mei|jun|jul|aug|sep|okt|nov|dec)[a-z]{0,6}\.? \d{4}"
# HR 3 mei 2031
COURT_AND_DAY = rf"""\b(?:HR|Hoge Raad|ABRvS|CRvB|CBb|RvS|Cass\.|GwH|HvJ(?: ?E[UG])?|EHRM
    |(?:Rb\.|Rechtbank|Hof|Gerechtshof) (?:Den |'s-)?[A-Z][\w-]{{2,24}}),? (?:van )?{_DATE}"""
_NUMBER = r"\d{1,4}+(?:[:./]\d{1,4}+){0,3}+(?:bis|ter|quater|[a-z]{2,9}ies|[a-z]{1,2}\b|\.[a-z]\b)?"
_ORDINAL = r"[a-z]{2,9}(?:ste|de)"
_PROVISION = rf"""\b[Aa]rt(?:ikel(?:en|s)?|t?\.) ?{_NUMBER}(?:(?:,| en| tot en met| jo\.?)? (?:(?:lid|leden
    |§) ?{_NUMBER}|{_ORDINAL}(?: (?:en {_ORDINAL} )?(?:lid|zin|volzin))|aanhef|(?:onder(?:deel)?
    |sub) \w{{1,2}}\b°?|{_NUMBER}°?)){{0,10}},?"""
_ACT = rf"(?:[Ww]et|[Dd]ecreet|[Kk]oninklijk [Bb]esluit|[Bb]ijzondere wet) van {_DATE}"
_LAW = rf"""(?:{UNION_ACT}|{_ACT}|(?:Burgerlijk|Gerechtelijk) Wetboek
    |Wetboek van [A-Z][a-z]{{3,20}}(?: Rechtsvordering)?|Algemene wet (?:bestuursrecht
    |inzake rijksbelastingen)|Wet (?:op (?:de|het) )?(?!van\b)\w{{2,30}}(?: (?:19|20)\d\d)?
    |[A-Z][a-z-]{{2,30}}(?:wet(?:boek)?|besluit|verdrag|decreet)(?: (?:19|20)\d\d)?|Handvest|Sr|Sv|Rv|Awb|Fw
    |Gw|Vw(?: 2000)?|Wft|Wabo|Wob|Woo|Wmo|Wvggz|[A-Z][a-z]?[A-Z]{{1,5}}(?:\d\d)?)\b"""

FORMS = (
    BELGIAN_CASE,
    # NJ 2031/12, NJ 1981, 635
    case(
        r"""\b(?:NJ|NJF|AB|BNB|RvdW|JOR|JAR|JB|JV|RSV|USZ|V-N|JBPr|NbSr|IER) (?:19|20)\d\d(?:/
        |, ?)\d{1,4}\b(?:\.\d{1,2})?|\bLJN:? ?[A-Z]{2} ?\d{4}\b""",
        report=True,
    ),
    # An older case is known by its court and day alone.
    case(rf"{COURT_AND_DAY}(?![ ,(]{{1,3}}(?:ECLI|LJN|AR |nr\.|[A-Z][A-Za-z-]{{0,4}}[ .-]\d))"),
    # 201901234/1/A2, arrest nr. 12/2031
    case(r"\b20\d{7}/\d(?:/[A-Z]\d)?\b"),
    case(r"\barrest(?:en)? nrs?\. ?(?P<reference>\d{1,3}/\d{2,4}|\d{2,3}\.\d{3})\b", prefix="nr. "),
    # artikel 6:162, tweede lid, BW
    statute(rf"{_PROVISION} (?:van (?:de|het) )?{_LAW}"),
    statute(rf"\b{_ACT}"),
)
