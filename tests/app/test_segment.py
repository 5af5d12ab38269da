from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.app.models.store import load_model
from lexreader.app.segment import decode, score, segment
from lexreader.core.annotations import Correction
from lexreader.core.document import BlockKind, PageStretch
from lexreader.core.labels import LABELS, PARTS, Label, Part
from lexreader.core.segmentation import Familiarity
from lexreader.ingest.draft import DraftBlock, Run, assemble
from lexreader.ingest.formats import read_file
from lexreader.ingest.prose.plain import read_text
from lexreader.paths import RESOURCES

SAMPLES = sorted((RESOURCES / "samples").glob("*.html"))


@cache
def scored_sample():
    return score(read_file(SAMPLES[0]), load_model("default"))


def assert_covers(segmentation):
    text, sentences = segmentation.text, segmentation.sentences
    assert all(earlier.end <= later.start for earlier, later in pairwise(sentences))
    pieces = [text[sentence.start : sentence.end] for sentence in sentences]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(
        0 < sentence.confidence <= 1 and sentence.part.label is sentence.label for sentence in sentences
    )


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_shipped_model_finds_each_samples_structure(path):
    segmentation = segment(read_file(path), load_model("default"))
    assert_covers(segmentation)
    labels = [sentence.label for sentence in segmentation.sentences]
    assert labels[0] is Label.OTHER
    assert labels.index(Label.BACKGROUND) < labels.index(Label.ANALYSIS)
    start, end = segmentation.ruling
    assert end - start < len(segmentation.text) / 4
    assert segmentation.familiarity is not Familiarity.NO_DECISION


def test_a_recipe_is_no_decision():
    recipe = (
        "Peel the apples and slice them thinly. Rub the butter into the flour. Bake it until it is golden."
    )
    assert segment(read_text(recipe), load_model("default")).familiarity is Familiarity.NO_DECISION


def test_a_footnote_is_never_the_ruling():
    ruling = [Run("The appeal is dismissed with costs.")]
    drafts = [DraftBlock([Run("We have heard the parties.")]), DraftBlock(ruling, BlockKind.FOOTNOTE)]
    assert segment(assemble(drafts, "docx"), load_model("default")).sentences[-1].part is Part.FOOTNOTES


@given(st.text(min_size=1).filter(lambda text: any(map(str.isalnum, text))))
def test_sentences_cover_any_text(text):
    assert_covers(segment(read_text(text), load_model("default")))


@given(st.data())
def test_the_users_labels_never_change_wherever_they_start_and_end(data):
    scored = scored_sample()
    edges = sorted(data.draw(st.sets(st.integers(0, len(scored.document.text)), min_size=2, max_size=8)))
    corrections = []
    for start, end in list(pairwise(edges))[:: data.draw(st.integers(1, 2))]:
        part = data.draw(st.sampled_from(PARTS))
        exact, starts_here = data.draw(st.booleans()), data.draw(st.booleans())
        corrections.append(Correction(start, end, part.label, part if exact else None, starts_here))
    segmentation = decode(scored, corrections)
    assert_covers(segmentation)
    for sentence in segmentation.sentences:
        over = [c for c in corrections if c.start < sentence.end and sentence.start < c.end]
        assert sentence.by == ("user" if over else "model")
        assert all(sentence.part in correction.parts for correction in over)


class Believes:
    """A tagger that puts the boundary at the tenth of twenty sentences."""

    width = None

    def __call__(self, inputs):
        scores = np.zeros((len(inputs), len(PARTS)), np.float32)
        scores[:10, PARTS.index(Part.HISTORY)] = scores[10:, PARTS.index(Part.ARGUMENTATION)] = 12
        scores[:10, PARTS.index(Part.ARGUMENTATION)] = scores[10:, PARTS.index(Part.HISTORY)] = 8
        return scores


@pytest.mark.parametrize("boundary", [4, 10, 15])
def test_one_mark_moves_a_boundary_either_way(boundary):
    model = replace(load_model("default"))
    vars(model)["_tagger"] = Believes()
    scored = score(read_text("The court sat on that day.\n" * 20), model)
    mark = Correction(*scored.prepared.sentences[boundary], Label.ANALYSIS, starts_here=True)
    steered = [sentence.label for sentence in decode(scored, [mark]).sentences]
    assert steered == [LABELS[0]] * boundary + [Label.ANALYSIS] * (20 - boundary)
    unsteered = [sentence.label for sentence in decode(scored, [mark], steering=False).sentences]
    assert unsteered.count(Label.ANALYSIS) == 10 + (boundary < 10)


def test_a_plain_correction_pulls_its_doubtful_neighbours_along():
    class Wavers:
        width = None

        def __call__(self, inputs):
            scores = np.zeros((len(inputs), len(PARTS)), np.float32)
            scores[:, PARTS.index(Part.HISTORY)], scores[:, PARTS.index(Part.ARGUMENTATION)] = 12, 10.5
            return scores

    model = replace(load_model("default"))
    vars(model)["_tagger"] = Wavers()
    scored = score(read_text("The court sat on that day.\n" * 40), model)
    labels = [
        one.label
        for one in decode(scored, [Correction(*scored.prepared.sentences[20], Label.ANALYSIS)]).sentences
    ]
    assert set(labels[17:24]) == {Label.ANALYSIS} and labels[0] is labels[-1] is Label.BACKGROUND


def test_a_sentence_that_opens_a_page_is_on_that_page():
    document = read_text("The first page ends here.\n\nThe second begins here.")
    pages = PageStretch(0, 1), PageStretch(document.blocks[1].start, 2)
    decision = segment(replace(document, pages=pages), load_model("default"))
    assert [sentence.page for sentence in decision.sentences] == [1, 2]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem[:2])
def test_a_decision_is_read_with_the_cues_of_its_own_language(path):
    prepared = score(read_file(path), load_model("default")).prepared
    assert prepared.language == path.stem[:2] and prepared.body.cues.any()
