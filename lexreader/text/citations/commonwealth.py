"""Law reports, neutral citations and statutes of Britain, Ireland, the Commonwealth and India."""

from lexreader.text.citations.american import MONTH, NO_REPORTER, NUMBERS, SERIES
from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_BRITISH = rf"""(?!{MONTH}|OJ\b)[A-Z][A-Za-z.'&]{{0,9}}(?: (?!II? ?-)(?:[A-Z][A-Za-z.'&]{{0,9}}|&)
    | ?\([A-Z][A-Za-z.]{{0,5}}\)){{0,4}}+"""
_NEUTRAL_COURT = r"""(?:SCC(?: On[Ll]ine [A-Z][A-Za-z&]{1,5})?|FCA|FC|TCC|CMAC|CanLII|CSC|SCP|INSC|SCJ|SCMR
    |Cri\.? ?L\.?J\.?|(?:ON|BC|AB|QC|MB|SK|NS|NB|NL|PE|YK|NWT|NU)(?:CA|SC|QB|KB|CJ|PC|CS|CQ)
    |Carswell[A-Z][A-Za-z]{1,4}|S\.?C\.?(?: \((?:H\.?L|P\.?C|UKSC)\.?\))?|S\.?L\.?T\.?|S\.?C\.?C\.?R\.?
    |J\.?C\.?)"""
PROVISION = rf"""(?:§§? ?|\b(?:(?i:sections?|articles?|rules?|regulations?|schedule|part|paragraphs?) |(?i:ss?
    |arts?|rr?|reg)(?:\. ?| )|ss?(?=\d)))(?<!'s )(?:{NUMBERS}|[IVX]{{1,5}}\b)"""
_WITHIN = r"""(?:,? (?:(?:first|second|third|fourth|last) (?:sub)?paragraph|et seq\.
    |(?:sub-)?para(?:graph|s?\.) \(?\w{1,2}\)?(?: \(\w\))?),?)?(?: \([Aa]rt\. [\d-]{1,8}[a-z]?\))?"""
_WORD = r"""(?!(?:The|In|Under|See|By|That|This|An?|Section|Article|Although|Since|When|If|As|But
    |Both|Act|Ordinance|Schedule|Part|TFEU|TEU|ECHR|GDPR|IPC|CPC)\b)[A-Z][\w'-]{1,24}"""
_TITLE = rf"""(?:{_WORD}|\([A-Z][\w ,.'-]{{1,60}}\))(?:,? (?:(?:of|and|for|on|the|in|to|with|from|&) ){{0,2}}
    (?:{_WORD}|\([A-Z][\w ,.'-]{{1,60}}\))){{0,8}}?"""
_KIND = r"""(?:Act|Code|Regulations?|Rules|Order|Ordinance|Law|Decree|Convention|Charter|Treaty|Constitution
    |Statutes?|Directive|Covenant|Agreement|Protocol)"""
_YEAR = r"(?:,| of|,? (?:No\.? )?\d{1,3} of)? (?:1[5-9]|20)\d\d\b"
_ENACTMENT = rf"""(?:{UNION_ACT}|Protocol (?:No\.? ?)?\d{{1,2}}|(?:Law|Act|Decree) [Nn]o\.? ?\d[\d/-]{{0,12}}
    |(?:\d{{4}} )?(?:{_TITLE} )??{_KIND}\b(?:{_YEAR}| (?:of|on|for) (?:the )?{_WORD}
    (?: (?:of |and )?{_WORD}){{0,6}})?|[A-Z]{{2,6}}{_YEAR}|[A-Z]{{3,6}}\b)"""
_CHAPTER = r"(?:R\.? ?)?S\.? ?(?:[A-Z]\.? ?){1,3}\d{4},? c\.? ?(?:[A-Z][.-]?)?\d{1,3}(?:\.\d{1,2})?"
_LEGISLATURE = rf"""(?: \((?:Cth|NSW|Vic|Qld|WA|SA|Tas|NT|ACT|NZ|UK
    |Cap\.? ?\d{{1,3}}[A-Z]?(?:, \d{{4}} Rev Ed)?)\)|, {_CHAPTER})"""
_INDIAN_CODE = r"(?:I\.?P\.?C|Cr\.? ?P\.? ?C|C\.?P\.?C|BNSS?)\b(?:(?<=\.C)\.)?"
# In "Weirs Act 1987, section 6 of the Mills Act", the section is the second act's.
_ITS_PROVISION = rf"(?:,? (?>{PROVISION})(?! (?:(?:of|to) (?:the )?[A-Z\d]|TF?EU|ECHR|GDPR|IPC)))?"

FORMS = (
    # [2015] EWCA Civ 7, [1990] 1 WLR 12, [2005] O.J. No. 12
    case(
        rf"""\[(?:1[6-9]|20)\d\d\] ?(?:\d{{1,2}}\.? ?|\(\d\) )?(?:{_BRITISH}(?: |(?<=[.)]))
        (?:I{{1,2}} ?- ?)?\d{{1,5}}\b(?: ?\([A-Z][A-Za-z]{{1,9}}\))?|eKLR)""",
        report=True,
    ),
    # (2005) 43 EHRR 6
    case(
        rf"""\((?:1[5-9]|20)\d\d\),? (?:L\.?R\.? |Supp\.? )?(?:\d{{1,3}}\.?|\(\d\)) ?(?:(?=ALR \d|ILJ )
        |(?!{NO_REPORTER}|[A-Z]{{0,3}}(?:LQR|MLR|LJ)\b)){_BRITISH}(?: {SERIES}| \((?:Pt\.? ?\d{{1,4}}
        |\dd)\))? \d{{1,5}}\b""",
        report=True,
    ),
    # Morison's Dictionary
    case(r"\(1[5-8]\d\d\) M(?:or)? \d{1,5}\b", report=True),
    # 2005 (4) SA 199 (SCA), 1993 Supp (2) SCC 1
    case(r"\b(?:19|20)\d\d (?:Supp\.? ?)?\(\d{1,2}\) [A-Z]{2,5} \d{1,5}\b(?: \([A-Z]{1,4}\))?", report=True),
    # (1966) MR 24
    case(rf"\((?:1[5-9]|20)\d\d\) (?!{NO_REPORTER}){_BRITISH} \d{{1,5}}\b", report=True, doubtful=True),
    # 2015 SCC 4, 2021 SCC OnLine Del 12, 2001 SLT 12, 2023:DHC:12
    case(rf"\b(?:19|20)\d\d(?: {_NEUTRAL_COURT} |:[A-Z]{{3,5}}(?:-[A-Z]{{2,3}})?:)\d{{1,9}}\b", report=True),
    # AIR 1973 SC 12, PLD 1990 SC 1, MANU/SC/0001/2020
    case(
        r"""(?:A\.?I\.?R\.?|PLD|ILR|JT) \(?\d{4}\)? (?:\(?\d{1,2}\)? )?[A-Z][A-Za-z.&]{1,11}
        (?: Court)? \d{1,5}\b|MANU/[A-Z]{2,4}/\d{4}/\d{4}""",
        report=True,
    ),
    # 60 DLR (AD) 371
    case(
        r"\b\d{1,3} (?:D ?L ?R|BLD|BLC|BLT|MLR) ?\((?:AD|HCD?|SC)\) ?\d{1,4}\b",
        needs=r"\((?:AD|HCD?|SC)\)",
        report=True,
    ),
    # Civil Appeal No. 17 of 2024
    case(
        r"""(?:(?:Civil|Criminal) (?:Appeal|Action|Application|Revision)
        |Writ Petition(?: \([A-Za-z.]{1,8}\))?)[ ](?:No\.? ?)?\d{1,6}(?: of |/)\d{4}\b""",
        doubtful=True,
    ),
    # The file number of an unreported case: HBC 128 of 2014, UKEAT/0032/09
    case(
        r"""[A-Z](?<!\w.)(?!LC|LP)[A-Z][A-Za-z]{1,8}(?:\.? (?:Nos?\.? ?)?\d{1,5}(?: and \d{1,5})? of \d{4}
        |[ /]?\d{1,4}(?:/\d{2,4}){1,2})\b""",
        doubtful=True,
    ),
    # 1987-89 MLR 390
    case(r"(?:19|20)\d\d-\d\d [A-Z]{2,4} \d{1,4}\b", report=True, doubtful=True),
    # section 6 of the Weirs Act 1987, Section 302 IPC
    statute(
        rf"""{PROVISION}{_WITHIN}(?:,? (?:of|to) {PROVISION})?(?:,? (?:of|to) (?:the |that )?(?:{_INDIAN_CODE}
        |{_ENACTMENT}{_LEGISLATURE}?)|(?<!,) (?:TFEU|TEU|EC|EEC|EEA|ECHR|GDPR|CPR)\b|,? {_INDIAN_CODE})"""
    ),
    # Order VII Rule 11 CPC
    statute(
        rf"""Order (?:[IVXL]{{1,7}}|\d{{1,2}}),? Rule {NUMBERS},? (?:of (?:the )?)?(?:{_INDIAN_CODE}
        |{_ENACTMENT})"""
    ),
    # Weirs Act 1987, s 6; Criminal Code, R.S.C. 1985, c. C-46, s. 5
    statute(
        rf"""\b(?=[A-Z(]){_TITLE} (?:(?:Act|Regulations|Rules|Order
        |Ordinance){_YEAR}{_LEGISLATURE}?{_ITS_PROVISION}|(?:Act|Code
        |Ordinance){_LEGISLATURE}{_ITS_PROVISION})"""
    ),
    # Fair Labor Standards Act
    statute(rf"\b(?={_WORD} (?!Act\b)){_TITLE} Act\b"),
    statute(rf"\b{_CHAPTER}{_ITS_PROVISION}", needs=r"\d{4},? c\b"),
)
