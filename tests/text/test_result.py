"""Finding the operative words and who won. Every case and name here is fictional."""

import random

import pytest

from lexreader.core.document import Block, Document
from lexreader.core.labels import Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import Matter, Result, ResultKind, describe
from lexreader.core.segmentation import Sentence
from lexreader.text.result.finder import find_operative

CAPTION = [("header", "SUPREME COURT OF WESTMARK")]
REASONS = [("argumentation", "The lease speaks only of animals that are kept within the premises.")] * 20


def labelled(lines):
    """A document of one sentence a line. A part that ends in "!" is the user's."""
    sentences, start = [], 0
    for name, words in lines:
        part, by = Part(name.rstrip("!")), "user" if name.endswith("!") else "model"
        sentences.append(Sentence(start, start + len(words), part.label, part, 0.9, by))
        start += len(words) + 1
    blocks = tuple(Block(sentence.start, sentence.end) for sentence in sentences)
    return Document("\n".join(words for _, words in lines), blocks), sentences


def found(lines, language="en", sides=None, of_court=True):
    """The card's few words, and its quotation. `sides` gives the line at which each opinion starts."""
    document, sentences = labelled(lines)
    sides = sides or {0: "majority"}
    edges = [*(sentences[line].start for line in sides), len(document.text)]
    opinions = [
        Opinion(start, end, None, OpinionKind(kind), of_court and kind == "majority")
        for start, end, kind in zip(edges, edges[1:], sides.values(), strict=False)
    ]
    result = find_operative(document, language, sentences, opinions).result
    if result is None:
        return None, None
    return describe(result) if result.kind else None, document.text[result.start : result.end]


def ending(*rulings):
    return [*CAPTION, *REASONS, *(("ruling", words) for words in rulings)]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("I would dismiss the appeal and allow the cross-appeal.", "Appeal dismissed."),
        ("The appeal is dismissed and the application for a stay is granted.", "Appeal dismissed."),
        ("We would allow the appeal and dismiss the claim.", "Appeal allowed."),
        (
            "The judgment of the Court of Appeals is vacated, and the case is remanded.",
            "Appeal allowed. Sent back.",
        ),
        ("We affirm the order granting the motion to dismiss.", "Appeal dismissed."),
        ("Affirmed in part, reversed in part, and remanded.", "Appeal allowed in part. Sent back."),
        ("We affirm the finding of liability, but reverse on damages.", "Appeal allowed in part."),
        ("The appeal cannot succeed.", "Appeal dismissed."),
        ("The motion is GRANTED IN PART and DENIED IN PART.", "Motion granted in part."),
        ("The motion to dismiss is granted, and the claim is dismissed.", "Motion granted."),
        ("Permission to appeal is refused.", "Leave to appeal refused."),
        ("The complaint is upheld.", "Complaint upheld."),
        ("The conviction is upheld.", "Appeal dismissed."),
        ("Judgment for the defendant.", "Claim dismissed."),
        ("The application is dismissed as inadmissible.", "Application inadmissible."),
        (
            "The appeal is dismissed without prejudice for lack of appellate jurisdiction.",
            "Appeal inadmissible.",
        ),
        ("I find the accused not guilty.", "Acquitted."),
        ("Article 4 must be interpreted as precluding such a levy.", "Question answered."),
        ("The tenant's appeal is allowed and the landlord's appeal is dismissed.", None),
        ("The plaintiff's motion is granted and the defendant's motion is denied.", None),
        ("The hearing that was listed for Monday is vacated.", None),
        ("The judge dismissed Ms Holt's claim.", None),
        ("Had the point been open, I would have allowed the appeal.", None),
        ("Counsel submits that the appeal should be allowed.", None),
    ],
)
def test_what_an_order_comes_to(words, said):
    assert found(ending(words)) == (said, words)


def test_the_lead_in_the_costs_and_the_signature_are_not_quoted():
    lines = ending("Bees are not kept within a roof.", "The appeal is allowed.", "Brand must pay the costs.")
    assert found([*lines, ("ruling", "Signed, Deputy Registrar.")]) == ("Appeal allowed.", lines[-2][1])


def test_an_order_that_the_tagger_missed_is_found_at_the_end():
    assert found([*CAPTION, *REASONS, ("argumentation", "We affirm.")]) == ("Appeal dismissed.", "We affirm.")


def test_a_dissent_is_never_quoted():
    lines = [*CAPTION, *REASONS, *REASONS, ("ruling", "I would allow the appeal.")]
    assert found(lines, sides={0: "majority", 21: "dissenting"}) == (None, None)


def test_the_majority_speaks_where_a_dissent_comes_first():
    lines = [*ending("I would dismiss the appeal."), *REASONS, ("ruling", "I would allow this appeal.")]
    sides = {1: "dissenting", 22: "majority"}
    assert found(lines, sides=sides, of_court=False) == ("Appeal allowed.", "I would allow this appeal.")


def test_the_closing_entry_after_a_dissent_is_the_courts():
    entry = "Appeal dismissed, Vale J. dissenting."
    lines = [*CAPTION, *REASONS, *REASONS, ("dissent", "I would allow the appeal."), ("ruling", entry)]
    assert found(lines, sides={0: "majority", 21: "dissenting"}) == ("Appeal dismissed.", entry)


def test_votes_that_conflict_claim_nothing_while_the_sides_are_unknown():
    vote = ("argumentation", "I would dismiss the appeal.")
    assert found([*CAPTION, *REASONS, vote, *REASONS, ("ruling", "I would allow the appeal.")]) == (
        None,
        vote[1],
    )


def test_the_lower_courts_order_is_not_this_courts():
    below = [("heading", "FALLO"), ("ruling", "Estimo la demanda de Marta Olmo.")]
    own = [("heading", "FALLO"), ("ruling", "Desestimar el recurso de Colmenas Brand.")]
    assert found([*CAPTION, *REASONS, *below, *REASONS, *own], "es") == ("Appeal dismissed.", own[1][1])
    assert found([*CAPTION, *REASONS, *below, *REASONS], "es")[0] is None


def test_appeal_instructions_are_not_quoted():
    order = "Der Rechtsweg zu den Arbeitsgerichten ist eröffnet."
    lines = [
        ("header", "hat die Kammer beschlossen:"),
        ("ruling", order),
        ("heading", "Rechtsmittelbelehrung:"),
        ("ruling", "Eine verspätete Beschwerde wird verworfen."),
        *REASONS,
    ]
    assert found(lines, "de") == (None, order)


def test_an_order_at_the_end_of_a_long_recital_is_quoted_alone():
    recital = "Sąd w składzie trzech sędziów " * 6 + "w sprawie ze skargi na decyzję w przedmiocie pasieki"
    assert found([("header", f"{recital} oddala skargę."), *REASONS], "pl")[1] == "oddala skargę."


def test_an_order_broken_at_a_lines_end_is_read_whole():
    lines = ending("The judgment of the District", "Court is reversed.")
    assert found(lines) == ("Appeal allowed.", "The judgment of the District\nCourt is reversed.")


@pytest.mark.parametrize(
    ("options", "kind"), [("☐ GRANTED. ☒ DENIED.", "denied"), ("☒ GRANTED. ☐ DENIED.", "granted")]
)
def test_an_unticked_option_is_neither_read_nor_quoted(options, kind):
    said, words = found(ending("IT IS ORDERED that the motion is:", options))
    assert said == f"Motion {kind}."
    assert kind.upper() in words
    assert "☐" not in words


def test_a_form_that_lost_its_ticks_claims_nothing():
    options = ("[check box] The motion is granted.", "[check box] The motion is denied.")
    assert found(ending(*options)) == (None, None)


def test_an_entry_before_the_reasons_is_found():
    entry = "Judgment of the County Court, rendered in spring, unanimously affirmed."
    assert found([*CAPTION, ("header", entry), ("ruling", "We see no error.")]) == (
        "Appeal dismissed.",
        entry,
    )


def test_a_list_of_exhibits_is_no_order():
    assert found(ending("Exhibit 1", "Photograph of the roof", "Letter from the landlord")) == (None, None)


def test_a_sentence_gives_its_term_before_the_ancillary_orders():
    term = "I sentence you to two years in prison."
    lines = ending("I find you guilty of theft.", "The hives are forfeited.", term, "You will pay the costs.")
    assert found(lines) == ("Convicted.", term)


def test_one_violation_among_several_complaints_is_a_violation():
    violation = "3. Holds that there has been a violation of Article 6;"
    lines = ending(
        "1. Declares the remainder of the application inadmissible;",
        "2. Holds that there has been no violation of Article 8;",
        violation,
        "4. Dismisses the remainder of the claim for just satisfaction.",
    )
    assert found(lines) == ("Violation found.", violation)


def test_the_users_outcome_is_quoted_exactly():
    lines = [*CAPTION, ("ruling!", "So be it."), ("ruling!", "The claim fails"), *ending("We reverse.")]
    assert found(lines) == ("Claim dismissed.", "So be it.\nThe claim fails")


def test_moving_the_outcomes_edge_does_not_lose_who_won():
    costs = ("ruling!", "Rule 9 provides for costs.")
    order = [("heading", "Decision"), ("ruling", "The appeal is dismissed.")]
    assert found([*CAPTION, *REASONS, costs, *order]) == ("Appeal dismissed.", "The appeal is dismissed.")
    assert found([*CAPTION, *REASONS, costs, REASONS[0], *order]) == (None, costs[1])


def test_a_judges_order_in_free_words_outranks_the_conclusion_before_it():
    order = "I will therefore make a winding up order."
    lines = ending("The company is therefore unable to pay its debts.")
    assert found([*lines, ("argumentation", order), *REASONS[:6]]) == (None, order)
    assert found([*ending("The appeal is dismissed."), ("ruling", order)])[0] == "Appeal dismissed."
    for words in ("Counsel asks that I make a winding up order.", "I make an order for costs."):
        assert found([*lines, ("argumentation", words)]) == (None, lines[-1][1])


def test_the_formal_decision_outranks_a_finding_on_one_claimant():
    award = "The Agency shall compensate Ms Holt with 900 crowns."
    formal = [("ruling", "The Tribunal decides that:"), ("ruling", award)]
    assert found([*ending("Her claim is denied."), *REASONS[:5], *formal]) == (None, award)


@pytest.mark.parametrize(
    ("court", "words", "kind"),
    [
        ("Bundesgerichtshof", "Die Revision wird zurückgewiesen.", "dismissed"),
        ("Bundesgerichtshof", "Die Beschwerde wird verworfen.", "inadmissible"),
        ("Oberster Gerichtshof", "Die Revision wird zurückgewiesen.", "inadmissible"),
        ("Oberster Gerichtshof", "Die Nichtigkeitsbeschwerde wird verworfen.", "dismissed"),
        ("Oberster Gerichtshof", "Der Revision wird nicht Folge gegeben.", "dismissed"),
        ("Verwaltungsgerichtshof", "Die Revision wird als unbegründet abgewiesen.", "dismissed"),
        ("Fürstliches Obergericht", "Der Rekurs wird zurückgewiesen.", "inadmissible"),
    ],
)
def test_austrian_words_are_read_in_their_austrian_sense(court, words, kind):
    document, sentences = labelled(ending(words))
    assert find_operative(document, "de", sentences, (), Metadata(court=court)).result.kind == kind


@pytest.mark.parametrize(
    ("number", "words", "kind"),
    [
        ("2 Ws 36/31", "Die Beschwerde wird verworfen.", "dismissed"),
        ("2 Ws 36/31", "Die Beschwerde wird als unzulässig verworfen.", "inadmissible"),
        ("2 W 36/31", "Die Beschwerde wird verworfen.", "inadmissible"),
    ],
)
def test_a_german_criminal_court_has_one_word_for_unfounded_and_inadmissible(number, words, kind):
    document, sentences = labelled(ending(words))
    details = Metadata(court="Oberlandesgericht Lindenau", number=number)
    assert find_operative(document, "de", sentences, (), details).result.kind == kind


def test_a_quotation_does_not_end_at_the_and_before_a_list():
    lines = ending("The appeal is allowed and", "(a) the fine is reduced to 90 crowns.")
    assert found(lines) == ("Appeal allowed.", f"{lines[-2][1]}\n{lines[-1][1]}")


def test_words_that_the_user_labelled_otherwise_are_not_quoted():
    assert found([*CAPTION, *REASONS, ("history!", "The appeal is dismissed.")]) == (None, None)


@pytest.mark.parametrize(
    ("caption", "party"),
    [
        (["No. 31-204", "ADA HOLT,", "Plaintiff-Appellant,", "v.", "BRAND LTD,", "Appellee."], "ADA HOLT"),
        (["Holt (Respondent) v Brand Ltd (Appellant)"], "Brand Ltd"),
        (["Between: Ada Holt Appellant and Brand Ltd Respondent", "Ivo Pell, for the Appellant"], "Ada Holt"),
        (
            ["Between: Holt Appellant and Brand Respondent", "Between: Orr Appellant and Brand Respondent"],
            None,
        ),
        (["Holt v Brand"], None),
        (["THE STATE, Plaintiff and Respondent, v. ADA HOLT, Defendant and Appellant."], "ADA HOLT"),
        (["No. 31-204", "ADA HOLT,", "Plaintiff, Appellant,", "v.", "BRAND LTD,", "Appellee."], "ADA HOLT"),
        (["Holt (Respondent) v Brand Ltd (Appellant)", "Heard on 2 May 2031", "Appellant"], "Brand Ltd"),
    ],
)
def test_the_appellant_is_named_only_where_the_caption_says(caption, party):
    document, sentences = labelled([*(("header", line) for line in caption), *ending("We affirm.")[1:]])
    assert find_operative(document, "en", sentences, ()).result.party == party


DISMISSALS = {
    "cs": "Kasační stížnost se zamítá.",
    "de": "Die Revision wird zurückgewiesen.",
    "es": "Desestimamos el recurso.",
    "fr": "REJETTE le pourvoi ;",
    "it": "La Corte rigetta il ricorso.",
    "nl": "Het hof verwerpt het beroep.",
    "pl": "oddala skargę kasacyjną.",
    "sk": "Súd žalobu zamieta.",
    "pt": "Nego provimento ao recurso.",
}


@pytest.mark.parametrize(
    ("language", "caption", "party"),
    [
        ("cs", "ve věci stěžovatele: Jan Pelka, zastoupený advokátem", "Jan Pelka"),
        ("cs", "ve věci stěžovatele Jana Pelky, zastoupeného advokátem", None),
        (
            "de",
            "In dem Rechtsstreit|der Imkerei Holt GmbH, Lindenau,|Klägerin und Revisionsbeklagte,|gegen|"
            "die Brand AG, Westmark,|Beklagte und Revisionsklägerin,|hat der Senat entschieden",
            "Brand AG",
        ),
        ("de", "In dem Rechtsstreit|der Frau Ada Holt, Lindenau,|Revisionsklägerin,|gegen|B", "Ada Holt"),
        ("de", "Parteien|A.____,|Beschwerdeführer,|gegen|Bienenamt,|Vorinstanz.|Beschwerdeführer, x", None),
        (
            "es",
            "En el recurso de casación núm. 4-31, interpuesto por doña Ada Olmo, contra el auto",
            "Ada Olmo",
        ),
        ("es", "Recurrente: ADA|OLMO RUIZ|Recurrido: Colmenas del Faro", None),
        ("fr", "La société Ruches du Val, société anonyme, a formé le pourvoi n° 31", "Ruches du Val"),
        ("fr", "Mme [A] [H], domiciliée [Adresse 1], a formé le pourvoi n° 31", None),
        ("it", "sul ricorso n. 4/2031 proposto da:|ALVEARI SRL, rappresentata dall'avvocato", "ALVEARI SRL"),
        (
            "it",
            "sul ricorso proposto da Ada Olmi, nata a X|e sul ricorso proposto da Ivo Pelli, nato a X",
            None,
        ),
        ("nl", "op het hoger beroep van:|Imkerij Holt, gevestigd te Westmark", "Imkerij Holt"),
        ("pl", "ze skargi kasacyjnej Pasieka sp. z o.o. z siedzibą w Lipnie", "Pasieka sp. z o.o."),
        ("sk", "v právnej veci žalobcu: Včelárstvo, s.r.o., so sídlom v Lipne", "Včelárstvo, s.r.o."),
        ("pt", "APELANTE: ADA OLMO|APELADO: COLMEIAS LTDA", "ADA OLMO"),
    ],
)
def test_a_set_phrase_names_the_appellant(language, caption, party):
    lines = [*(("header", line) for line in caption.split("|")), *ending(DISMISSALS[language])[1:]]
    document, sentences = labelled(lines)
    result = find_operative(document, language, sentences, ()).result
    assert (result.kind, result.party) == (ResultKind.DISMISSED, party)


def test_success_on_a_cross_appeal_is_not_the_appellants():
    changed = "Auf die Anschlussberufung der Beklagten wird das Urteil aufgehoben."
    said, quoted = found(ending(changed, "Die Berufung des Klägers wird zurückgewiesen."), "de")
    assert (said, quoted) == ("Appeal dismissed.", "Die Berufung des Klägers wird zurückgewiesen.")


@pytest.mark.parametrize(
    ("language", "orders"),
    [
        (
            "fr",
            (
                "CASSE ET ANNULE, sauf en ce qu'il ordonne la jonction, l'arrêt rendu le 5 juin 2031 ;",
                "En application de l'article 700 du code de procédure civile, rejette les demandes ;",
            ),
        ),
        (
            "de",
            ("Auf die Revision wird das Urteil im Kostenpunkt und insoweit aufgehoben, als es zuspricht.",),
        ),
    ],
)
def test_a_side_issue_does_not_hide_the_order_on_the_appeal(language, orders):
    assert found(ending(*orders), language) == ("Appeal allowed in part.", orders[0])


@pytest.mark.parametrize(
    ("ground", "said"), [("", "Appeal dismissed."), ("als unzulässig ", "Appeal inadmissible.")]
)
def test_a_german_criminal_appeal_is_inadmissible_only_if_the_court_says_so(ground, said):
    order = f"Die Revision des Angeklagten gegen das Urteil des Landgerichts wird {ground}verworfen."
    assert found(ending(order), "de")[0] == said


def test_the_rest_is_quoted_with_the_order_before_it():
    orders = ("Die Bienen sind bis Mai vom Dach zu nehmen.", "Im Übrigen wird der Antrag abgelehnt.")
    assert found(ending(*orders), "de") == (None, "\n".join(orders))


def test_recitals_and_a_reporters_summary_are_not_the_order():
    order = "The hearing that was listed for Monday is vacated."
    assert found(ending("The parties believe that more time would help them.", order)) == (None, order)
    summary = (
        "Haltung von Bienen auf dem Dach.",
        "I. Instanz: Bezirksgericht A; II. Instanz: Landesgericht B.",
    )
    assert found([("heading", "Spruch"), *(("ruling", line) for line in summary), *REASONS], "de")[1] is None


def test_a_concurring_judges_closing_remark_is_not_the_order():
    lines = [*REASONS, *ending("The State should act promptly to settle these matters.")]
    assert found(lines, sides={0: "majority", 20: "concurring"}, of_court=False) == (None, None)


def test_the_few_words():
    result = Result(ResultKind.ALLOWED, 0, 1, remitted=True, matter=Matter.APPEAL)
    assert describe(result, (3, 2)) == "Appeal allowed, 3–2. Sent back."
    assert describe(result._replace(kind=None), (3, 2)) == "The result is unclear. Read the court's words."


def test_any_text_gives_a_span_within_it_and_clear_of_the_users_other_labels():
    chance = random.Random(7)
    words = (
        "the appeal is dismissed allowed we would not in part costs ORDER ordered that : ; . ☐ ☒ a b c d 1."
    )
    parts = [*(part.value for part in Part), *["ruling"] * 8, "history!"]
    quoted = 0
    for _ in range(300):
        lines = [
            (chance.choice(parts), " ".join(chance.choices(words.split(), k=chance.choice((1, 4, 9, 60)))))
            for _ in range(chance.randint(1, 9))
        ]
        document, sentences = labelled(lines)
        if result := find_operative(document, chance.choice(("en", "de", "ja", "und")), sentences, ()).result:
            quoted += 1
            assert 0 <= result.start < result.end <= len(document.text)
            assert "☐" not in document.text[result.start : result.end]
            overlapping = [each for each in sentences if each.start < result.end and result.start < each.end]
            assert all(each.by == "model" for each in overlapping)
    assert quoted > 50
