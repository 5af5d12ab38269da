"""Law reports, dockets and statutes of the United States."""

import re

from lexreader.text.citations.forms import case, compiled, statute
from lexreader.text.citations.reporters import is_journal, is_reporter

MONTH = r"""(?i:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober
    |ember)?)\b"""
# What has the shape of a reporter and is none.
NO_REPORTER = rf"""(?:{MONTH}|U\.? ?S\.? ?C\b|USC|C\.? ?F\.? ?R\b|Stat\b|Fed\.? ?Reg|FR\b|Cong\b|Const\b
    |Comp\.|(?:Tr|RR|CR|RT|CT|Nos?|Ex|Exh|Doc|Dkt|ECF|Id|Ibid|Art|Abs|Nr|Secs?|Ch|Vol|Pt|Para|Rule|Fig|Supp
    |App(?=\.? \d)|Rec|Pub|Am\. ?Jur|Op|A\.?L\.?R\.? ?(?:Fed|\d)|C\.?J\.?S|ILCS|[AP]\.M|R\.S|Cf|See|The|In|On
    |At|It|Mrs?|Ms|Dr|St|O\.?J|USD|EUR|GBP|DCMR|NYCRR|CMR|Del\. ?C|Pa\. ?(?:C\.)?S|V\.S\.A|M\.R\.S|O\.S)(?:\b
    |(?<=\d))(?!\.?\dd)|(?:[A-Z][\w'.&]{{0,12}} ?){{0,5}}?(?:L\. ?(?:Rev|J\b|Q\b)|Rev\.|Code|Laws|Ann\. Stat
    |Stat\b|Reg\b|J\. [A-Z]))"""
SERIES = r"(?:\d ?(?:d|nd|rd|th)\b|\(\d(?:d|nd|rd|th)\))"
_STATE = (
    r"(?:Ohio|Iowa|Idaho|Utah|Alaska|Hawai'?i|Mich|Wis|Neb|Ariz|Nev|Mont|Ill|Wn|Misc|So|Cranch|Wheat|Barb)"
)
_ABBREVIATION = rf"(?:[A-Z][a-z]{{0,7}}\.|App'x|{_STATE}\b|[A-Z]{{1,5}}(?:\b|(?=\d ?[dt])))"
_REPORTER = rf"""(?!{NO_REPORTER})(?![AI] |[A-Z] \d){_ABBREVIATION}(?: ?(?:{_ABBREVIATION}|App\b|Supp\b|Ct\b
    |Ed\b|St\b|& [A-Z]\.|\(\d{{1,2}} [A-Z][a-z]{{1,7}}\.?\))){{0,5}}+(?: ?{SERIES})?"""
_VOLUME = r"(?<![\w§$£€/:.-])(?<!\d,)(?<!§ )[1-9]\d{0,3}"
_PAGE = r"(?:\d{1,5}(?![\w/%]|[.,:]\d)|_{2,5}|[—-]{1,4}(?=[ ,;]))"
SHORT_REPORT = rf"(?P<report>{_VOLUME} {_REPORTER}),? at \d{{1,5}}"

_LISTED = rf"(?P<reporter>(?!{MONTH})[A-Z](?:[A-Za-z.'&() ]|\d(?=[a-z]| [A-Z][a-z.]+\))){{0,44}}?)"

NUMBER = r"""\d{1,5}+[A-Za-z]{0,3}+(?:[.:-]\d{1,5}+[A-Za-z]{0,2}+){0,4}+(?: ?\((?:\d{1,3}[A-Za-z]?
    | ?[A-Za-z]{1,4} ?)\)){0,6}+"""
# In "§§ 5 and 28 C.F.R. § 35", 28 belongs to the next citation.
_NEXT_TITLE = r"""(?! (?!(?:TFEU|TEU|EC|ECHR|CPR|IPC)\b)(?:[A-Z][A-Za-z]{0,7}(?:\. ?| |(?=\d[dt]))){1,5}
    (?:§|\d|[Pp]art |pt\.|ch\.))"""
NUMBERS = rf"""{NUMBER}(?:(?:, |,? and |,? (?:and/)?or | to |-| §§? ?)(?:{NUMBER}{_NEXT_TITLE}
    |\(\w{{1,4}}\))){{0,8}}"""
_SECTIONS = rf"(?:§§? ?|(?:[Ss]ections?|[Ss]ecs?\.) ){NUMBERS}"
_US_CODE = r"""(?:(?:[A-Z][a-z]{0,5}\. ?|[A-Z][A-Za-z']{0,12} |[A-Z]{2,5}\. |& ){0,6}?(?:Code|CODE|Stats?\.
    |STAT\.|Statutes?|Laws?|Const\.|Practice Book)(?: ?(?i:Ann)(?:\.|otated)| (?:Evid|Civ|Crim|Proc
    |Regs)\.){0,3}|(?:(?:Pa|Del|Me|Vt|La)\. ?(?:[A-Z]\. ?)?|[A-Z]\. ?)(?:[A-Z]\. ?){1,5}
    |[A-Z]{3,6})(?: ?(?:Supp\. ?)?\d{4})?,?"""


def _is_listed(match: re.Match[str]) -> bool:
    return is_reporter(match["reporter"]) and not match["reporter"].endswith(" at")  # that is a short form


def _is_surely_listed(match: re.Match[str]) -> bool:
    """A reporter that is one plain word, such as "Maine" or "Day", needs a year or a comma to show it."""
    if not _is_listed(match) or match["reporter"] == "PA":  # Michigan's public acts
        return False
    dated = compiled(r"(?:, [\d-]{1,9})?[ ][(\[][^()]{0,30}\d{4}[)\]]").match(match.string, match.end())
    neutral = compiled(r"(?:199|20\d)\d [A-Z]{2,5} ").match(match[0])
    set_off = match.string.endswith(", ", 0, match.start()) and len(match["reporter"]) > 1
    plain = compiled(rf"[A-Za-z]+|[A-Z]\.|{NO_REPORTER}\.?").fullmatch(match["reporter"])
    return not plain or bool(dated or neutral or set_off)


FORMS = (
    # 410 U.S. 113, 12 Wheaton 417
    case(rf"{_VOLUME} {_LISTED} ?(?<=[ .]){_PAGE}", report=True, check=_is_surely_listed),
    # ___ U.S. ___
    case(
        rf"[_—-](?<![\w—-].)[_—-]{{0,4}} {_LISTED} [_—-]{{1,5}}(?![\w—-])",
        report=True,
        doubtful=True,
        check=_is_listed,
    ),
    # 31 Maine 77
    case(rf"{_VOLUME} {_LISTED} {_PAGE}", report=True, doubtful=True, check=_is_listed),
    # A reporter that is not on the list
    case(
        rf"{_VOLUME} (?P<reporter>{_REPORTER}) ?(?<=[ .]){_PAGE}",
        report=True,
        doubtful=True,
        check=lambda match: not is_journal(match["reporter"]),
    ),
    # 1991-2 Trade Cas. (CCH) ¶ 69,512
    case(
        rf"{_VOLUME}(?:-\d{{1,4}})? {_LISTED},? (?:¶|par(?:a)?\.|P) ?\d{{1,3}}(?:,?\d{{3}}|\d?)\b",
        needs=r"\(CCH\)|Trade Cas|U\.?S\.?T\.?C",
        report=True,
        check=_is_listed,
    ),
    # 2015 WL 123456, 2019 NY Slip Op 51234(U), 2015-Ohio-12, T.C. Memo. 2015-12
    case(
        r"""\b(?:19|20)\d\d(?: (?:WL|(?:[A-Z][A-Za-z.]{1,5} ){1,3}LEXIS|N\.?Y\.? ?Slip Op\.?
        |IL(?: App \(\d(?:st|d|th)\))?)[ ]\d{1,9}\b(?:-U\b| ?[(\[]U[)\]])?|- ?(?:Ohio|NMSC|NMCA|NCSC
        |NCCOA)- ?\d{1,5}\b)""",
        report=True,
    ),
    case(r"T\.C\. (?:Memo\.?|Summary Opinion|Summ\. Op\.) \d{4}-\d{1,3}\b", report=True),
    # S26A0250, in Georgia
    case(r"\b[AS]\d\d[A-Z]\d{4}\b", needs=r"Ga\.", doubtful=True),
    # No. 1:20-cv-123
    case(
        r"""\bNos?\. ?(?P<reference>(?:\d:)?\d\d-(?i:(?:cv|cr|civ|md|mc|bk)-)?\d{3,5}(?:-[A-Z]{2,4}){0,2})\b
        (?![/-])""",
        "No. ",
    ),
    # 42 U.S.C. § 1983
    statute(
        rf"""\b\d{{1,2}} (?:U\.? ?S\.? ?C\.?(?: ?[AS]\b\.?)?|C\.? ?F\.? ?R\.?),? ?(?:{_SECTIONS}
        |(?i:parts?|pt\.) {NUMBER}|{NUMBERS})"""
    ),
    # 94 Stat. 3305, Pub. L. 91-52
    statute(
        r"""\b\d{1,3} (?:Stat\.|Fed\. ?Reg\.|FR) \d{1,3}(?:,?\d{3}|\d?)\b|\bPub(?:\.|lic) ?L(?:\.
        |aw) (?:No\. )?\d{2,3}-\d{1,4}"""
    ),
    # G. L. c. 265, § 1; the states' session laws: St. 2012, c. 192
    statute(r"\bG\. ?L\. c\. ?\d{1,3}[A-Z]?(?:, " + _SECTIONS + ")?", needs=r"L\. c\."),
    statute(r"\b\d{4} PA \d{1,3}\b|\bSt\. \d{4}, c\. \d{1,4}\b|\b[A-Z][a-z]{1,4}\. L\. \d{4}, p\. \d{1,5}\b"),
    # Fed. R. Civ. P. 56(c), CPR 3.4
    statute(
        rf"""\b(?:(?:Fed(?:\.|eral) ?|[A-Z][a-z]{{1,4}}\. ?|(?:Alaska|Idaho|Iowa|Ohio|Utah) )?R(?:\.
        |ules?) ?(?:of )?(?:(?:Civ|Crim|App|Bankr)[a-z]{{0,6}}\.? ?P(?:\.|roc\.|rocedure)|Evid(?:\.|ence))
        |CPR(?: r\.?)?) ?{NUMBERS}"""
    ),
    # U.S. Const. art. I, § 8
    statute(
        r"""\b(?:(?:[A-Z]\. ?){2}|[A-Z][a-z]{1,5}\. )?Const\.(?: of \d{4})?,?
        [ ](?i:art|amend|amdt)\. ?[IVX\d]{1,5}\b
        (?:, §§? ?\d{1,2})?(?:, cl\. \d{1,2})?"""
    ),
    statute(
        r"""\b(?:First|Second|Fourth|Fifth|Sixth|Seventh|Eighth|Ninth|Tenth|Eleventh
        |(?:Thir|Four|Fif)teenth) Amendment\b"""
    ),
    # Wis. Stat. § 19.37
    statute(
        rf"""\b(?:\d{{1,3}} )?(?!(?:See|The|Under|In|Id|Cf|Act|[IVX]+,)(?:\b| )){_US_CODE} (?:(?i:tit|ch|c
        |art)\. ?\w{{1,5}}, )?{_SECTIONS}"""
    ),
    # MCL 500.2833
    statute(
        rf"""\b(?:R\.C\.|RCW|ORS|MCL|NRS|KRS|CPLR|CPL|OCGA|N\.J\.S\.A\.|K\.S\.A\.|G\.S\.|MCR|MRE|AS(?= \d\d\.)
        |La\. ?(?:R\.S\.|(?:[A-Z][a-z]{0, 3}\.? ?){1, 4}arts?\.)
        |\d{{1,3}} (?:ILCS \d{{1,3}}/|NYCRR)) ?{NUMBER}"""
    ),
)
