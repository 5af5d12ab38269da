"""Searching within parts. All the decisions are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.library import metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.search import Search
from lexreader.core.labels import Label, Part
from lexreader.core.metadata import Metadata
from lexreader.core.normalise import fold, words_of
from tests.store.filled_library import found, labelled, marked, shelve

PLEADED = labelled(
    submissions="The ferryman pleaded proportionality and good faith.",
    argumentation="The licence was withdrawn in bad faith.",
    ruling="The withdrawal is quashed.",
)
REASONED = labelled(
    history="The beekeeper lost a swarm, and sued in good time.",
    argumentation="Proportionality requires good faith of both neighbours.",
)


@pytest.fixture
def library():
    return Library(private=True)


def test_a_word_is_found_only_within_the_part_asked_for(library):
    pleaded, reasoned = shelve(library, PLEADED), shelve(library, REASONED)
    assert set(found(library, "proportionality")) == {pleaded, reasoned}
    assert found(library, "proportionality", *Label.ANALYSIS.parts) == [reasoned]
    assert found(library, "proportionality", *Label.BACKGROUND.parts) == [pleaded]
    assert found(library, "proportionality", Part.HISTORY, Part.RULING) == []


def test_all_words_are_needed_and_a_phrase_keeps_its_order(library):
    pleaded, reasoned = shelve(library, PLEADED), shelve(library, REASONED)
    assert found(library, "faith quashed") == [pleaded]
    assert found(library, "faith quashed", Part.RULING) == []
    assert found(library, "„good faith“", Part.ARGUMENTATION) == [reasoned]
    assert found(library, '"faith good"') == []
    assert found(library, '"neighbour"') == []
    assert marked(library, "neighbour*") == [["neighbours"]]


def test_a_section_sign_is_sought_with_its_number(library):
    cited = shelve(library, labelled(argumentation="The claim under § 1983 fails."))
    shelve(library, labelled(argumentation="Since 1983, § 7 has governed."))
    assert found(library, "claim § 1983") == found(library, "§ 1983") == [cited]


def test_a_phrase_does_not_bridge_two_stretches_of_one_part(library):
    shelve(library, labelled(history="It was good.", ruling="Dismissed.", history_="Faith was kept."))
    assert found(library, '"good faith"') == []


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("Łódź", "lodz"),
        ("Straße", "STRASSE"),
        ("Strasse", "straße"),
        ("řízení", "RIZENI"),
        ("řízení", "r\u030ci\u0301zeni\u0301"),
        ("İSTANBUL", "istanbul"),
        ("œuvre", "oeuvre"),
        ("ΑΠΟΦΑΣΗΣ", "απόφασης"),
        ("z a m í t á", "zamita"),
        ("zamítá", "z a m í t á"),
        ("se z a m í t á", '"se zamítá"'),
        ("s e z a m í t á", '"se zamítá"'),
        ("G r ü n d e", "gründe"),
        ("C‑528/14", "c-528/14"),
        ("§ 5a", "§5a"),
        ("l’arrêt", "l'arret"),
        ("الْمَحْكَمَة", "المحكمة"),
        ("न्यायालय", "न्यायालय"),
        ("٢٠٣١", "2031"),
    ],
)
def test_case_accents_and_spacing_are_folded(library, printed, typed):
    shelve(library, labelled(history=f"Before 😀 𠮷, {printed}, and after."))
    shelve(library, REASONED)
    ((words,),) = marked(library, typed)
    assert words.rstrip("\u064e") == printed.rstrip("\u064e")


@pytest.mark.parametrize(
    ("text", "there", "not_there"),
    [
        ("本院认为，被告违反了合同义务。", "合同", "同合"),
        ("原判決を破棄する。", "破棄", "棄却"),
        ("원고의 청구를 기각한다.", "청구", "구청"),
        ("ศาลฎีกาพิพากษายืน", "พิพากษา", "จำเลย"),
    ],
)
def test_scripts_without_spaces_are_searched(library, text, there, not_there):
    shelve(library, labelled(ruling=text))
    assert (marked(library, there), found(library, not_there)) == ([[there]], [])


def test_a_footnote_marker_does_not_hide_its_word(library):
    shelve(library, labelled(history="It turned on estoppel12 alone."))
    assert marked(library, "estoppel") == [["estoppel"]]


def test_the_hit_is_where_most_terms_meet(library):
    filler = "Nothing turns on this. " * 30
    decision = labelled(
        history=f"Maß für 😀 ﬁling. Honey came first. {filler}The honey was sold at market. {filler}"
    )
    (snippet,) = search.snippets(library, Search("honey market"), [shelve(library, decision)])
    assert decision.text[snippet.hit.start :].startswith("honey was sold")
    assert snippet.text[0] == snippet.text[-1] == "…"


def test_the_decision_that_is_about_the_word_comes_first(library):
    about = shelve(library, labelled(argumentation="Estoppel binds. Estoppel is estoppel."))
    passing = shelve(library, labelled(argumentation="Estoppel was not argued. " + "The lease ran on. " * 40))
    for number in range(4):
        shelve(library, labelled(ruling=f"Appeal {number} is dismissed."))
    assert found(library, "estoppel") == [about, passing]


def test_a_search_keeps_to_a_collection_and_finds_typed_details(library):
    pleaded, reasoned = shelve(library, PLEADED, "Public law"), shelve(library, REASONED)
    assert found(library, "faith", collection="Public law") == [pleaded]
    metadata.change_details(library, reasoned, Metadata("The apiary case"))
    assert (found(library, "apiary"), found(library, "apiary", Part.HISTORY)) == ([reasoned], [])


SYNTAX = st.lists(
    st.sampled_from([*"\"'*:^(){}+-,.\\\0 ·¦", "AND", "OR", "NOT", "NEAR(", "ruling:", "faith", "a b c"])
)


@given(st.text(st.characters(exclude_categories=())) | SYNTAX.map("".join) | SYNTAX.map(" ".join))
def test_anything_typed_is_a_valid_query(typed):
    library = Library(private=True)
    ids = {shelve(library, PLEADED), shelve(library, REASONED)}
    for parts in ((), Label.BACKGROUND.parts):
        results = found(library, typed, *parts)
        assert set(results) <= ids
        assert len(search.snippets(library, Search(typed, parts), results)) == len(results)


@given(st.text(st.characters(categories=("L", "N", "P", "Zs", "M")), min_size=1, max_size=30))
def test_a_passage_of_the_text_finds_it(passage):
    library, decision = Library(private=True), labelled(history=f"Before, {passage}, after.")
    shelve(library, decision)
    passage = decision.text.removeprefix("Before,").removesuffix(", after.")
    if words_of(fold(passage)):
        (marks,) = marked(library, passage, Part.HISTORY)
        assert marks


def test_a_very_long_query_is_answered(library):
    shelve(library, PLEADED)
    words = " ".join(f"w{'abcdefghij'[n % 10] * (n // 10 + 1)}" for n in range(600))
    assert found(library, words) == found(library, f'"{words}"') == found(library, "x" * 40_000) == []
