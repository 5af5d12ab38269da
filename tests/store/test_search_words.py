"""Words as lawyers type them: forms, compounds, operators and citations. All the decisions are fictional."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexreader.app.library.library import Library
from lexreader.app.library.search import Matcher, Query, Search, look_up
from lexreader.core.labels import Part
from tests.store.filled_library import found, labelled, marked, shelve


@pytest.fixture
def library():
    return Library(private=True)


def holding(library, text, language="en"):
    return shelve(library, replace(labelled(argumentation=text), language=language))


@pytest.mark.parametrize(
    ("language", "printed", "typed"),
    [
        ("en", "terminated", "termination"),
        ("en", "neighbouring", "neighbor"),
        ("en", "authorized", "authorisation"),
        ("en", "defense", "defences"),
        ("en", "judgement", "judgments"),
        ("en", "cross-examined", "cross-examine"),
        ("cs", "žalobě", "žaloba"),
        ("cs", "žalobou", "zaloba"),
        ("pl", "umowy", "umowa"),
        ("sl", "pogodbami", "pogodba"),
        ("ru", "договором", "договор"),
        ("fr", "résiliée", "résiliation"),
        ("de", "Geschäftsgeheimnissen", "Geschäftsgeheimnis"),
        ("de", "Geschäftsgeheimnisschutz", "Geschäftsgeheimnis"),
        ("de", "Betriebsgeheimnisse", "Geheimnisses"),
        ("de", "Eigenbedarfskündigung", "Kündigungen"),
        ("de", "Kündigungsfrist", "Kündigung"),
        ("sv", "hyresavtalet", "avtal"),
    ],
)
def test_forms_spellings_and_compounds_match_unless_quoted(library, language, printed, typed):
    holding(library, f"Alpha {printed} omega.", language)
    holding(library, "Nothing of the kind.")
    assert marked(library, typed) == marked(library, typed, Part.ARGUMENTATION) == [[printed]]
    assert found(library, f'"{typed}"') == []


@pytest.mark.parametrize(
    ("language", "printed", "typed"),
    [
        ("en", "courtesy", "court"),
        ("en", "for", "four"),
        ("de", "fachkundig", "Kündigung"),
        ("de", "Behelf", "Ehe"),
    ],
)
def test_chance_likenesses_do_not_match(library, language, printed, typed):
    holding(library, f"Alpha {printed} omega.", language)
    holding(library, "Etwas anderes.", "de")
    assert found(library, typed) == []


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("swarm OR ferry", "ab"),
        ("(swarm OR ferry) licence", "b"),
        ("duty -ferry", "ac"),
        ("duty NOT ferries", "ac"),
        ('duty -"duty of care"', "bc"),
        ("duty NOT swarm OR ferry", "c"),
        ("-ferry", "ac"),
        ("duty - ferry", "b"),
        ("duty AND ferry", "b"),
        ("duty /1 care", "ab"),
        ("care NEAR/1 duties", "ab"),
        ("duty NEAR care", "abc"),
        ("swarm OR ferry w/2 owed", "ab"),
        ('"duty * care"', "a"),
        ('"reason* foresee*"', "a"),
        ("OR", "c"),
    ],
)
def test_operators(library, typed, names):
    ids = {
        "a": holding(library, "The swarm's keeper owed a duty of care, if reasonably foreseeable."),
        "b": holding(library, "The ferry owed care, a duty under its licence."),
        "c": holding(library, "A duty binds whether or not one takes any care."),
    }
    assert set(found(library, typed)) == {ids[name] for name in names}


@pytest.mark.parametrize("printed", ["42 U.S.C. § 1983", "42 USC 1983", "42 U. S. C. §§ 1983"])
@pytest.mark.parametrize("typed", ['"42 U.S.C. 1983"', '"42 USC 1983"', '"42 U.S.C. § 1983"', "42 usc 1983"])
def test_a_citation_is_found_however_it_is_punctuated(library, printed, typed):
    holding(library, f"She sued under {printed} in time.")
    (marks,) = marked(library, typed)
    assert (marks[0][:2], marks[-1][-4:]) == ("42", "1983")
    assert len(list(Matcher(f"Under {printed}.", "en").find(typed))) == 1


def test_a_docket_number_is_found_without_the_judges_initials(library):
    holding(library, "Case No. 4:31-cv-00417 is closed.")
    assert marked(library, "4:31-cv-00417-ABC") == [["4:31-cv-00417"]]


def test_a_long_query_puts_every_word_first_and_still_finds_the_rest(library):
    most = holding(library, "A swarm left, swarm, swarm. Hive, hive. Orchard, orchard.")
    every = holding(library, "A swarm left a hive for an orchard by a fence. " + "Time passed. " * 50)
    holding(library, "The ferry sailed.")
    assert look_up(library, Search("a swarm left hive for orchard fence"))[:2] == ([every, most], {most})
    assert look_up(library, Search("swarm hive orchard meadow"))[:2] == ([most, every], {most, every})
    assert found(library, "swarm hive orchard fence") == [every]
    assert (
        found(library, "Swarm. Hive. Meadow.")
        == found(library, "swarm - hive - orchard -meadow")
        == [most, every]
    )
    assert found(library, "swarm hive fence") == found(library, 'swarm hive orchard "fence"') == [every]
    assert found(library, "swarm hive orchard meadow -fence") == [most]


WORDS = ["notice", "notices", "noticed", "fair", "USC", "42", "§", "Frist", "Kündigungsfrist"]
TYPED = st.lists(st.sampled_from([*WORDS, "OR", "/1", '"', "*", "not*"]), min_size=1, max_size=3)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), TYPED, st.sampled_from(["en", "de"]))
def test_the_index_and_the_matcher_agree(words, typed, language):
    library, text, typed = Library(private=True), f"Alpha {' '.join(words)} omega.", " ".join(typed)
    holding(library, text, language)
    clauses, matcher = Query.of(typed).clauses, Matcher(text, language)
    if clauses:
        assert bool(found(library, typed, Part.ARGUMENTATION)) == all(map(matcher.places, clauses))
