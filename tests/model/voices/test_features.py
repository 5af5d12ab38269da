import tomllib

import numpy as np
import pytest

from lexreader.core.document import Block, BlockKind, Document, Span
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.voices.cues import CUES, split_at_cues
from lexreader.model.voices.features import NO_TOKEN, OPENING_TOKENS, TOKENS, unpacked, voice_features
from lexreader.model.voices.quotations import quoted_shares
from lexreader.paths import RESOURCES

LANGUAGES = sorted(path.stem for path in (RESOURCES / "cues").glob("*.toml"))


def lines(*texts, kind=BlockKind.PARAGRAPH):
    ends = np.cumsum([len(text) + 1 for text in texts]).tolist()
    spans = [Span(end - len(text) - 1, end - 1) for text, end in zip(texts, ends, strict=True)]
    return Document("\n".join(texts), tuple(Block(*span, kind) for span in spans)), spans


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_of_the_tagger_has_lists_whose_phrases_are_found(language):
    listed = tomllib.loads((RESOURCES / "voices" / f"{language}.toml").read_text(encoding="utf-8"))
    assert set(listed) == set(CUES)
    for phrases in listed.values():
        assert phrases
        for phrase in phrases:
            assert any(piece.cues for piece in split_at_cues(phrase.replace("*", "a"), language)), phrase


def test_cues_are_whole_words_in_any_inflection():
    pieces = split_at_cues("Podle krajského soudu žalobkyně namítala nenamítané.", "cs")
    found = {piece.text: CUES[piece.cues.bit_length() - 1] for piece in pieces if piece.cues}
    assert found == {"krajského soudu": "appeal_court", "žalobkyně": "party", "namítala": "argues"}
    assert "".join(piece.text for piece in pieces) == "podle krajského soudu žalobkyně namítala nenamítané."


@pytest.mark.parametrize(
    ("caption", "relation"), [("SUPREME COURT", 0), ("COURT OF APPEAL", 1), ("DISTRICT COURT", 2)]
)
def test_a_court_is_ranked_against_the_one_in_the_caption(caption, relation):
    features = voice_features(*lines(caption, "The Court of Appeal held so."), "en", shipped_table())
    assert np.flatnonzero(unpacked(features.marks[1]).any(axis=0)[len(CUES) :]).tolist() == [relation]


def test_a_long_sentence_is_read_by_its_opening_and_its_end():
    long = "alpha " + "and " * 2000 + "omega"
    tokens = voice_features(*lines("No.", long, "\u0307", "Yes."), "xx", shipped_table()).tokens
    ids, _ = shipped_table().tokenise([long])
    assert tokens[1].tolist() == [*ids[:OPENING_TOKENS], *ids[OPENING_TOKENS - TOKENS :]]
    assert (tokens != NO_TOKEN).sum(axis=1).tolist() == [2, TOKENS, 0, 2]


@pytest.mark.parametrize("marks", ['"|"', "“|”", "„|“", "„|”", "« | »", "«|»", "»|«", "”|”", "‘|’", "「|」"])
def test_a_quotation_runs_on_through_sentences_in_any_convention(marks):
    opens, closes = marks.split("|")
    texts = "It's said:", f"{opens}The first.", "The owner's second.", f"The third.{closes}", "It is so."
    assert quoted_shares(*lines(*texts))[:, 0].tolist() == [0, 1, 1, 1, 0]


def test_a_mark_left_open_quotes_nothing_and_a_set_off_block_needs_none():
    assert not quoted_shares(*lines("He said “no.", "It is so.")).any()
    assert quoted_shares(*lines("It is so.", kind=BlockKind.QUOTATION)).all()
