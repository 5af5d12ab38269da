"""Case numbers and statutes of Spain, Portugal and Brazil."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_NUMBERED = r"(?:(?i:n\.? ?[º°o]s?\.?|n\.|núm(?:ero|s?\.)) ?)"
_DAY = r"\d{1,2}º? de [A-Za-zç]{4,10}"
_ARTICLE = r"\d{1,4}+(?:\.\d{1,3}+){0,3}+(?:\.?[º°ª]|o\b)?(?:-[A-Z]\b| (?:bis|ter|quater)\b)?"

_SPANISH_PROVISION = rf"""\b[Aa]rt(?:[íi]culos?|s?\.) ?{_ARTICLE}(?:(?:,| y| e| a)?[ .](?:(?:apartados?|ap\.
    |párrafo|inciso|numeral|letra|literal) (?:{_ARTICLE}|[a-z]\)|[a-z]{{4,8}}o\b)|{_NUMBERED}?{_ARTICLE}(?!/)
    |[a-z]\)|ss\.|siguientes)){{0,10}},?"""
_SPANISH_ACT = rf"""(?:(?i:ley(?: orgánica| foral)?|(?:real )?decreto(?:[ -]ley| legislativo| supremo)?)|LO
    |RDL?)[ ]{_NUMBERED}?(?:\d{{1,4}}/\d{{4}}(?:, de {_DAY})?|\d{{1,2}}\.?\d{{3}}(?: de \d{{4}})?
    |\d{{1,4}} de \d{{4}})\b"""
_NAMED = r"(?: (?:de(?: l[ao]s?|l)? |d[ao]s? )?(?!Art)[A-ZÁÉÍÓÚ][a-záéíóúñçãõêâ-]{2,20})"
_SPANISH_LAW = rf"""(?:{UNION_ACT}|{_SPANISH_ACT}|Constitución(?: [Ee]spañola| Política)?|Código (?:civil
    |penal)|Ley(?: [Oo]rgánica| general| reguladora)? de(?:l| l[ao]s?)? [a-záéíóú]{{4,20}}
    (?: de los trabajadores| civil| criminal| judicial)?|Ley general{_NAMED}{{1,4}}|(?:Código|Ley|Estatuto
    |Convenio|Convención|Carta|Reglamento){_NAMED}{{1,6}}|LECrim|LECr|Cc|(?![IVX]+\b)[A-Z]{{2,7}})\b"""
SPANISH = (
    # STC 12/2031, STS 123/2031, STSJ Galicia 12/2031
    case(
        rf"""\b(?:STC|ATC|DTC|STS|ATS|SAN|(?:STSJ|SAP|AAP)(?: de)?
        (?: [A-Z][\wñ-]{{1,14}}){{0,3}}?),? {_NUMBERED}?\d{{1,5}}/\d{{4}}\b"""
    ),
    # SSTC 12/2031, de 3 de mayo, FJ 2, y 13/2031
    *(
        case(
            r"(?<![\d/.-])\d{1,4}/(?:19|20)\d\d\b",
            prefix=f"{one} ",
            needs=several,
            after=rf"""{several}(?:[ ,;\d/.]|\b(?:(?:de|y|e)\b|FF?JJ?|[a-z]\)|[a-z]{{1,7}}(?:ero|rzo|ril|yo
            |nio|lio|sto|bre)))*+$""",
        )._replace(reach=300)
        for one, several in (("STC", "SSTC"), ("ATC", "AATC"), ("STS", "SSTS"))
    ),
    # STS de 3 de mayo de 2031
    case(rf"\b(?:STS|ATS|STJUE|STEDH|SAN),? (?:de )?{_DAY} de \d{{4}}"),
    case(rf"\b[Ss]entencia (?:del Tribunal (?:Supremo|Constitucional) )?{_NUMBERED}?\d{{1,4}}/\d{{4}}\b"),
    # RJ 2031\12, ROJ: STS 12/2031
    case(
        r"\b(?:RJ|RTC|JUR) \d{4}[\\/,] ?\d{1,6}\b|\bR(?:OJ|oj): [A-Z]{3,4}(?: [A-Z]{1,3})? \d{1,5}/\d{4}",
        report=True,
    ),
    # Peru's 00012-2031-PA/TC, Colombia's T-123 de 2031
    case(r"\b\d{2,5}-\d{2,4}-[A-Z]{2,3}/TC\b|\b(?:C|T|SU)-\d{3,4} de \d{4}\b"),
    # art. 24.1 CE
    statute(rf"{_SPANISH_PROVISION} (?:del texto refundido )?(?:del? (?:la )?)?{_SPANISH_LAW}"),
    # Ley Orgánica 6/1985, de 1 de julio
    statute(rf"\b{_SPANISH_ACT}"),
)

_PORTUGUESE_PROVISION = rf"""\b[Aa]rt(?:igos?|s?\.?º?s?) ?{_ARTICLE}(?:(?:,? e|,| a)? (?:(?:§§? ?
    |parágrafo |{_NUMBERED}){_ARTICLE}|(?:incisos? |inc\. )?[IVXL]{{1,7}}\b|(?:alíneas?
    |als?\.) ["“']?[a-z]\b["”')]?|["“'][a-z]["”']|[a-z]\)|caput|parágrafo único|{_ARTICLE}(?!/)|ss\.|seguintes
    |(?:ambos|todos)(?= d))){{0,12}}"""
_PORTUGUESE_ACT = rf"""(?:(?i:lei(?: complementar| orgânica| federal| estadual| distrital| municipal)?
    |decreto(?:[ -]lei)?|medida provisória|emenda constitucional|portaria)|DL|LC
    |EC) {_NUMBERED}?\d{{1,4}}(?:\.\d{{3}})?(?:-[A-Z])?(?: ?/\d{{2,4}}(?:/M)?|(?<=\.\d{{3}})
    |(?=,? de \d))\b"""
_BRAZILIAN_CODE = r"(?:CF|CRFB|CPC|CPP|CP|CC|CDC|CLT|CTN|ECA)(?:/\d{2,4})?"
_PORTUGUESE_LAW = rf"""(?:{UNION_ACT}|{_PORTUGUESE_ACT}|Constituição(?: Federal
    | da República(?: Portuguesa)?)?|(?:Código|Lei|Estatuto|Convenção|Consolidação|Regimento){_NAMED}{{1,5}}
    |(?:[A-Z]\.){{2,5}}|(?![IVX]+\b)[A-Z]{{2,7}}(?:/\d{{2,4}})?\b)"""
_PORTUGUESE_COURTS = r"(?:STF|STJ|STA|TST|TSE|TC|TR[LPCEG]|TRF ?-?\d|TJ[A-Z]{2,3})"
PORTUGUESE_COURT = rf"\b{_PORTUGUESE_COURTS}"
PORTUGUESE = (
    # AgInt no REsp 1.234.567/SP
    case(
        rf"""\b(?:(?:AgRg|AgInt|EDcl|AgR) n[oa]s? ){{0,3}}(?:E?A?R[Ee][Ss][Pp]|RESP|A?RE|R?HC|R?MS|ADIn?|ADC
        |ADPF|ADO|Rcl|AI|E?Ag|CC(?= {_NUMBERED}?\d{{2,3}}\.\d{{3}})|Recurso (?:Especial|Extraordinário)
        |Habeas Corpus)\.? {_NUMBERED}?(?:\d{{1,3}}(?:\.\d{{3}}){{1,2}}|\d{{2,12}})(?![\d-]\d
        |\.\d)(?: ?[/-] ?[A-Z]{{2}}\b)?"""
    ),
    # Brazil's national number, and Portugal's 123/31.4TBLSB.L1.S1
    case(
        r"""(?:\b[A-Z][A-Za-z-]{1,14} ?- ?)?\b\d{1,7}-\d\d\.\d{4}\.\d\.\d\d\.\d{4}\b""",
        report=True,
    ),
    case(r"\b\d{1,6}/\d\d\.\d[A-Z][A-Z\d]{3,5}(?:-[A-Z]{1,2})?(?:\.[A-Z]{1,2}\d){0,3}\b", report=True),
    # Súmula 7/STJ, Tema 485
    case(
        rf"""\b(?:(?i:súmula(?: vinculante)?)|Tema(?: Repetitivo)?) {_NUMBERED}?\d{{1,4}}(?:\.\d{{3}})?\b
        (?:(?:/|,? d[oa] (?:[ce]\. )?){_PORTUGUESE_COURTS})?"""
    ),
    # Acórdão n.º 123/2031, Ac. do STJ de 3.5.2031
    case(
        rf"""\b(?:[Aa]córdão|Ac\.)(?: do (?:{_PORTUGUESE_COURTS}|Tribunal Constitucional))? {_NUMBERED}?
        (?:\d{{1,4}}/\d{{2,4}}|\d{{6,7}})\b(?![./]\d)
        |\b(?:[Aa]córdão|Ac\.) (?:do )?{_PORTUGUESE_COURTS},? de (?:{_DAY} de |\d\d?[./-]\d\d?[./-])\d{{4}}"""
    ),
    # art. 5º, LIV, da Constituição Federal; artigo 483.º, n.º 1, do Código Civil
    statute(rf"{_PORTUGUESE_PROVISION},? (?:d[oa] {_PORTUGUESE_LAW}|{_BRAZILIAN_CODE}\b)"),
    # Lei nº 8.078/1990, art. 14; CPC, art. 85
    statute(
        rf"""\b(?:{_PORTUGUESE_ACT}(?:, (?>{_PORTUGUESE_PROVISION})(?!,? d[oa] [A-Z]))?
        |{_BRAZILIAN_CODE}, (?>{_PORTUGUESE_PROVISION})(?!,? d[oa] [A-Z]))"""
    ),
)
