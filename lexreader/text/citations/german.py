"""German, Austrian and Swiss file numbers, reports and statutes."""

from lexreader.text.citations.european import UNION_ACT
from lexreader.text.citations.forms import case, statute

_REPORT = r"(?:B[A-Za-z]{1,5}(?:GE|GK|HE|HZ|HSt)|VerfGHE|BayObLGZ|RGZ|RGSt|OVGE|BFH/NV)"
_JOURNAL = r"""(?:(?:NJW|NVwZ|NStZ|NZA|GRUR|NZG|NZS|DStR|FGPrax)(?:-RR|-RS|RS|E)?|BeckRS|NZM|NZV|NZI|NZBau
    |NJOZ|MDR|JZ|DVBl\.?|DÖV|BayVBl\.?|WM|ZIP|FamRZ|VersR|StV|WuM|ZMR|BauR|EFG|HFR|InfAuslR|EuGRZ|EuZW|WRP|MMR
    |NZFam|ZInsO|VBlBW|NWVBl\.?|NdsVBl\.?|GmbHR|VergabeR|DGVZ|MarkenR|BlPMZ|Rpfleger|LKV|JR|ZEV|DNotZ|NuR|ZUR
    |DB|BB|wistra|BStBl\.?(?: III?)?)"""
_UNIT = r"""(?:Abs(?:\.|atz|ätze)?|S(?:\.|(?= \d))|Satz|Sätze|Nrn?\.?|Nummer|Ziff(?:\.|er)|Z|lit\.?
    |Buchst(?:\.|abe)
    |Halbs(?:\.|atz)|H[Ss]\.?|Bst\.|Teils\.?|Alt(?:\.|ernative)|Var\.|Fall|Unterabs\.|UAbs\.)"""
_NUMBER = r"\d{1,4}(?: ?[a-z]\b(?!\.\w|\. [A-Z]\.))?"
PROVISION = rf"""(?:§§? ?|\bArt(?:t?\.|ikels?)? ?){_NUMBER}(?:(?: ?,| und| u\.| oder| bis| sowie| ?-
    | i\. ?V\. ?m\.)? ?(?:{_UNIT} ?(?:{_NUMBER}|[a-z]\b)\)?
    |(?<=[ -])(?:{_NUMBER}(?:\. {_UNIT})?|[IVX]{{1,4}}\b)|(?:(?<=, )|(?<=und ))[a-l]\b(?!\.)
    |(?<![a-z])ff?\b\.?)){{0,14}}"""
_NATIONAL = r"""(?:SGB (?:[IVX]{1,4}|\d{1,2})\b|Brüssel[ -]I\w{0,2}-VO|(?!Abs|Rn|[IVX]+\b|BVerf?w?G\b|BGH\b
    |BGBl)[A-ZÄÖÜ][a-zäöü]{0,9}[A-ZÄÖÜ][A-Za-zÄÖÜäöü]{0,14}(?:-[A-Z]{1,5})?(?: (?:NRW|NW|Bln|BW|LSA)\b)?
    |de[sr] (?:[A-Za-zÄÖÜäöü][a-zäöüß-]{2,30}en ){0,3}(?:[A-ZÄÖÜ]\w{2,30}- und )?
    (?:[A-ZÄÖÜ][\w-]{2,50}(?:gesetz|ordnung|verfassung|konvention
    |vertrag)|Gesetzbuch|Verfassung|Gesetz(?=es (?:über|zu)))(?:es|s|buch(?:es|s)?)?\b
    |[A-ZÄÖÜ][\w-]{2,50}(?:gesetz|ordnung|gesetzbuch)\b)"""
_LAW = rf"(?:(?:der )?{UNION_ACT}|(?:der \d{{1,2}}\. )?{_NATIONAL})"
# BGH, Urteil vom 3. Mai 2031
COURT_AND_DAY = r"""\b(?:B(?:Verf|Verw|A|S|Pat)G|BGH|BFH|EuGH?|EGMR|Bay(?:VGH|ObLG|VerfGH)
    |(?:OLG|OVG|VGH|LAG|LSG|LG|VG|AG|FG|SG|ArbG|KG)(?: [A-Z][\w-]{1,24})?)[, -]{1,2}
    (?:(?:Urt|Beschl|U|B)(?:eil|uss|\.) ?(?:vom|v\.) ?)?\d{1,2}\. ?(?:\d{1,2}\.|[A-Z][a-zä]{2,8} )\d{4}"""

FORMS = (
    # 1 BvR 1978/13, VIII ZR 9/20, 7 C 12.19
    case(
        r"""(?<![\w/.§])(?<!§ )(?:(?:[BLS] )?\d{1,3}[a-z]?(?:/\d{1,2}a?)?|[IVX]{1,4}[ab]?)(?: -)? (?!Abs|Nr
        |S \d+/\d{4}|VO
        |RL)[A-Z][A-Za-z]{0,4}(?: ?[(\[][A-Za-z]{1,5}[)\]]| OWi| O)?[ ](?:\d{1,6}/\d\d(?:\d\d)?[a-z]?
        |\d{1,5}\.\d\d(?:\d{1,3})?)(?![\d/]|\.\d)(?: (?:R|B|ER)\b)?"""
    ),
    case(
        r"""\b(?:GrS|Verg(?: W)?|VAs|StB|KZR|KVR|EnVR|GSSt|GSZ|AnwZ \(Brfg\)|AK) \d{1,4}/\d\d\b|\b\d{1,2}(?:Ob
        |Os|ObA|ObS)\d{1,4}/\d\d[a-z]\b"""
    ),
    # Bavaria's constitutional court
    case(r"\bVf\. \d{1,3}-[IVX]{1,4}a?-\d\d\b"),
    # Switzerland's 6B_12/2020, Austria's Ra 2020/01/0001
    case(r"\b\d[A-Z][_.]\d{1,4}/\d{4}\b|\bR[ao] \d{4}/\d\d/\d{4}\b|\bRS0\d{6}\b"),
    # BVerfGE 33, 247
    case(rf"\b{_REPORT} \d{{1,4}}, ?\d{{1,4}}\b|\bBGE \d{{2,3}} [IV]{{1,3}}[ab]? \d{{1,4}}\b", report=True),
    # SozR 4-2500 § 101 Nr 7
    case(
        r"\b(?:SozR|Buchholz) [\d.-]{3,10} (?:§|Art\.?) ?\d{1,4}[a-z]?(?: \w{2,10})? Nr\.? ?\d{1,4}\b",
        report=True,
    ),
    # NJW 2014, 871
    case(rf"\b{_JOURNAL} (?:19|20)\d\d, ?(?:S\. )?\d{{1,6}}\b", report=True),
    # § 536 Abs. 1 BGB
    statute(
        rf"""(?=(?P<sign>§|Art)){PROVISION}(?:(?:,| und| oder| sowie| i\. ?V\. ?m\.| iVm
        | i\. ?V\. mit| in Verbindung mit) (?=(?P=sign)){PROVISION}){{0,5}} {_LAW}"""
    ),
)
