"""Finding separate votes in each language. Every judge here is fictional."""

import pytest

from lexreader.ingest.prose.plain import read_text
from lexreader.paths import RESOURCES
from lexreader.text.opinions.finder import find_opinions
from lexreader.text.opinions.vocabulary import languages

# The finder asks only that reasons look like running text.
REASONS = "Lorem ipsum dolor sit amet, sed eiusmod tempor incididunt ut labore magna aliqua veniam. " * 8
COURT = "\n".join([REASONS] * 4)
D, C, P, S = "dissenting", "concurring", "partly_dissenting", "separate"

OPENINGS = [
    ("ar", "قرار المخالفة الصادر عن القاضي سالم نادر", "سالم نادر", D),
    ("az", "Hakim Elnur Vəliyevin xüsusi rəyi", "Elnur Vəliyevin", D),
    ("bg", "ОСОБЕНО МНЕНИЕ\nна съдия Мира Пелова", "Мира Пелова", D),
    ("ca", "Vot particular que formula la magistrada Núria Vall", "Núria Vall", D),
    ("cs", "Odlišné stanovisko soudce Jana Pelky k výroku i odůvodnění nálezu", "Jana Pelky", D),
    ("cs", "Odlišné stanovisko soudce Jana Pelky k odůvodnění nálezu", "Jana Pelky", C),
    ("da", "Dissens fra dommer Jens Pell", "Jens Pell", D),
    (
        "de",
        "Abweichende Meinung der Richterin Pell und des Richters Wahl\nzum Urteil des Ersten Senats",
        "Pell und Wahl",
        D,
    ),
    ("de", "Sondervotum des Richters Pell\nIch trage die Entscheidung im Ergebnis mit.", "Pell", C),
    ("el", "ΜΕΙΟΨΗΦΙΑ", None, D),
    (
        "es",
        "Voto particular que formula el Magistrado don Luis Pela Ruiz a la Sentencia de 3 de mayo.",
        "Luis Pela Ruiz",
        D,
    ),
    (
        "es",
        "Voto particular concurrente que formulan las magistradas doña Ana Pela y doña Eva Val",
        "Ana Pela y Eva Val",
        C,
    ),
    (
        "es",
        "SALVAMENTO PARCIAL DE VOTO DEL MAGISTRADO\nLUIS PELA RUIZ\nA LA SENTENCIA C-12/31",
        "Luis Pela Ruiz",
        P,
    ),
    ("es", "DISIDENCIA DEL SEÑOR MINISTRO DOCTOR DON LUIS PELA", "Luis Pela", D),
    ("es", "Acordada con el voto en contra del Ministro señor Pela, quien estuvo por revocar.", "Pela", D),
    ("es", "VOTO RAZONADO DEL JUEZ LUIS PELA", "Luis Pela", S),
    ("et", "Riigikohtunik Mart Pelli eriarvamus kohtuasjas nr 3-31-1", "Mart Pelli", D),
    ("fa", "نظر اقلیت", None, D),
    ("fi", "Eri mieltä olevan jäsenen lausunto\nOikeusneuvos Pelli: Olen eri mieltä.", "Pelli", D),
    ("fr", "OPINION EN PARTIE DISSIDENTE COMMUNE AUX JUGES PELLE ET DUVAL", "Pelle et Duval", P),
    (
        "fr",
        "Version française des motifs rendus par\n[40] La juge Pelle (dissidente) — Je diffère.",
        "Pelle",
        D,
    ),
    ("he", "דעת מיעוט", None, D),
    ("hi", "असहमतिपूर्ण निर्णय", None, D),
    ("hr", "IZDVOJENO MIŠLJENJE SUCA IVANA PELIĆA\nNe slažem se s odlukom većine.", "Ivana Pelića", D),
    ("hu", "Dr. Pelle Ágnes alkotmánybíró különvéleménye", "Pelle Ágnes", D),
    ("hu", "Dr. Pelle Ágnes alkotmánybíró párhuzamos indokolása", "Pelle Ágnes", C),
    ("hy", "ԴԱՏԱՎՈՐ ԱՐԱՄ ՊԵԼՅԱՆԻ ՀԱՏՈՒԿ ԿԱՐԾԻՔԸ", "Արամ Պելյանի", D),
    ("id", "6. PENDAPAT BERBEDA (DISSENTING OPINION)", None, D),
    ("is", "Sératkvæði\nJóns Pálssonar\nÉg er ósammála meirihlutanum.", "Jóns Pálssonar", D),
    ("it", "OPINIONE CONCORDANTE DEL GIUDICE PELLI", "Pelli", C),
    ("ja", "裁判官甲野一郎、同乙山花子の反対意見は、次のとおりである。", "甲野一郎, 乙山花子", D),
    ("ja", "裁判官甲野一郎の意見は、次のとおりである。", "甲野一郎", C),
    ("ka", "მოსამართლე ნინო პელაძის განსხვავებული აზრი", "ნინო პელაძის", D),
    ("ko", "5. 대법관 김가람, 대법관 이나래의 반대의견은 다음과 같다.", "김가람, 이나래", D),
    ("ko", "6. 다수의견에 대한 대법관 김가람의 보충의견", "김가람", C),
    ("ko", "7. 반대의견에 대한 대법관 김가람의 보충의견", "김가람", D),
    ("lt", "TEISĖJO JONO PELIO ATSKIROJI NUOMONĖ\nNesutinku su dauguma.", "Jono Pelio", D),
    ("lv", "Senatora Jāņa Peļa atsevišķās domas\nNepiekrītu spriedumam.", "Jāņa Peļa", D),
    ("mk", "ИЗДВОЕНО МИСЛЕЊЕ", None, S),
    ("mn", "ШҮҮГЧИЙН ТУСГАЙ САНАЛ", None, D),
    ("ne", "फरक मत", None, D),
    ("nl", "Afwijkende mening van rechter Van Pel", "Van Pel", D),
    ("no", "Mindretallet – lagdommer Pell – ser saken annerledes.", "Pell", D),
    (
        "pl",
        "Z d a n i e  o d r ę b n e\nsędziego TK Jana Pelskiego\ndo wyroku Trybunału",
        "Jana Pelskiego",
        D,
    ),
    ("pt", "DECLARAÇÃO DE VOTO\nVotei vencida.", None, D),
    ("ro", "OPINIE SEPARATĂ", None, D),
    ("ru", "ОСОБОЕ МНЕНИЕ\nсудьи Конституционного Суда Российской Федерации А.Б. Пелова", "А. Б. Пелова", D),
    ("sk", "Odlišné stanovisko sudcu Jána Pelku vo veci PL. ÚS 1/31", "Jána Pelku", D),
    ("sl", "Delno odklonilno ločeno mnenje sodnice dr. Ane Pelc", "Ane Pelc", P),
    ("sq", "MENDIM PARALEL", None, C),
    ("sr", "ИЗДВОЈЕНО САГЛАСНО МИШЉЕЊЕ СУДИЈЕ АНЕ ПЕЛИЋ", "Ане Пелић", C),
    ("sv", "Justitierådet Eva Pell är skiljaktig och anför följande.", "Eva Pell", D),
    ("th", "ความเห็นแย้ง", None, D),
    ("tr", "KARŞIOY GEREKÇESİ", None, D),
    ("uk", "ОКРЕМА ДУМКА\nсудді Пелюка О. В.\nНе погоджуюся з рішенням.", "Пелюка О. В.", D),
    ("uz", "Sudyaning alohida fikri", None, D),
    ("vi", "Ý kiến thiểu số", None, D),
    ("zh", "部分不同意見書\n甲文明大法官 提出", "甲文明", P),
]


def outline(text, language):
    return [(opinion.author, opinion.kind.value) for opinion in find_opinions(read_text(text), language)]


def test_every_language_of_the_model_has_its_words_and_an_example():
    served = {path.stem for path in (RESOURCES / "cues").glob("*.toml")}
    assert served <= languages()
    assert served - {"en"} == {language for language, *_ in OPENINGS}


@pytest.mark.parametrize(("language", "opening", "author", "kind"), OPENINGS)
def test_a_separate_vote(language, opening, author, kind):
    assert outline(f"{COURT}\n{opening}\n{REASONS}", language) == [(None, "majority"), (author, kind)]


@pytest.mark.parametrize(
    ("language", "mention"),
    [
        ("cs", "Odlišné stanovisko podle § 14 zaujal k rozhodnutí pléna soudce Jan Pelka."),
        ("de", "Die abweichende Meinung des Richters Pell überzeugt nicht."),
        ("es", "El Ministro Luis Pela dijo: “no lo sabía”."),
        (
            "es",
            "Voto particular del magistrado Pela, que se cita, no vincula a esta Sala.",
        ),
        ("ja", "なお、裁判官甲野一郎の反対意見がある。"),
        ("ko", "이 판결에는 대법관 김가람의 반대의견이 있다."),
        ("pl", "Zdanie odrębne zgłosił sędzia Jan Pelski."),
        ("ru", "Особое мнение судьи А.Б. Пелова по делу прилагается."),
    ],
)
def test_a_mention_starts_nothing(language, mention):
    assert outline(f"{COURT}\n{mention}\n{REASONS}", language) == [(None, "majority")]


def test_the_author_signs_at_the_end():
    text = f"{COURT}\nKARŞI OY\n{REASONS}\nÜye\nEmre YILDIZ"
    assert outline(text, "tr")[1] == ("Emre Yıldız", D)


@pytest.mark.parametrize(
    ("language", "speeches", "order"),
    [
        (
            "no",
            [
                "(1) Dommer Pell: ",
                "(40) Dommer Vale: Jeg er kommet til et annet resultat enn førstvoterende. ",
                "(60) Dommer Orr: Jeg er i resultatet enig med annenvoterende, dommer Vale. ",
            ],
            "(61) Etter stemmegivningen avsa Høyesterett denne dom.",
        ),
        (
            "es",
            [
                "El doctor Pell dijo:\n",
                "La doctora Vale dijo:\nDisiento con el voto que antecede. ",
                "El Dr. Orr dijo:\nAdhiero al voto de la doctora Vale. ",
            ],
            "Por ello, el Tribunal RESUELVE: revocar la sentencia.",
        ),
        (
            "pt",
            [
                "O SENHOR MINISTRO PELL (RELATOR): ",
                "A SENHORA MINISTRA VALE: Peço vênia para divergir do Relator. ",
                "O SENHOR MINISTRO ORR - Acompanho a divergência. ",
            ],
            "EXTRATO DE ATA",
        ),
    ],
)
def test_votes_given_in_turn(language, speeches, order):
    document = read_text("".join(f"{speech}{COURT}\n" for speech in speeches) + order)
    opinions = find_opinions(document, language)
    assert [(o.author, o.kind.value) for o in opinions] == [("Pell", D), ("Vale", "majority"), ("Orr", C)]
    assert document.text[opinions[-1].end :].strip() == order
