"""Each language's usual orders. The sentences are fictional."""

import pytest

from lexreader.paths import RESOURCES
from tests.text.test_result import ending, found

# An appeal that is dismissed, then one that is allowed.
APPEALS = {
    "ar": ("حكمت المحكمة برفض الطعن.", "حكمت المحكمة بنقض الحكم المطعون فيه."),
    "az": ("Kassasiya şikayəti təmin edilməsin.", "Kassasiya şikayəti təmin edilsin."),
    "bg": ("Оставя в сила решението на съда.", "Отменя решението на съда."),
    "ca": ("Desestimem el recurs.", "Estimem el recurs."),
    "cs": ("Kasační stížnost s e z a m í t á .", "Rozsudek krajského soudu se zrušuje."),
    "da": ("Byrettens dom stadfæstes.", "Byrettens dom ophæves."),
    "de": ("Der Revision wird nicht Folge gegeben.", "Auf die Revision wird das Urteil aufgehoben."),
    "el": ("ΑΠΟΡΡΙΠΤΕΙ την έφεση.", "Αναιρεί την απόφαση του Εφετείου."),
    "en": ("The appeal is dismissed.", "The appeal is allowed."),
    "es": ("No ha lugar al recurso de casación.", "Ha lugar al recurso de casación."),
    "et": ("Jätta kassatsioonkaebus rahuldamata.", "Tühistada ringkonnakohtu otsus."),
    "fa": ("دادنامه تأیید می‌شود.", "دادنامه نقض می‌شود."),
    "fi": ("Hovioikeuden tuomion lopputulosta ei muuteta.", "Hovioikeuden tuomio kumotaan."),
    "fr": ("Le pourvoi n'est pas accueilli.", "CASSE ET ANNULE l'arrêt rendu entre les parties ;"),
    "he": ("אשר על כן, הערעור נדחה.", "אשר על כן, הערעור מתקבל."),
    "hi": ("अपील खारिज की जाती है।", "अपील स्वीकार की जाती है।"),
    "hr": ("Odbija se žalba kao neosnovana.", "Prihvaća se žalba i ukida se presuda."),
    "hu": ("A Kúria az ítéletet hatályában fenntartja.", "A Kúria az ítéletet hatályon kívül helyezi."),
    "hy": ("Վճռաբեկ բողոքը մերժել:", "Վճռաբեկ բողոքը բավարարել:"),
    "id": ("Menolak permohonan kasasi dari Pemohon.", "Mengabulkan permohonan kasasi dari Pemohon."),
    "is": ("Hinn áfrýjaði dómur skal vera óraskaður.", "Hinn kærði úrskurður er felldur úr gildi."),
    "it": ("La Corte rigetta il ricorso e condanna alle spese.", "La Corte accoglie il ricorso."),
    "ja": ("本件控訴を棄却する。", "原判決を取り消す。"),
    "ka": ("საკასაციო საჩივარი არ დაკმაყოფილდეს.", "საკასაციო საჩივარი დაკმაყოფილდეს."),
    "ko": ("원고의 항소를 기각한다.", "제1심판결을 취소한다."),
    "lt": ("Apygardos teismo nutartį palikti nepakeistą.", "Apygardos teismo nutartį panaikinti."),
    "lv": ("Atstāt negrozītu apgabaltiesas spriedumu.", "Atcelt apgabaltiesas spriedumu."),
    "mk": ("Жалбата СЕ ОДБИВА како неоснована.", "Жалбата СЕ УВАЖУВА."),
    "mn": ("Шүүхийн шийдвэрийг хэвээр үлдээсүгэй.", "Шүүхийн шийдвэрийг хүчингүй болгосугай."),
    "ne": ("उच्च अदालतको फैसला सदर हुने ठहर्छ।", "उच्च अदालतको फैसला उल्टी हुने ठहर्छ।"),
    "nl": ("Het hof bekrachtigt het vonnis.", "Het hof vernietigt het vonnis."),
    "no": ("Anken forkastes.", "Lagmannsrettens dom oppheves."),
    "pl": ("Oddala skargę kasacyjną.", "Uchyla zaskarżony wyrok i oddala skargę."),
    "pt": ("Acordam em negar provimento ao recurso.", "Acordam em dar provimento ao recurso."),
    "ro": ("Respinge recursul ca nefondat.", "Admite recursul şi casează decizia."),
    "ru": ("Решение оставить без изменения, жалобу без удовлетворения.", "Решение суда отменить."),
    "sk": ("Dovolanie zamieta.", "Rozsudok krajského súdu zrušuje."),
    "sl": ("Revizija se zavrne.", "Reviziji se ugodi."),
    "sq": ("Lënien në fuqi të vendimit.", "Prishjen e vendimit."),
    "sr": ("ОДБИЈА СЕ ревизија као неоснована.", "UKIDA SE presuda."),
    "sv": ("Hovrätten avslår överklagandet.", "Hovrätten undanröjer tingsrättens dom."),
    "th": ("พิพากษายืน", "พิพากษากลับ"),
    "tr": ("Hükmün ONANMASINA karar verildi.", "Temyiz itirazlarının kabulü ile hükmün BOZULMASINA."),
    "uk": ("Касаційну скаргу залишити без задоволення.", "Касаційну скаргу задовольнити."),
    "uz": ("Sudning hukmi o‘zgarishsiz qoldirilsin.", "Суднинг ҳукми бекор қилинсин."),
    "vi": ("Không chấp nhận kháng cáo của bị đơn.", "Chấp nhận kháng cáo của bị đơn."),
    "zh": ("驳回上诉，维持原判。", "撤销一审民事判决。"),
}


def test_every_language_with_cues_is_tried():
    assert set(APPEALS) == {path.stem for path in (RESOURCES / "cues").glob("*.toml")}


@pytest.mark.parametrize("language", APPEALS)
def test_an_appeal_is_dismissed_or_allowed(language):
    said = [found(ending(words), language)[0] for words in APPEALS[language]]
    assert said == ["Appeal dismissed.", "Appeal allowed."]


@pytest.mark.parametrize(
    ("language", "sentences", "said"),
    [
        (
            "de",
            ["Die Beklagte wird verurteilt, 90 € zu zahlen.", "Im Übrigen wird die Klage abgewiesen."],
            "Claim allowed in part.",
        ),
        (
            "de",
            ["Die Beklagte wird verurteilt, 90 € zu zahlen.", "Die Widerklage wird abgewiesen."],
            "Claim allowed.",
        ),
        (
            "de",
            ["Auf die Revision wird das Urteil aufgehoben.", "Die Berufung wird zurückgewiesen."],
            "Appeal allowed.",
        ),
        ("de", ["Die Revision wird als unbegründet verworfen."], "Appeal dismissed."),
        (
            "de",
            ["Die Revision wird auf Kosten des Klägers als unzulässig verworfen."],
            "Appeal inadmissible.",
        ),
        (
            "de",
            ["Der Antrag auf Prozesskostenhilfe wird abgelehnt.", "Der Klage wird stattgegeben."],
            "Claim allowed.",
        ),
        ("de", ["Der Angeklagte wird wegen Diebstahls zu einer Geldstrafe verurteilt."], "Convicted."),
        (
            "fr",
            [
                "CASSE, mais seulement en ce qu'il rejette la demande, l'arrêt ;",
                "Les renvoie devant la cour ;",
            ],
            "Appeal allowed in part. Sent back.",
        ),
        ("fr", ["Condamne M. Olmo aux dépens et à payer 90 euros ;"], None),
        ("fr", ["Dit qu'il n'y a pas eu violation de l'article 8."], "No violation found."),
        ("it", ["Cassa la sentenza impugnata senza rinvio."], "Appeal allowed."),
        (
            "es",
            [
                "Se declara con lugar el recurso.",
                "El juez Olmo salva el voto y declara sin lugar el recurso.",
            ],
            "Appeal allowed.",
        ),
        ("ru", ["В удовлетворении исковых требований отказать."], "Claim dismissed."),
        (
            "ja",
            ["被告は、原告に対し、９０円を支払え。", "原告のその余の請求を棄却する。"],
            "Claim allowed in part.",
        ),
        ("bs", ["Odbacuje se revizija."], "Appeal inadmissible."),
        ("sw", ["Rufaa hii imetupiliwa mbali."], None),
    ],
)
def test_harder_orders(language, sentences, said):
    assert found(ending(*sentences), language)[0] == said
