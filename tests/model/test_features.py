import tomllib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.models.store import load_model
from lexreader.model.arrays import unit_rows
from lexreader.model.cues import CUES, find_cues
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.encoders.wordpiece import WordPieces
from lexreader.model.features import extract_features
from lexreader.model.inputs import basic_input, input_widths, tagger_input
from lexreader.paths import RESOURCES


def described(sentences, language):
    return extract_features(sentences, np.ones(len(sentences), bool), language, load_model("default").encoder)


def test_words_are_cut_into_the_longest_pieces_whatever_their_case():
    vocabulary = ["appeal", "app", "##eal", "##s", ".", "2000", "法", "院"]
    ids, counts = WordPieces("\n".join(vocabulary)).tokenise(["APPEALS.", "☃", "1987 法院"])
    assert [vocabulary[index] for index in ids] == ["appeal", "##s", ".", "2000", "法", "院"]
    assert counts.tolist() == [3, 0, 3]


def test_a_table_keeps_its_vectors_through_quantising_and_saving(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(3, 256))
    TokenTable.quantise(["court", "řízení", "##s"], vectors, np.ones(3)).save(tmp_path)
    encoded = TokenTable.load(tmp_path).encode(["Court", "řízení", "☃"])[:, :256]
    assert ((encoded[:2] * unit_rows(vectors[:2])).sum(axis=1) > 0.98).all()
    assert not encoded[2].any()


def test_a_detector_finds_its_word_however_long_the_sentence(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(2, 256))
    table = TokenTable.quantise(["submits", "the"], vectors, np.ones(2))
    table.with_detectors(np.append(vectors[0, :128] / 128, -0.4)[:, None].astype(np.float32)).save(tmp_path)
    sentences = ["☃", "submits", "the " * 90 + "submits", "the", "☃"]
    encoded, found = TokenTable.load(tmp_path).encode_and_detect(sentences)
    assert found[1, 0] == found[2, 0] > 0.3 and not found[[0, 3, 4]].any()
    np.testing.assert_equal(encoded, table.encode(sentences))


def test_further_detectors_come_after_those_that_a_table_has():
    vectors = np.random.default_rng(0).normal(size=(2, 256))
    table = TokenTable.quantise(["submits", "orders"], vectors, np.ones(2))
    for vector in vectors:
        table = table.with_detectors(np.append(vector[:128] / 128, -0.4)[:, None].astype(np.float32))
    assert (table.encode_and_detect(["submits", "orders"])[1] > 0).tolist() == [[True, False], [False, True]]


def test_the_columns_of_older_formats_come_first():
    features = described(["ANNEX", "1. The appeal is dismissed.", "2. No costs."], "en")
    np.testing.assert_equal(tagger_input(features)[:, :509], basic_input(features))
    assert input_widths(features) == [509, 620, tagger_input(features).shape[1]]
    bare = replace(features, hints=features.hints * 0, detections=features.detections[:, :64])
    np.testing.assert_equal(tagger_input(features)[:, :620], tagger_input(bare)[:, :620])


@pytest.mark.parametrize(
    "word", ["tuomioistuin", "mahakama", "न्यायालय", "ศาล", "법원", "المحكمة", "ፍርድ", "சட்டம்"]
)
def test_the_shipped_table_knows_scripts_and_languages_beyond_the_corpus(word):
    assert load_model("default").encoder.encode([word]).any()


def test_a_letter_spaced_word_is_seen_as_the_word():
    spaced, plain = (described([f"Stížnost se {word}."], "cs") for word in ("z a m í t á", "zamítá"))
    np.testing.assert_allclose(spaced.vectors, plain.vectors)
    assert spaced.cues[0, CUES.index("disposition")] == 1


@pytest.mark.parametrize("path", sorted((RESOURCES / "cues").glob("*.toml")), ids=lambda path: path.stem)
def test_every_listed_cue_is_found(path):
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    assert listed.keys() == set(CUES)
    for index, cue in enumerate(CUES):
        found, _ = find_cues([phrase.rstrip("*") for phrase in listed[cue]], [], path.stem)
        assert found[:, index].all(), cue


def test_cues_match_whole_words():
    found, _ = find_cues(["Tenor", "Der Heldentenor"], [], "de")
    assert found[:, CUES.index("heading_ruling")].tolist() == [1, 0]


@given(st.lists(st.text(min_size=1), min_size=1, max_size=6), st.sampled_from(["en", "zh", "und"]))
def test_any_text_gives_finite_inputs_that_the_tagger_takes(sentences, language):
    features = described(sentences, language)
    assert np.isfinite(tagger_input(features)).all()
    assert len(load_model("default").score(features)) == len(sentences)
