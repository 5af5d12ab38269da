"""Finding opinions in common-law decisions. Every judge and case here is fictional."""

import random

import pytest

from lexreader.core.document import Block, BlockKind, Document
from lexreader.core.opinion import Opinion, OpinionKind, vote
from lexreader.ingest.prose.plain import read_text
from lexreader.text.opinions.finder import find_opinions

REASONS = (
    "The tenant kept bees on the roof, and the landlord says that the lease did not let her do so. "
    "The clause on which he relies speaks only of animals that are kept within the premises. "
) * 5
LONG = "\n".join([REASONS] * 4)
CAPTION = "SUPREME COURT OF WESTMARK\nNo. 31-204\nHOLT v. BRAND\n"


def found(text, language="en"):
    return find_opinions(read_text(text), language)


def outline(text, language="en"):
    return [(opinion.author, opinion.kind.value) for opinion in found(text, language)]


def words_of(text, opinion):
    return read_text(text).text[opinion.start : opinion.end]


@pytest.mark.parametrize(
    ("byline", "author", "kind"),
    [
        ("VALE, Circuit Judge, dissenting:", "Judge Vale", "dissenting"),
        ("JUSTICE VALE, with whom JUSTICE ORR joins, dissenting.", "Justice Vale", "dissenting"),
        (
            "JUSTICE VALE, with whom JUSTICE ORR joins as to Part II, concurring.",
            "Justice Vale",
            "concurring",
        ),
        ("Mr. Justice VALE, whom Mr. Justice ORR joins, dissenting.", "Justice Vale", "dissenting"),
        ("CHIEF JUSTICE McVALE, concurring in the judgment.", "Chief Justice McVale", "concurring"),
        ("Vale, J.\n(concurring in part and dissenting in part).", "Vale J.", "partly_dissenting"),
        ("¶ 41 ANNA J. VALE, J. (dissenting).", "Anna J. Vale J.", "dissenting"),
        (
            "ROY B. VALE, Jr., Senior District Judge,\nspecially concurring.",
            "Judge Roy B. Vale",
            "concurring",
        ),
        ("VALE, J., joined by ORR, J., dissenting.", "Vale J.", "dissenting"),
        ("VALE, J., dissenting, joined by ORR, J., concurring in part.", "Vale J.", "dissenting"),
        ("Vale, J., dissents and votes to affirm in the following memorandum:", "Vale J.", "dissenting"),
        ("VALE, J., Dissenting.—", "Vale J.", "dissenting"),
        ("Dissenting Opinion by Vale, J.", "Vale J.", "dissenting"),
        ("VALE, J., dissents.", "Vale J.", "dissenting"),
        ("DISSENTING OPINION\nVALE, J.:", "Vale J.", "dissenting"),
        ("SEPARATE CONCURRING OPINION\nVALE, J.:", "Vale J.", "concurring"),
        ("CONCURRING AND DISSENTING OPINION BY\nJudge VALE.", "Judge Vale", "partly_dissenting"),
        (
            "JOINT PARTLY DISSENTING OPINION OF JUDGES\nVALE AND DE ORR",
            "Judges Vale and De Orr",
            "partly_dissenting",
        ),
        ("PARTLY CONCURRING, PARTLY DISSENTING OPINION OF JUDGE VALE", "Judge Vale", "partly_dissenting"),
        ("dissenting opinion of judge vale", "Judge Vale", "dissenting"),
        (
            "Dissenting Opinion of Justices Ana Vale and Ben Orr",
            "Justices Ana Vale and Ben Orr",
            "dissenting",
        ),
        ("SEPARATE OPINION OF JUDGE AD HOC VALE", "Judge Vale", "separate"),
        ("DECLARATION OF VICE-PRESIDENT VALE", "Vice-President Vale", "separate"),
        ("D I S S E N T", None, "dissenting"),
        ("VALE J.A. (Dissenting Reasons)", "Vale J.A.", "dissenting"),
        (
            "Dissenting Reasons for Judgment of the Honourable Madam Justice Vale:",
            "Justice Vale",
            "dissenting",
        ),
        ("THE DISSENTING OPINION OF VALE, SCJ", "Vale SCJ", "dissenting"),
        ("LADY VALE: (dissenting) (with whom Lord Orr agrees)", "Lady Vale", "dissenting"),
    ],
)
def test_a_labelled_opinion_after_the_courts(byline, author, kind):
    text = f"{CAPTION}PELL, Justice.\n{LONG}\nAffirmed.\n{byline}\nI turn first to the lease. {REASONS}"
    court, other = found(text)
    assert (court.author, court.kind, court.of_court) == ("Justice Pell", OpinionKind.MAJORITY, True)
    assert words_of(text, court).startswith("PELL") and words_of(text, court).endswith("Affirmed.")
    assert (other.author, other.kind.value) == (author, kind)


@pytest.mark.parametrize(
    "mention",
    [
        "See Holt v. Brand, 9 W. 2d 14 (Vale, J., dissenting). I take that to be right.",
        "That was said in Holt v. Brand (\nVale, J., dissenting). I take that to be right.",
        "The dissenting opinion of Judge Vale is annexed to this judgment.",
        "Dissenting opinion of Judge Vale is annexed.",
        "VALE, J., filed a dissenting opinion.",
        "VALE, J., dissenting in a separate opinion.",
        "Vale LJ (dissenting) put the point this way:",
        "JUSTICE VALE, dissenting in part, revives an old debate.",
        "(2) Vale J.A. (dissenting)\nVale J.A. would have allowed the appeal, as I shall explain.",
        "B. Dissenting opinion",
        "The Dissent",
        "Lord Vale:\n“I agree that bees are animals.”",
        "The point was settled by\nLord Vale\nin the same year.",
        "The judgment of Vale LJ",
        "VALE, J.\nWE CONCUR:\nORR, J.\nKEMP, J.",
    ],
)
def test_a_mention_starts_nothing(mention):
    assert outline(f"{CAPTION}{LONG}\n{LONG}\n{mention}\n{LONG}") == [(None, "majority")]


@pytest.mark.parametrize(
    ("style", "cited"),
    [
        ("LORD {N} OF ASH\nMy Lords,\n{n}. ", "Lord {m} of Ash"),
        ("LORD {N}. My Lords, ", "Lord {m}"),
        ("Lord {m}\nMy Lords,\n", "Lord {m}"),
        ("LADY {N}:\n{n}. ", "Lady {m}"),
        ("Lord Justice {m} :\n{n}. ", "Lord Justice {m}"),
        ("{n} {N} J.   ", "{m} J."),
        ("{N} L.J. ", "{m} L.J."),
        ("{N} JA: ", "{m} JA"),
        ("{m} J.A.:\n[{n}] ", "{m} J.A."),
        ("{N} J\n[{n}] ", "{m} J"),
        ("A.K. {N}, J.— ", "A. K. {m} J."),
        ("J U D G M E N T\nDr A K {m}, J\n{n} ", "A K {m} J"),
        ("Mr Justice {m} PJ:\n{n}. ", "Justice {m}"),
        ("Justice E. {m}\n{n}. ", "Justice E. {m}"),
        ("JUDGMENT of Ms. Justice {m} delivered on the 3rd day of May 2031\n{n}. ", "Justice {m}"),
        ("OPINION OF LORD {N}\n[{n}] ", "Lord {m}"),
        ("ANN {N}, J.S.C.: ", "Ann {m} J.S.C."),
    ],
)
def test_judges_who_speak_in_turn_are_counted(style, cited):
    speeches = {
        "Pell": f"{LONG}\nI would dismiss the appeal.",
        "Vale": f"{LONG}\nIn my opinion the appeal should be allowed.",
        "Orr": f"I agree with {cited.format(m='Vale')} and have nothing to add.",
    }
    text = f"{CAPTION}Before: Pell, Vale and Orr JJ\nHOLT\nAppellant\n" + "\n".join(
        style.format(N=name.upper(), m=name, n=n) + speech
        for n, (name, speech) in enumerate(speeches.items(), 1)
    )
    authors = [cited.format(m=name) for name in speeches]
    assert outline(text) == list(zip(authors, ["dissenting", "majority", "concurring"], strict=True))
    assert vote(found(text)) == (2, 1)
    assert not any(opinion.of_court for opinion in found(text))


def in_turn(*speeches, after=""):
    names = ("PELL", "VALE", "ORR", "KEMP", "ASH")
    return CAPTION + "".join(f"LORD {n}:\n{s}\n" for n, s in zip(names, speeches, strict=False)) + after


def sides(text):
    return [opinion.kind.value[:3] for opinion in found(text)]


def test_a_judge_who_agrees_on_one_point_may_still_dissent():
    second = f"I agree with Lord Pell about the lease. {LONG}\nI would, however, allow the appeal."
    text = in_turn(f"{LONG}\nI would dismiss the appeal.", second, "I too would dismiss it.")
    assert sides(text) == ["maj", "dis", "con"]


def test_an_order_that_a_judge_only_reports_or_imagines_is_no_vote():
    second = f"{LONG}\nBut for the notice I would have allowed the appeal. As it is, I agree with Lord Pell."
    third = f"Counsel submits that the appeal should be allowed. {LONG}\nI would dismiss it."
    assert sides(in_turn(f"{LONG}\nI would dismiss the appeal.", second, third)) == ["maj", "con", "con"]


def test_agreeing_with_the_majority_on_a_point_is_not_joining_it():
    text = (
        f"{CAPTION}PELL CJ AND ORR J\n(Given by Orr J)\n[1] {LONG}\n[9] The appeal is allowed.\nVALE J\n"
        f"[10] I would dismiss the appeal. I agree with the majority that bees are animals. {LONG}"
    )
    assert outline(text) == [("Orr J", "majority"), ("Vale J", "dissenting")]


def test_the_cross_appeal_does_not_split_the_court():
    first = f"{LONG}\nI would allow the appeal and dismiss the cross-appeal."
    assert sides(in_turn(first, "I would allow the appeal.", "I agree.")) == ["maj", "con", "con"]


def test_the_misfortune_to_differ():
    second = f"I have the misfortune to differ from your Lordships. {LONG}"
    text = in_turn(f"{LONG}\nI would answer the question no.", second, "I agree with Lord Pell.")
    assert sides(text) == ["maj", "dis", "con"]


def test_a_side_that_cannot_be_told_is_not_guessed():
    text = in_turn(
        f"{LONG}\nI would allow the appeal.", f"{LONG}\nI would dismiss the appeal.", f"I add this. {LONG}"
    )
    assert sides(text) == ["sep", "sep", "sep"]
    assert vote(found(text)) is None


def test_the_order_breaks_a_tie_and_belongs_to_no_speech():
    speeches = (f"{LONG}\nI would allow the appeal.", f"{LONG}\nI would dismiss the appeal.")
    text = in_turn(*speeches, after="Appeal allowed with costs.\nSolicitors for the appellant: Ames & Co.")
    assert sides(text) == ["maj", "dis"]
    assert words_of(text, found(text)[1]).endswith("I would dismiss the appeal.")


def test_a_headnote_names_the_dissenters_and_a_scan_garbles_them():
    text = (
        f"{CAPTION}So held by Lord Vale and Lord Orrin;\nLord Pellam dissenting.\n{REASONS}\n"
        f"1931. May 3. Lorp Pettam. My Lords, the facts are short. {LONG}\n"
        f"Lorp Vale, My Lords, unlike Lord Pellam I think that the appeal should be allowed. {LONG}\n"
        "Lorp Orrin. My Lords, I agree with Lord Vale."
    )
    assert outline(text) == [
        ("Lord Pellam", "dissenting"),
        ("Lord Vale", "majority"),
        ("Lord Orrin", "concurring"),
    ]


def test_joint_reasons_outweigh_single_ones():
    text = (
        f"{CAPTION}1 PELL CJ.   {LONG}\nI would dismiss the appeal.\n"
        f"40 VALE, ORR AND KEMP JJ.   {LONG}\nThe appeal should be allowed.\n"
        f"90 ASH J.   {LONG}\nThe appeal should be dismissed with costs."
    )
    assert outline(text) == [
        ("Pell CJ.", "dissenting"),
        ("Vale, Orr and Kemp JJ.", "majority"),
        ("Ash J.", "dissenting"),
    ]


def test_a_dissent_printed_first():
    text = (
        f"{CAPTION}Present: Pell C.J. and Vale and Orr JJ.\n"
        "Held (Orr J. dissenting): The appeal should be allowed.\n"
        f"The following are the reasons delivered by\n[1] Orr J. (dissenting) — {LONG}\n"
        f"The judgment of Pell C.J. and Vale J. was delivered by The Chief Justice — {LONG}"
    )
    assert outline(text) == [("Orr J.", "dissenting"), ("Chief Justice Pell", "majority")]
    assert found(text)[1].joined_by == ("Vale J.",)
    assert vote(found(text)) == (2, 1)


def test_running_heads_and_a_repeated_caption():
    text = (
        f"{CAPTION}{REASONS}\nPELL, J., delivered the opinion of the Court, in which ORR, J., joined. "
        "VALE, J., filed a dissenting opinion.\n"
        f"{CAPTION}JUSTICE PELL delivered the opinion of the Court.\n{LONG}\n"
        f"{CAPTION}JUSTICE VALE, dissenting.\nI differ. {LONG}\nVALE, J., dissenting\n{LONG}"
    )
    court, dissent = found(text)
    assert words_of(text, court).startswith("JUSTICE PELL")
    assert words_of(text, dissent).startswith("SUPREME COURT")
    assert vote((court, dissent)) == (2, 1)


def test_a_table_of_contents_starts_nothing():
    heading = "DISSENTING OPINION OF JUDGE VALE"
    text = f"{CAPTION}CONTENTS\nTHE FACTS\n{heading}\n{LONG}\n{LONG}\n{heading}\nI voted against. {REASONS}"
    assert outline(text) == [(None, "majority"), ("Judge Vale", "dissenting")]
    assert words_of(text, found(text)[1]).startswith(f"{heading}\nI voted")


def test_a_stated_vote_counts_only_if_the_dissenters_bear_it_out():
    text = f"{LONG}\nHolds, by five votes to two, that there has been a violation.\n%s\n"
    text += f"We regret this. {REASONS}"
    assert vote(found(text % "JOINT DISSENTING OPINION OF JUDGES VALE AND ORR")) == (5, 2)
    assert vote(found(text % "DISSENTING OPINION OF JUDGE VALE")) is None


@pytest.mark.parametrize(
    "divided", ["that there has been no violation of Article 14", "that the State is to pay damages"]
)
def test_a_division_on_another_holding_is_not_the_vote(divided):
    text = f"{LONG}\nHolds, unanimously, that there has been a violation of Article 8;\n"
    text += f"Holds, by six votes to one, {divided}.\nDISSENTING OPINION OF JUDGE VALE\nI regret. {REASONS}"
    assert len(found(text)) == 2
    assert vote(found(text)) is None


def test_a_declined_name_is_given_as_it_is_signed():
    reasons = "Nájemkyně chovala včely na střeše a pronajímatel tvrdí, že jí to smlouva nedovolovala. " * 9
    text = f"{reasons}\n{reasons}\nOdlišné stanovisko soudce Jana Pelky\nNesouhlasím. {reasons}"
    assert found(text, "cs")[1].author == "Jana Pelky"
    assert found(f"{text}\nJan Pelka", "cs")[1].author == "Jan Pelka"


def test_a_name_in_garbled_small_capitals_is_mended():
    text = f"So held, by Lord Pell and Lord Thornbury.\nLord Pell. My Lords, {LONG}\n"
    assert found(f"{text}Lord TuornBURy. My Lords, I agree. {REASONS}")[-1].author == "Lord Thornbury"


def test_no_vote_without_the_whole_bench():
    text = f"Before PELL, VALE, ORR, KEMP, and ASH, Circuit Judges.\nPELL, Circuit Judge:\n{LONG}\n"
    assert vote(found(f"{text}VALE, Circuit Judge, dissenting:\nI differ. {REASONS}")) is None


def test_an_opinion_added_by_the_user_voids_the_vote():
    counted = [
        Opinion(0, 5, None, OpinionKind.MAJORITY, votes=2),
        Opinion(5, 9, None, OpinionKind.DISSENTING, votes=1),
    ]
    assert vote(counted) == (2, 1)
    assert vote([*counted, Opinion(9, 12, None, OpinionKind.DISSENTING, by="user")]) is None


def test_a_dissent_published_alone():
    (dissent,) = found(f"{CAPTION}VALE, J., dissenting.\nI differ. {LONG}")
    assert (dissent.kind, dissent.of_court) == (OpinionKind.DISSENTING, False)


@pytest.mark.parametrize(
    "opening",
    [
        "VALE, J., dissenting. I differ.",
        "DISSENTING OPINION OF JUDGE VALE I differ.",
        "Vale, J. (dissenting). I differ.",
    ],
)
def test_lost_paragraph_breaks(opening):
    text = f"{REASONS * 4}We affirm. {opening} {REASONS}"
    assert words_of(text, found(text)[1]).startswith(opening)


def test_notes_that_the_file_does_not_mark_end_a_dissent():
    text = (
        f"{LONG}\nVALE, J., dissenting.\nI differ.\n{LONG}\nI dissent.\n1. See Holt v. Brand.\n2. Id.\n3. Id."
    )
    assert words_of(text, found(text)[1]).endswith("I dissent.")


def test_lifted_footnotes_are_in_no_opinion():
    note = "1 VALE, J., dissenting. I differ."
    blocks = (
        Block(0, len(REASONS)),
        Block(len(REASONS) + 1, len(REASONS) + 1 + len(note), BlockKind.FOOTNOTE),
    )
    (only,) = find_opinions(Document(f"{REASONS}\n{note}", blocks), "en")
    assert only.end == len(REASONS)


def test_any_text_gives_ordered_disjoint_opinions():
    pieces = [
        "LORD PELL:",
        "My Lords,",
        "VALE, J., dissenting.",
        "DISSENTING OPINION",
        "PER CURIAM.",
        "I agree.",
        "Orr J",
        "The judgment of the Court was delivered by",
        "Appeal dismissed.",
        "ANNEX",
        "(",
        "JUDGES",
        "Before:",
        REASONS,
        "I would allow the appeal.",
        "The reasons of Pell and Orr JJ. were delivered by Orr J. —",
        "Lord",
        "İ",
    ]
    generator = random.Random(7)
    assert len(find_opinions(Document("", ()), "und")) == 1
    for _ in range(300):
        chosen = generator.choices(pieces, k=generator.randint(1, 14))
        document = read_text("".join(piece + generator.choice("\n\n ") for piece in chosen))
        opinions = find_opinions(document, "en")
        offsets = [0, *(offset for opinion in opinions for offset in opinion[:2]), len(document.text)]
        assert offsets == sorted(offsets)
        assert all(opinion.start < opinion.end for opinion in opinions)
        assert sum(opinion.kind is OpinionKind.MAJORITY for opinion in opinions) <= 1
