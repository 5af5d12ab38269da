"""Law reports, neutral citations and statutes of the United States, Britain and the Commonwealth."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_MONTH = r"""(?i:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober
    |ember)?)\b"""
# Hundreds of reporters share one shape, so it is the other things of that shape that are listed.
_NO_REPORTER = rf"""(?:{_MONTH}|U\.? ?S\.? ?C\b|USC|C\.? ?F\.? ?R\b|Stat\b|Fed\.? ?Reg|FR\b|Cong\b|Const\b
    |Comp\.|(?:Tr|RR|CR|RT|CT|Nos?|Ex|Exh|Doc|Dkt|ECF|Id|Ibid|Art|Abs|Nr|Secs?|Ch|Vol|Pt|Para|Rule|Fig|Supp
    |App(?=\.? \d)|Rec|Pub|Am\. ?Jur|Op|A\.?L\.?R\.? ?(?:Fed|\d)|C\.?J\.?S|ILCS|[AP]\.M|R\.S|Cf|See|The|In|On
    |At|It|Mrs?|Ms|Dr|St|O\.?J|USD|EUR|GBP|DCMR|NYCRR|CMR|Del\. ?C|Pa\. ?(?:C\.)?S|V\.S\.A|M\.R\.S|O\.S)(?:\b
    |(?<=\d))(?!\.?\dd)|(?:[A-Z][\w'.&]{{0,12}} ?){{0,5}}?(?:L\. ?(?:Rev|J\b|Q\b)|Rev\.|Code|Laws|Ann\. Stat
    |Stat\b|Reg\b|J\. [A-Z]))"""
_SERIES = r"(?:\d ?(?:d|nd|rd|th)\b|\(\d(?:d|nd|rd|th)\))"
_STATE = (
    r"(?:Ohio|Iowa|Idaho|Utah|Alaska|Hawai'?i|Mich|Wis|Neb|Ariz|Nev|Mont|Ill|Wn|Misc|So|Cranch|Wheat|Barb)"
)
_ABBREVIATION = rf"(?:[A-Z][a-z]{{0,7}}\.|App'x|{_STATE}\b|[A-Z]{{1,5}}(?:\b|(?=\d ?[dt])))"
_REPORTER = rf"""(?!{_NO_REPORTER})(?![AI] |[A-Z] \d){_ABBREVIATION}(?: ?(?:{_ABBREVIATION}|App\b|Supp\b|Ct\b
    |Ed\b|St\b|& [A-Z]\.|\(\d{{1,2}} [A-Z][a-z]{{1,7}}\.?\))){{0,5}}+(?: ?{_SERIES})?"""
_VOLUME = r"(?<![\w§$£€/:.-])(?<!\d,)(?<!§ )[1-9]\d{0,3}"
_PAGE = r"(?:\d{1,5}(?![\w/%]|[.,:]\d)|_{2,5})"
SHORT_REPORT = rf"(?P<report>{_VOLUME} {_REPORTER}),? at \d{{1,5}}"

_BRITISH = rf"""(?!{_MONTH}|OJ\b)[A-Z][A-Za-z.'&]{{0,9}}(?: (?!II? ?-)(?:[A-Z][A-Za-z.'&]{{0,9}}|&)
    | ?\([A-Z][A-Za-z.]{{0,5}}\)){{0,4}}+"""
_NEUTRAL_COURT = r"""(?:SCC|FCA|FC|TCC|CanLII|CSC|SCP|INSC|(?:ON|BC|AB|QC|MB|SK|NS|NB|NL|PE|YK|NWT|NU)(?:CA|SC
    |QB|KB|CJ|PC|CS|CQ)|IL(?: App \(\d(?:st|d|th)\))?)"""

_NUMBER = r"""\d{1,5}[A-Za-z]{0,3}+(?:[.:-]\d{1,5}[A-Za-z]{0,2}+){0,4}+(?: ?\((?:\d{1,3}[A-Za-z]?
    | ?[A-Za-z]{1,4} ?)\)){0,6}+"""
_NUMBERS = rf"""{_NUMBER}(?:(?:, |,? and |,? (?:and/)?or | to |-| §§? ?)(?:{_NUMBER}(?! U\.? ?S| C\.? ?F)
    |\(\w{{1,4}}\))){{0,8}}"""
_SECTIONS = rf"(?:§§? ?|(?:[Ss]ections?|[Ss]ecs?\.) ){_NUMBERS}"
PROVISION = rf"""(?:§§? ?|\b(?:(?i:sections?|articles?|rules?|regulations?|schedule|part|paragraphs?) |(?i:ss?
    |arts?|rr?|reg)(?:\. ?| )|ss?(?=\d)))(?<!'s )(?:{_NUMBERS}|[IVX]{{1,5}}\b)"""
_WITHIN = r"""(?:,? (?:(?:first|second|third|fourth|last) (?:sub)?paragraph|et seq\.
    |(?:sub-)?para(?:graph|s?\.) \(?\w{1,2}\)?(?: \(\w\))?),?)?(?: \([Aa]rt\. [\d-]{1,8}[a-z]?\))?"""
_WORD = r"""(?!(?:The|In|Under|See|By|That|This|An?|Section|Article|Although|Since|When|If|As|But
    |Both)\b)[A-Z][\w'-]{1,24}"""
_TITLE = rf"""(?:{_WORD}|\([A-Z][\w ,.'-]{{1,60}}\))(?:,? (?:(?:of|and|for|on|the|in|to|with|from|&) ){{0,2}}
    (?:{_WORD}|\([A-Z][\w ,.'-]{{1,60}}\))){{0,8}}?"""
_KIND = r"""(?:Act|Code|Regulations?|Rules|Order|Ordinance|Law|Decree|Convention|Charter|Treaty|Constitution
    |Statutes?|Directive|Covenant|Agreement|Protocol)"""
_YEAR = r"(?:,| of)? (?:1[5-9]|20)\d\d\b"
_ENACTMENT = rf"""(?:{UNION_ACT}|Protocol (?:No\.? ?)?\d{{1,2}}|(?:Law|Act|Decree) [Nn]o\.? ?\d[\d/-]{{0,12}}
    |(?:\d{{4}} )?(?:{_TITLE} )??{_KIND}\b(?:{_YEAR}| (?:of|on|for) (?:the )?{_WORD}
    (?: (?:of |and )?{_WORD}){{0,6}})?|[A-Z]{{2,6}}{_YEAR}|[A-Z]{{3,6}}\b)"""
_LEGISLATURE = r"(?: \((?:Cth|NSW|Vic|Qld|WA|SA|Tas|NT|ACT|NZ|UK)\))?"
_US_CODE = r"""(?:(?:[A-Z][A-Za-z']{0,12}\.? ?|& ){0,5}?(?:Code|CODE|Stats?\.|STAT\.|Statutes|Laws?|Const\.
    |Practice Book)(?: ?(?i:Ann)(?:\.|otated)| (?:Evid|Civ|Proc|Regs)\.){0,2}(?: \d{4})?|(?:[A-Z]\. ?){2,6}
    |[A-Z]{3,6}),?"""

FORMS = (
    # [2015] EWCA Civ 7, [1990] 1 WLR 12
    case(
        rf"""\[(?:1[6-9]|20)\d\d\] ?(?:\d{{1,2}} )?{_BRITISH} (?:I{{1,2}} ?- ?)?\d{{1,5}}\b
        (?: \([A-Z][A-Za-z]{{1,9}}\))?""",
        report=True,
    ),
    # (2005) 43 EHRR 6
    case(
        rf"""\((?:1[5-9]|20)\d\d\),? (?:LR )?\d{{1,3}} (?:(?=ALR \d|ILJ )|(?!{_NO_REPORTER}|[A-Z]{{0,3}}(?:LQR
        |MLR|LJ)\b)){_BRITISH}(?: {_SERIES})? \d{{1,5}}\b""",
        report=True,
    ),
    # Morison's Dictionary
    case(r"\(1[5-8]\d\d\) M(?:or)? \d{1,5}\b", report=True),
    # 2005 (4) SA 199 (SCA)
    case(r"\b(?:19|20)\d\d \(\d{1,2}\) [A-Z]{2,5} \d{1,5}\b(?: \([A-Z]{1,4}\))?", report=True),
    # 2015 SCC 4, 2015 WL 123456
    case(
        rf"""\b(?:19|20)\d\d (?:{_NEUTRAL_COURT}|WL|(?:[A-Z][A-Za-z.]{{1,5}} ){{1,3}}LEXIS
        |SC \((?:HL|PC|UKSC)\)) \d{{1,9}}\b""",
        report=True,
    ),
    # 2015-Ohio-12, AIR 1973 SC 12
    case(
        r"\b(?:19|20)\d\d-(?:Ohio|NMSC|NMCA)-\d{1,5}\b|\bAIR \d{4} [A-Z][A-Za-z]{1,5} \d{1,5}\b", report=True
    ),
    # 410 U.S. 113
    case(rf"{_VOLUME} {_REPORTER} ?(?<=[ .]){_PAGE}", report=True),
    # No. 1:20-cv-123
    case(
        r"""\bNos?\. ?(?P<reference>(?:\d:)?\d\d-(?i:(?:cv|cr|civ|md|mc|bk)-)?\d{3,5}(?:-[A-Z]{2,4}){0,2})\b
        (?![/-])""",
        "No. ",
    ),
    # 42 U.S.C. § 1983
    statute(
        rf"""\b\d{{1,2}} (?:U\.? ?S\.? ?C\.?(?: ?[AS]\b\.?)?|C\.? ?F\.? ?R\.?),? ?(?:{_SECTIONS}
        |(?i:parts?|pt\.) {_NUMBER}|{_NUMBERS})"""
    ),
    # 94 Stat. 3305, Pub. L. 91-52
    statute(
        r"""\b\d{1,3} (?:Stat\.|Fed\. ?Reg\.|FR) \d{1,3}(?:,?\d{3}|\d?)\b|\bPub(?:\.|lic) ?L(?:\.
        |aw) (?:No\. )?\d{2,3}-\d{1,4}"""
    ),
    # The states' session laws: St. 2012, c. 192
    statute(r"\bSt\. \d{4}, c\. \d{1,4}\b|\b[A-Z][a-z]{1,4}\. L\. \d{4}, p\. \d{1,5}\b"),
    # Fed. R. Civ. P. 56(c), CPR 3.4
    statute(
        rf"""\b(?:(?:Fed(?:\.|eral) ?|[A-Z][a-z]{{1,4}}\. ?)?R(?:\.|ules?) ?(?:of )?(?:(?:Civ|Crim|App
        |Bankr)[a-z]{{0,6}}\.? ?P(?:\.|roc\.|rocedure)|Evid(?:\.|ence))|CPR(?: r\.?)?) ?{_NUMBERS}"""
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
        rf"""\b(?:\d{{1,3}} )?(?!(?:See|The|Under|In)\b){_US_CODE} (?:(?i:tit|ch|c
        |art)\. ?\w{{1,5}}, )?{_SECTIONS}"""
    ),
    # MCL 500.2833
    statute(
        rf"""\b(?:R\.C\.|RCW|ORS|MCL|NRS|KRS|CPLR|CPL|OCGA|N\.J\.S\.A\.|K\.S\.A\.|G\.S\.
        |\d{{1,3}} (?:ILCS \d{{1,3}}/|NYCRR)) ?{_NUMBER}"""
    ),
    # section 6 of the Weirs Act 1987
    statute(
        rf"""{PROVISION}{_WITHIN}(?:,? (?:of|to) {PROVISION})?(?:,? (?:of|to) (?:the |that )?{_ENACTMENT}
        |(?<!,) (?:TFEU|TEU|EC|EEC|EEA|ECHR|GDPR|CPR)\b)"""
    ),
    # Fair Labor Standards Act
    statute(rf"\b(?={_WORD} (?!Act\b)){_TITLE} Act\b"),
    # Weirs Act 1987, s 6
    statute(rf"\b{_TITLE} (?:Act|Regulations|Rules|Order|Ordinance){_YEAR}{_LEGISLATURE}(?:,? {PROVISION})?"),
)
