import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.ingest.prose.hyphenation import Vocabulary


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("it was permit-|ted", "it was permitted"),
        ("a well-|founded fear", "a well-founded fear"),
        ("the cross-|ing", "the crossing"),
        ("das Bau-|und Wegerecht", "das Bau- und Wegerecht"),
        ("pre-|and post-trial", "pre- and post-trial"),
        ("a thous-|and tolls", "a thousand tolls"),
        ("at 283-|288", "at 283-288"),
        ("die EU-|weite Regel", "die EU-weite Regel"),
        ("Nordsee-|Kanal", "Nordsee-Kanal"),
        ("der Senat -|so heißt es", "der Senat - so heißt es"),
        ("trata-|-se de", "trata-se de"),
        ("the toll—|if any", "the toll—if any"),
        ("and/|or", "and/or"),
        ("Fähr\xad|mann", "Fährmann"),
        ("本院|认为", "本院认为"),
        ("법원은|판단한다", "법원은 판단한다"),
        ("the co-owner and a co-|owner", "the co-owner and a co-owner"),
        ("his wellbeing and her well-|being", "his wellbeing and her wellbeing"),
    ],
)
def test_joining(broken, whole):
    lines = broken.split("|")
    assert Vocabulary(lines).unwrap(lines) == whole


def test_a_document_that_never_divides_words_keeps_its_hyphens():
    lines = ["the toll is paid at the gate"] * 60 + ["the toll-", "keeper was away"]
    assert Vocabulary(lines).unwrap(lines[-2:]) == "the toll-keeper was away"


@given(st.lists(st.text("ab A-—/1本가\xad", max_size=8).map(str.strip), max_size=6))
def test_only_hyphens_and_spaces_ever_change(lines):
    plain = str.maketrans("", "", "- \xad")
    assert Vocabulary(lines).unwrap(lines).translate(plain) == "".join(lines).translate(plain)


def test_a_web_address_keeps_its_hyphen():
    lines = ["see harbour.example.org/berth-", "fees for them"]
    assert Vocabulary(lines).unwrap(lines) == "see harbour.example.org/berth-fees for them"
