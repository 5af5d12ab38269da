"""What is slow is done once, and what is put off still shows the right thing."""

import threading

import pytest

from lexreader.app import citations, key_sentences, segment
from tests.gui.judgment import judgment
from tests.gui.test_links import CITED, CITING


@pytest.fixture
def calls_of(monkeypatch):
    def count(module, name):
        calls, function = [], getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: (calls.append(given), function(*given))[1])
        return calls

    return count


def test_a_correction_searches_for_no_citations_and_a_hidden_brief_waits(user, calls_of):
    searches, briefs = calls_of(citations, "find_citations"), calls_of(key_sentences, "find_key_sentences")
    user.open(CITING)
    user.click_on("Reason one")
    user.press("B")
    assert len(searches) == len(briefs) == 1
    user.choose("brief.show")
    assert len(briefs) == 2 and briefs[-1][0].sentences == user.decision.view_model.segmentation.sentences


def test_the_cited_decision_learns_of_a_correction_when_it_comes_to_the_front(user):
    cited = user.open(CITED, "ash.txt")
    before = user.open(CITING, "birch.txt") and user.open_file(cited) and user.decision.links.cited_by
    user.choose("go.next-tab")
    user.click_on("Reason one")
    user.choose("part.submissions")
    user.open_file(cited)
    assert before and user.decision.links.cited_by and user.decision.links.cited_by != before


def test_a_corrected_sentence_has_its_colour_before_the_rest_is_decoded(reader, monkeypatch):
    outcome, decode, held = reader.colour_behind("Order that the appeal"), segment.decode, threading.Event()
    reader.click_on("Fact 1 is")
    monkeypatch.setattr(segment, "decode", lambda *given: (held.wait(60), decode(*given))[1])
    reader.context.actions["label.outcome"].trigger()
    reader.wait(lambda: reader.decision.annotations.corrections)
    reader.decision.stop_pointing()
    early = reader.colour_behind("Fact 1 is")
    held.set()
    reader.settle()
    assert early == outcome == reader.colour_behind("Fact 1 is")


def test_a_second_view_is_not_scored_again_and_has_its_brief(reader, calls_of):
    repeated = calls_of(segment, "score"), calls_of(segment, "decode"), calls_of(citations, "find_citations")
    reader.choose("sides.same")
    assert not any(repeated)
    assert all(one.view_model.has_voices and one.key_sentences for one in reader.session.sides)


def test_a_long_text_is_wrapped_for_its_last_width_and_keeps_its_place(user):
    user.open(judgment(facts=1200))
    user.click_on("Fact 1100 is")
    wide, place = user.text.lineWrapColumnOrWidth(), user.decision.in_view.start
    user.window.resize(620, 900)
    user.wait(lambda: user.text.lineWrapColumnOrWidth() < wide)
    user.settle()
    assert user.text.lineWrapColumnOrWidth() == user.text.viewport().width()
    assert abs(user.decision.in_view.start - place) < 100


@pytest.mark.parametrize("action", ["view.zoom-in", "spacing.1.9"])
def test_far_down_a_long_text_the_old_picture_stays_until_the_new_one_is_ready(user, action):
    user.open(judgment(facts=2400))
    user.click_on("Fact 2300 is")
    place = user.decision.in_view.start
    user.context.actions[action].trigger()
    assert not user.text.updatesEnabled()
    user.settle()
    assert user.text.updatesEnabled() and abs(user.text.places.in_view().start - place) < 100


def test_find_makes_the_text_ready_before_a_word_is_typed(reader):
    reader.press("Ctrl+F")
    ready = reader.decision.finder.matcher
    reader.decision.search("appeal", None)
    assert ready and ready is reader.decision.finder.matcher and reader.decision.hits
