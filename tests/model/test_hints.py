import tomllib

import pytest

from lexreader.model.hints import HEADING_HINTS, HINTS, PROSE_HINTS, find_hints
from lexreader.paths import RESOURCES


@pytest.mark.parametrize("language", sorted(path.stem for path in (RESOURCES / "cues").glob("*.toml")))
def test_every_listed_hint_is_found(language):
    listed = tomllib.loads((RESOURCES / "hints" / f"{language}.toml").read_text(encoding="utf-8"))
    assert tuple(listed) == (*HEADING_HINTS, *PROSE_HINTS)
    for hint, text in listed.items():
        phrases = [one.strip().removesuffix("*") for line in text.splitlines() for one in line.split("|")]
        assert (find_hints(phrases, language)[:, HINTS.index(hint)] == 1).all(), hint


def test_a_hint_is_stronger_the_earlier_it_stands():
    sentences = [
        "Counsel submits so.",
        "On the toll for the quay and the barge, counsel submits so.",
        "Quay.",
    ]
    early, late, absent = find_hints(sentences, "en")[:, HINTS.index("party_speech")]
    assert 1 >= early > late > 0.5 and absent == 0


def test_a_heading_is_told_by_its_share_of_the_line():
    found = find_hints(["Background", "The background of the picture is grey."], "en")
    alone, inside = found[:, len(HINTS) + HEADING_HINTS.index("heading_history")]
    assert alone == 1 and 0 < inside < 0.5


def test_a_language_without_lists_has_no_hints():
    assert not find_hints(["The appeal is dismissed."], "und").any()
