"""Numbers that look the same in every language: ECLI, the Union's courts and acts, and Strasbourg."""

from lexreader.text.citations.forms import case, statute

_ACT = r"""(?i:directiv[eao]|direttiva|richtlinie|richtlijn|směrnic|smernic|dyrektyw|regulation|règlement
    |regolamento|reglamento|regulamento|verordnung|verordening|nařízení|nariadeni|rozporządzeni
    |(?:framework )?decision(?= \(| \d{4}/)|(?-i:VO|RL)(?= )|décision-cadre
    |rahmenbeschluss)[a-zěíęąyů]{0,3}"""
_UNION = r"(?:EC|EEC|EU|CE|CEE|UE|EG|EWG|ES|EHS|WE|JHA|JAI|JI|Euratom)"
UNION_ACT = rf"""(?:(?:Council|Commission|Implementing|Delegated) ){{0,2}}{_ACT}(?: Rady| du Conseil)?[ ]
    (?:(?:\({_UNION}(?:, Euratom)?\)|{_UNION}) (?:(?i:no|nr|n|č)[.°º]? ?)?\d{{1,4}}/ ?\d{{1,4}}
      |(?:(?i:no|nr|n|č)[.°º]? ?)?\d{{1,4}}/\d{{1,4}}(?:/{_UNION})?)(?![\d/])"""
# In a list, only the first number has a word before it.
_NUMBERED = r"""(?:\b(?:[Nn]os?\.?|[Nn][°º]s?|Nrn?\.|nr|nn?\.|č\.|[Aa]pplications?|[Rr]equêtes?) ?
    |(?<=\d/\d\d)(?:,|,? and| et| und| a| i| e) )(?<![\d/.-])"""
_STRASBOURG = r"""ECHR|ECtHR|\[GC\]|EGMR|CEDH|ESLP|ETPCz?|Corte EDU|TEDH|soud\w* pro lidská práva
    |Praw Człowieka|Cour européenne|European Court of Human Rights"""
_EARLY = r"/[5-8]\d(?![\d/])"

# What `needs` names begins with a plain character, and is ruled out far sooner than the whole pattern.
FORMS = (
    case(
        r"\bECLI: ?[A-Z]{2}: ?[A-Z][A-Za-z\d]{0,7}: ?\d{4}: ?[A-Za-z\d.]{0,30}[A-Za-z\d]",
        needs="ECLI:",
        report=True,
    ),
    case(r"(?<![\w:])EU: ?[CTF]: ?\d{4}: ?\d{1,5}\b", prefix="ECLI:", needs="EU:", report=True),
    # C-362/14, T-14/98 P
    case(r"(?<![\w/-])[CTF] ?- ?\d{1,4}/\d\d(?![\d/])(?: (?:PPU|P|R|RENV)\b)?", needs=r"- ?\d{1,4}/\d\d"),
    # C 213/11, where the hyphen was lost
    case(
        r"(?<![\w/-])(?<![\dIVX] )C ?\d{1,3}/\d\d(?![\d/])",
        needs=r"EuGH|TSUE|Sprawiedliwości|CJEU|CJUE|SDEU|EU:C|Case C ",
    ),
    # Case 26/62, from before the courts had letters
    case(
        r"\b(?:Cases?|Rechtssache|Rs\.|affaire|aff\.|causa) (?P<reference>\d{1,3}/[5-8]\d)(?![\d/])",
        "Case ",
        _EARLY,
    ),
    case(r"(?<=, )\d{1,3}/[5-8]\d(?=, (?:EU:C|ECR|Rec\.|Slg\.))", "Case ", _EARLY),
    # no. 31107/96
    case(rf"{_NUMBERED}(?P<reference>\d{{4,5}}/\d\d)(?![\d/])", prefix="no. ", needs=_STRASBOURG),
    # National courts have such short numbers too.
    case(
        rf"{_NUMBERED}(?P<reference>\d{{3}}/\d\d)(?![\d/])",
        prefix="no. ",
        needs=_STRASBOURG,
        after=rf"{_STRASBOURG}| [vc]\.? |(?i:applications?|requêtes?)\b|\d{{4}}/\d\d",
    ),
    case(r"\bSeries A,? [Nn]o\.? ?\d{1,3}(?:-[A-Z]\b)?", needs="Series A", report=True),
    case(r"\bReports(?: of Judgments and Decisions)?,? 199\d-[IVX]{1,5}\b", needs="Reports", report=True),
    statute(rf"\b{UNION_ACT}", needs=r"/ ?\d"),
)
