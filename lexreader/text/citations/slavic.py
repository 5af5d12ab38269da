"""Czech, Slovak and Polish file numbers and statutes."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_NUMBER = r"\d{1,6}(?:[a-z]{0,2}| [b-h]| a(?= [kK§]))\b"
_COLLECTED = r"č\. ?\d{1,4}/\d{4} ?(?:Sb\.?(?: ?m\. ?s\.)?|Z\. ?z\.|Zb\.)"
CZECH_PROVISION = rf"""(?:§§? ?|\b[Čč]l(?:\.|ánk[uy]|ánek|ánkem) ?){_NUMBER}(?:(?:,| a| až| nebo| či
    | i| ve spojení s)? ?(?:(?:odst(?:\.|avce)|ods\.|bod[uy]?|písm(?:\.|ene)|§|čl\.) ?(?:{_NUMBER}
    |[a-z]\b[)/]?)
    |(?<= ){_NUMBER}|(?<= )[a-z]\)|vět(?:[ayěu]|ou) (?:prv|druh|třet|posled)\w{{1,3}}|druhé
    |násl\.)){{0,14}}"""
_CZECH_LAW = rf"""(?:{UNION_ACT}|(?:zák(?:ona|\.)|vyhl(?:ášky|\.)|nařízení vlády)
    (?: [^\W\d]{{2,20}}){{0,4}}? ?{_COLLECTED}|o\. ?s\. ?ř\.?|s\. ?ř\. ?s\.?|o\. ?z\.|z\. ?ř\. ?s\.
    |(?:tr|obč|obch)\. ?(?:zákoníku|zák\.|řádu|ř\b\.?)|zák\. práce|zákoníku práce
    |(?:\w{{3,14}}ho ){{1,2}}(?:řádu
    |zákoníku|zákona)(?: správního)?|zákona o \w{{2,20}}(?: (?:z |na |o |ve? )?\w{{2,18}}(?:ch|ní|ty|mů|du
    |ti)\b){{0,2}}|(?:cit\.|citovaného|tohoto|téhož|uvedeného) zákona|Listiny(?: základních práv a svobod)?
    |Ústavy|Úmluvy|Mezinárodního paktu|\w{{3,14}}é úmluvy|[A-ZČŘŠŽ]{{2,5}}\b)"""
CZECH = (
    # II. ÚS 1/02
    case(r"\b(?:I{1,3}|IV|Pl|PL)\. ?ÚS(?:-st\.)? ?\d{1,5}/\d{2,4}\b"),
    # 21 Cdo 123/2020
    case(
        r"""(?<![\w/])(?<!§ )(?P<reference>(?:\d{1,3} ?(?!Sb|ICZ)[A-Z][A-Za-z]{0,4}|Konf|Nao|Nad|Na|Vol|Pst
        |Cpjn?|Tpjn?) ?\d{1,5}/ ?(?:\d{4}|\d\d))(?![\d/]| Sb)(?: ?- ?\d{1,4}\b)?"""
    ),
    case(r"\b[NU] \d{1,3}/\d{1,3} SbNU \d{1,4}\b", report=True),
    # § 103 odst. 1 písm. a) s. ř. s.
    statute(rf"{CZECH_PROVISION},? {_CZECH_LAW}"),
    # zákon č. 89/2012 Sb.
    statute(
        rf"""\b(?:(?i:zák(?:on\w{{0,2}}|\.)|vyhl(?:ášk\w{{1,2}}|\.)|nařízení\w? vlády) )?{_COLLECTED}(?! NSS
        | rozh)"""
    ),
)

POLISH_PROVISION = rf"""(?:\b[Aa]rt(?:\.|ykuł\w{{0,2}})? ?|§ ?){_NUMBER}(?:(?:,| i| oraz| lub| ?-)? ?(?:(?:§§?
    |ust(?:ęp|\.)?|pkt\.?|lit\.?|zd\.|par\.|(?:w zw\.|w związku) z (?:art\.|§)|art\.) ?(?:{_NUMBER}
    |[a-z]\b)\)?
    |(?<=[ -]){_NUMBER}|[(\[] ?\d{{1,2}} ?[)\]]|nast\.|zdanie \w{{5,9}})){{0,16}}"""
_POLISH_DATE = r"z (?:dnia )?\d{1,2}(?: \w{4,12} |\.\d\d\.)\d{4} ?(?:r\b\.?|roku)?"
_ISSUER = r"(?: [A-ZŚ]\w{1,20}| i| \d{1,4}){0,7}"
_POLISH_LAW = rf"""(?:{UNION_ACT}|(?i:k\. ?[a-z]\b(?:\.[a-z]\b|\. [a-z](?=\.)){{0,2}}\.?|(?:kpc|kpk|kpa|kpw
    |kks|kkw|ksh|kro
    |kc|kk|kp|kw)\b)|(?:[a-zA-Z]{{1,2}}\.){{2,7}}|[Kk]onstytucji(?: RP)?|(?:tej(?:że)?|ww\.|cyt\.|powołanej
    |cytowanej) ustawy|(?![IVX]+\b)[A-Z][A-Za-z]{{0,14}}[A-Z]\b|Konwencji|Traktatu|Międzynarodowego Paktu
    |(?i:kodeksu|prawa
    |ordynacji) (?:postępowania )?\w{{4,20}}|(?:(?:cyt\.|powołane(?:j|go)|cytowane(?:j|go)) )?(?i:ustawy
    |rozporządzenia|dekretu|zarządzenia|uchwały)(?:{_ISSUER} (?:{_POLISH_DATE}|o [A-Z]{{2,5}}\b
    |o \w{{3,20}}(?: \w{{4,20}})?|(?:- )?(?:Prawo|Kodeks)(?: o)? \w{{4,20}}|z \d{{4}} r\.|[A-Z]{{2,5}}\b)
    |\b))"""
POLISH = (
    # III CZP 1/20, I SA/Łd 1/20
    case(
        r"""\b[IVX]{1,5} (?:[A-Z][A-Za-z]{0,4}(?:/[A-ZŁ][A-Za-zł]{0,2})?|Ns-Rej\.?) ?\d{1,6}/ ?\d\d(?:\d\d)?
        (?![\d/])"""
    ),
    # SK 10/01
    case(
        r"""(?<![\w/])(?:SK|K|P|U|Kp|Kpt|Ts|TS|Tw|SNO|SDI|WZ|WK|WA|OPS|FPS|OSK|FSK|GSK)\.?[ ]
        \d{1,4}/\d\d(?![\d/])"""
    ),
    # OSNC 2015 nr 12, poz. 144
    case(
        r"""\b(?:OSN[A-Za-z]{0,6}|OSP|OTK|ONSA(?:iWSA)?)(?:-[A-Z]{1,2}| ZU)?,? (?:z )?(?:\d{4}(?: ?r\.)?,? )?
        (?:nr|z\.) ?\d[\dAB/-]{0,12},? poz\. ?\d{1,4}\b""",
        report=True,
    ),
    # art. 5 § 2 k.p.k.
    statute(rf"{POLISH_PROVISION},? ?(?<=[ \d)]){_POLISH_LAW}"),
    # ustawa z dnia 8 marca 1990 r.
    statute(rf"\b(?i:ustaw(?:a|y|ie|ą|ę)|rozporządzeni(?:e|a|u|em)|dekret(?:u|em)?){_ISSUER} {_POLISH_DATE}"),
)
