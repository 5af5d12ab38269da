"""All names and texts here are made up."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sentences import decisions, f1, lexreader_starts, tally
from lexreader.core.alignment import Alignment
from lexreader.core.document import Block, Document
from lexreader.ingest.prose.plain import read_text
from lexreader.text.clauses import LONGEST
from lexreader.text.sentences import split_sentences


def lines_as_blocks(text):
    blocks, start = [], 0
    for line in text.split("\n"):
        blocks.append(Block(start, start + len(line)))
        start += len(line) + 1
    return Document(text, tuple(blocks))


def split(text, language):
    return [text[start:end] for start, end in split_sentences(lines_as_blocks(text), language)]


# "|" stands for the space between two sentences, and "¦" for a boundary without one.
CASES = [
    ("en", "29. As I said in A v B [2015] EWCA Civ 7 at [38]: the point is bad."),
    ("en", "Smith et al. [2004] held otherwise.|We disagree."),
    ("en", "Judgment is proper under Fed. R. Civ. P. 56(c) here.|See Roe v. The Mill Co., 1 F. Supp. 2d 3."),
    ("en", "Mr. J. R. Oakes sued Larch Inc. in the U.S. District Court.|He lost."),
    ("en", "She worked for Larch Inc.|The firm closed."),
    ("en", "The test is met.|38 U.S.C. § 1110.|Id. at 4."),
    ("en", "The lease ended.2|The rent did not.[3]|It rose.⁴|It fell by 2.5 per cent."),
    ("en", 'He said, "Go home."|Did she?|She did!'),
    ("en", 'It covers "any ship . . . Her Majesty may name" and no other.'),
    ("en", "The rule (stated by Oakes. Nobody doubts it) applies."),
    ("en", "It was late.|12. The court agreed.|(a) Costs follow.|II. The second ground fails."),
    ("en", "THE FACTS|12. The applicant was born in Eastmere."),
    ("en", "STANDARD OF REVIEW|We review afresh."),
    ("en", "NATO Support Agency dismissed him."),
    ("en", "The tenant left.¦Nobody saw him go."),
    ("de", "Die Klage ging am 1. Januar 2020 beim 3. Senat ein.|Sie ist gem. § 5 Abs. 2 ZPO zulässig."),
    ("de", "Das folgt aus Rn. 12.|Maßgeblich ist z. B. Art. 3 GG (vgl. BGH, Urt. v. 3. 4. 2001)."),
    ("de", "G r ü n d e :|I. Der Kläger ist Imker."),
    ("de", "Tenor|Die Revision wird verworfen."),
    ("cs", "Soud ve věci sp. zn. II. ÚS 1/02 dne 3. 4. 2002 rozhodl.|Stížnost se z a m í t á.|Řízení končí."),
    ("cs", "O d ů v o d n ě n í :|Krajský soud žalobu zamítl."),
    ("cs", "O d ů v o d n ě n í|V řízení šlo o plot."),
    ("cs", "U S N E S E N Í"),
    ("cs", "Soud rozhodl t a k t o :|Žaloba se zamítá."),
    ("hr", "R J E Š E NJ E"),
    ("hr", "Prema članku 5. Zakona o pčelama tužba je dopuštena."),
    ("ro", "D E C I D E:"),
    ("pl", "Wyrokiem z dnia 5 maja 2010 r. Sąd Okręgowy oddalił skargę (Dz. U. Nr 5, poz. 7).|Koniec."),
    ("it", "Visto l'art. 606 cod. proc. pen. e la sent. Cass. Sez. Un. n. 5, il motivo cade.|Si rigetta."),
    ("it", "P.Q.M.|Rigetta il ricorso."),
    ("it", "Le spese seguono la soccombenza|P.Q.M.|rigetta il ricorso."),
    ("it", "Fatti:|A. Il ricorrente alleva api."),
    ("it", "Composta dai giudici: G. A. Verdini e L. Neri."),
    ("fr", "Attendu que M. X... a vendu la ruche (art. L. 12 ; Cass. civ. 1re) ;|Que le prix est dû ;"),
    ("fr", "Qu'il est dû ;|PAR CES MOTIFS :|REJETTE le pourvoi ;|Condamne M. X... aux dépens."),
    ("fr", "PERSONNE1.) (Eastmere) a vendu la ruche."),
    ("es", "PRIMERO.-|El Sr. D. Pío Olmo alega el art. 24 CE.|¿Tiene razón?"),
    ("pt", "O Des. Rel. Olmo votou (fls. 12).|Nego provimento."),
    ("nl", "Mr. De Wilg beroept zich op art. 6 EVRM.|Dat faalt."),
    ("ru", "Иванов И. В. нарушил ст. 5 ГК РФ.|Иск удовлетворён."),
    ("bg", "Решението от 08. 02. 2024 г. е правилно."),
    ("hu", "Az Abtv. 31. § (1) bekezdése irányadó.|A panasz alaptalan."),
    ("ka", "სარჩელი უსაფუძვლოა.|საქმე დასრულდა."),
    ("ko", "대법원 2020. 1. 2. 선고 판결을 따른다.|상고를 기각한다."),
    ("zh", "本院认为，上诉无理。¦他说：“不服。”¦驳回上诉！"),
    ("ja", "被告（以下「甲」という。）は控訴した。¦𠮷田の請求を棄却する。"),
    ("ar", "هل الطعن مقبول؟|حضر د. سالم الجلسة.|رفض الطعن."),
    ("he", "הערעור נדחה.|אין צו להוצאות."),
    ("ne", "मिति २०७९।१०।११ मा फैसला भयो।|निवेदन खारेज हुन्छ।"),
    ("hy", "Բողոքը մերժել։|Գործը կարճել:|Վերջ։"),
    ("am", "ይግባኙ ውድቅ ሆኗል።|መዝገቡ ተዘግቷል፡፡|ይመለስ።"),
]  # fmt: skip


@pytest.mark.parametrize(("language", "marked"), CASES)
def test_boundaries(language, marked):
    text = marked.replace("|", " ").replace("¦", "")
    assert split(text, language) == marked.replace("¦", "|").split("|")


def test_a_sentence_never_crosses_a_block():
    assert split("The appeal of Mr.\nOakes fails", "en") == ["The appeal of Mr.", "Oakes fails"]


@pytest.mark.parametrize(
    ("language", "clause"),
    [
        ("fr", "que la ruche a été vendue sans ses abeilles (pièce 1 ; pièce 2) et que le prix reste dû ;"),
        ("it", "che l'arnia è stata venduta senza le api (doc. 1; doc. 2) e che il prezzo resta dovuto;"),
    ],
)
def test_a_ruling_of_one_sentence_is_split_into_clauses(language, clause):
    assert split(" ".join([clause] * 45), language) == [clause] * 45


@pytest.mark.parametrize(
    "unit",
    ["word ", "x", "..[111 111 111 111 ", "(a. ", "A ", "A. ", "; ", "（あ。", "1.", "AB CD ", ": 1. "],
)
def test_endless_text_comes_in_bounded_pieces(unit):
    text = unit * (100_000 // len(unit))
    pieces = split(text, "fr")
    assert max(map(len, pieces)) <= LONGEST
    assert "".join("".join(pieces).split()) == "".join(text.split())


TOKENS = [
    *' \n\t.;:!?()（）。।"Aa1é𠮷',
    ". ",
    "Mr.",
    "The ",
    "P.Q.M.",
    "A B C D ",
    "FACTS ",
    "1. ",
    "፡፡",
    "Tenor ",
]


@given(
    st.lists(st.sampled_from(TOKENS), max_size=80).map("".join),
    st.sampled_from(["en", "de", "fr", "hy", "und"]),
)
def test_sentences_are_ordered_trimmed_and_cover_the_text(text, language):
    pieces = split(text, language)
    assert all(piece and piece == piece.strip() and "\n" not in piece for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_held_out_decisions_are_split_as_people_split_them(corpus):
    counts = Counter()
    for decision in decisions(corpus):
        document = read_text(decision["text"])
        starts = lexreader_starts(document, decision["language"])
        counts += tally(
            decision, Alignment(decision["text"], document.text).to_source(starts), join_numbers=True
        )
    assert f1(counts) > 0.95
