"""French and Italian case numbers and statutes."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_ARTICLE = r"""(?:(?:L\.? ?O|[LRDA])\.? ?\*? ?)?(?:\d{1,4}(?:er)?|préliminaire)(?:(?:- ?
    |[./,])\d{1,4}°?){0,3}+
    (?: ?(?:bis|ter|quater|[a-z]{2,7}ies)\b| [A-H]\b(?! \d))?"""
FRENCH_PROVISION = rf"""\b[Aa]rt(?:icles?|\.) {_ARTICLE}(?:(?: ?,)?(?: et| à| ou| devenu)?(?: |(?=§)|(?<=,))
    (?:(?:alinéas?|al\.|§,?|paragraphes?|point) ?\(?\d{{1,2}}(?:er)?\)?|(?:point |sous )?\(?\w\)|\d{{1,2}}°
    |{_ARTICLE}|[IVX]{{1,4}}\b|suivants|s\.|anciens?)){{0,12}},?"""
_FRENCH_DATE = r"du \d{1,2}(?:er)? [a-zéû]{3,9} \d{4}"
_FRENCH_ACT = rf"""(?i:loi(?: organique| spéciale| modifiée|-programme)?|décret(?:-loi)?|arrêté royal
    |règlement grand-ducal|ordonnance(?= n[°o])) (?:n[°o] ?\d{{2,4}}-\d{{1,4}}
    (?: {_FRENCH_DATE})?|{_FRENCH_DATE})"""
_FRENCH_CODE = r"""(?i:(?:nouveau |ancien |même )?code(?: (?:civil|pénal|rural(?: et de la pêche maritime)?
    |électoral|judiciaire|forestier|d'instruction criminelle
    |monétaire et financier|général des (?:impôts|collectivités territoriales)|de procédure (?:civile|pénale)
    |des procédures civiles d'exécution|de (?:la )?(?:sécurité sociale|santé publique|justice administrative
    |propriété intellectuelle|construction et de l'habitation)|de l'(?:organisation judiciaire
    |action sociale et des familles|entrée et du séjour des étrangers)|(?:du |des |de la |de l'
    |de )\w{3,20}))?|livre des procédures fiscales)"""
# Civ. 1re, 3 mai 2031
FRENCH_COURT_AND_DAY = r"""(?:\b(?:Cass\.,? ?)?(?:[123] ?(?:[eè]?re|e|ème) ?[Cc]iv\.
    |[Cc]iv\.(?: ?[123](?:[eè]?re|e|ème)?)?|[Ss]oc\.|[Cc]om\.|[Cc]rim\.|[Aa]ss\. ?[Pp]lén\.|[Cc]h\. mixte)
    |\bCass\.|\bCE(?:,? (?:Ass|Sect)\.)?|\bCons\. const\.),? \d{1,2}(?:er)? [a-zéû]{3,9}\.? \d{4}"""
BELGIAN_CASE = case(r"\b[PCSFD]\.\d\d\.\d{4}\.[FN]\b")  # C.07.0482.N
FRENCH = (
    # An older case is known by its day alone.
    case(rf"{FRENCH_COURT_AND_DAY}(?![^;)]{{0,60}}?(?:\d\d-\d\d|[PCSF]\.\d\d\.|n[°o] ?\d{{6}}|ECLI))"),
    BELGIAN_CASE,
    # pourvoi n° 16-18.298
    case(r"(?<![\d.-])(?<!\d,)\d\d-\d\d[. ]\d{3}(?![\d-])|(?<=[°o] )\d\d-\d{5}\b", prefix="pourvoi n° "),
    # Bull. 2002, I, n° 95
    case(
        r"\bBull\.(?: ?(?:civ|crim)\.)?,?(?: \d{4},?)?(?: [IV]{1,3},?| Ass\. plén\.,?)? n[°o] ?\d{1,4}\b",
        report=True,
    ),
    # 2009-580 DC
    case(r"\b(?:19|20)?\d\d-\d{1,4}(?:/\d{1,4})? (?:DC|QPC)\b", prefix="n° "),
    case(r"\b(?:RG|R\.G\.?) ?(?:n[°o] ?|: ?)?(?P<reference>\d\d/\d{4,5})\b", prefix="RG n° "),
    # The administrative courts
    case(
        r"\b[Nn][°o] ?(?P<reference>\d\d[A-Z]{2}\d{5}|[1-4]\d{5})\b",
        prefix="n° ",
        needs=r"Conseil d'[EÉ]tat|\bCE\b|\bCAA\b",
    ),
    # article L. 121-1 du code civil
    statute(
        rf"""{FRENCH_PROVISION} (?:(?:du|de la|de l'|dudit|de ce) ?(?:{_FRENCH_CODE}|{_FRENCH_ACT}|{UNION_ACT}
        |ordonnance {_FRENCH_DATE}|Constitution|Charte des droits fondamentaux|(?i:convention) (?:européenne
        |de sauvegarde|collective)(?: de sauvegarde)?(?: des droits de l'[hH]omme)?
        |Convention(?: de [A-Z]\w{{2,14}})?|Pacte international|[Tt]raité(?: CE
        | sur [\w ']{{1,30}}européenne)?
        |Déclaration des droits de l'[hH]omme|[A-Z]{{3,6}}\b)|C\. ?(?:civ|pén|com|trav)\.|CPC\b|CPP\b)"""
    ),
    # loi n° 66-879
    statute(rf"\b{_FRENCH_ACT}"),
)

_ORDINAL = r"(?:prim|second|terz|quart|quint|sest|settim|ottav|ultim)o"
_ITALIAN_ARTICLE = (
    r"\d{1,4}(?:\.\d\b)?[°º]?(?:[/ -]{0,2}(?:bis|ter|quater|quinquies|sexies|septies|octies)\b)?"
)
ITALIAN_PROVISION = rf"""\b(?i:artt?\.?|articol[oi]) ?{_ITALIAN_ARTICLE}(?:(?: ?,| ed?)? ?(?:(?:comm[ai]|co\.
    |c\.|nn?\.|num\.|par\.|§) ?(?:{_ITALIAN_ARTICLE}(?![\d/])|{_ORDINAL})|lett(?:\.|era) ?[a-z]\b\)?
    |{_ORDINAL}
    |comm[ai]\b|co\.|(?<=[ ,]){_ITALIAN_ARTICLE}(?![\d/])|cpv\.?|ss\.|segg?\.|\))){{0,14}},?"""
_ITALIAN_DATE = r"\d{1,2}[°º]?(?: [a-z]{5,9} |[./]\d{1,2}[./])\d{4}"
_ITALIAN_ACT = rf"""(?i:legge(?: regionale)?|l\.(?: ?r\.)?|d\.? ?[lI]gs?\.?|d\. ?l(?:\.?vo|\.gs\.|\.)|dl|dm
    |d\.? ?p\.? ?r\.?|d\. ?m\.|r\. ?d\.(?:l\.)?|d\.p\.c\.m\.|(?:regio )?decreto(?:[ -]legge| legislativo)
    |regio decreto|decreto del presidente della repubblica|legge costituzionale),? ?
    (?:(?:del )?{_ITALIAN_DATE},? n\. ?\d{{1,4}}|(?:n[.°r]{{1,2}} ?)?\d{{1,4}}(?: ?/ ?\d{{2,4}}
    | del (?:{_ITALIAN_DATE}|\d{{4}})))\b"""
_ITALIAN_CODE = r"""(?i:c\. ?p\. ?[cpa]\b\.?|c\. ?[cp]\b\.?|(?:cpc|cpp|cc|cp)\b|cod\. ?(?:proc\. ?)?(?:civ
    |pen)\b\.?|codice (?:di procedura )?(?:civile|penale)|cost\b\.?|costituzione|l\. ?f(?:all)?\.
    |legge fall(?:\.|imentare)|ord\. pen\.|cod(?:\.|ice)(?: della)? str(?:\.|ada)|convenzione(?: europea)?
    |t\.u\.(?:[a-z]\.){1,3}|codice (?:de(?:l|i|gli|lla|lle) |dell')\w{3,20}
    |disp\. att\.(?: c\. ?p\. ?[cp]\.| c\. ?c\.)?)|(?:CEDU|TFUE|TUIR|TUF|TUB)\b"""
_DECIDED = rf"(?:{_ITALIAN_DATE}|(?:19|20)\d\d)"
# Invoices and permits are numbered in the same way.
_COURT = r"""(?i:cass|sez|sent|ord(?:\.|inanza)|cort|cost\b|cons\.|trib|\bs\. ?u\b|\bss\. ?uu|pronunc|ricorso
    |\br\.? ?g\b|\btar\b)"""
# Cass., Sez. 5
ITALIAN_COURT = r"""\b(?:Cass(?:\.|azione)|Cons(?:\.|iglio di) Stato|Corte [Cc]ost(?:\.|ituzionale)
    |Sez\. (?:[IVX]{1,3}|\d|U|L)\b)
    (?:,? ?(?:[Cc]iv\.|[Pp]en\.|[Ss]ez\.|[Uu]n?\.|[IVX]{1,3}\b|\d\b\^?(?![/ ]\w))){0,5}+"""
ITALIAN = (
    # n. 123 del 1/2/2020
    case(
        rf"""(?<![\d/])(?<!\d\.)(?:{_ITALIAN_DATE},? n\. ?\d{{1,5}}\b(?!/)
        |\bn[.°] ?\d{{1,5}} del(?: |l'){_DECIDED}\b)""",
        after=_COURT,
    ),
    # 123/2020
    case(r"(?<![\d/-])(?<!\d\.)\d{2,5}/(?:(?:19|20)\d\d|[0-29]\d)(?![\d/])", prefix="n. ", after=_COURT),
    case(r"\b[Rr][Vv][.,]? ?\d{6}(?: ?-? ?0\d)?\b", report=True),
    # art. 612-bis cod. pen.
    statute(rf"""{ITALIAN_PROVISION} ?(?:del(?:la)? |dell')?(?:citat[oa] )?
        (?:{_ITALIAN_ACT}|{UNION_ACT}|{_ITALIAN_CODE})"""),
    # d.lgs. n. 196 del 2003
    statute(rf"\b{_ITALIAN_ACT}(?:, {ITALIAN_PROVISION})?"),
)
