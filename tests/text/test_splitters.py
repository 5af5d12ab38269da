"""The decisions here are fictional."""

import os
import subprocess
import sys
from importlib import import_module
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.document import Block, Document
from lexreader.core.errors import ModelError
from lexreader.text import paper_splitters
from lexreader.text.clauses import LONGEST
from lexreader.text.sentences import split_sentences
from lexreader.text.splitters import load_splitter

needs_extra = pytest.mark.skipif(
    not os.environ.get("LEXREADER_SPLITTERS"), reason="build/splitter_reference.sh runs this"
)
PIECES = [*"ab. \xa0\u2003\u2028\t!;(𠮷😀\u0301\u200b\x00", "The court agreed. ", "  ", "Costs follow"]
PARAGRAPHS = st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=4)


def document_of(paragraphs):
    blocks, start = [], 0
    for paragraph in paragraphs:
        blocks.append(Block(start, start + len(paragraph)))
        start += len(paragraph) + 1
    return Document("\n".join(paragraphs), tuple(blocks))


def checked(split, paragraphs, language="en"):
    """The sentences, once they have been seen to keep every splitter's promises."""
    document = document_of(paragraphs)
    spans = split(document, language)
    sentences = [document.text[start:end] for start, end in spans]
    assert all(before.end <= after.start for before, after in pairwise(spans))
    assert all(sentence and sentence == sentence.strip() and "\n" not in sentence for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(document.text.split())
    return sentences


def test_the_default_is_our_own_and_imports_neither_library():
    assert load_splitter() is load_splitter("built-in") is split_sentences
    program = "import sys, lexreader.text.splitters as s; s.load_splitter(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"spacy", "spacy_udpipe", "ufal"} & set(modules)


@pytest.mark.parametrize("name", ["punkt", "built-in:en"])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(ModelError, match=r"choose from built-in, spacy\["):
        load_splitter(name)


@pytest.mark.parametrize(("name", "package"), [("spacy", "spacy"), ("udpipe:cs", "spacy_udpipe")])
def test_without_the_extra_it_says_what_to_install(monkeypatch, name, package):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ModelError, match=r"pip install .*\[splitters\]"):
        load_splitter(name)


@given(PARAGRAPHS, st.lists(st.integers(0, 200)))
def test_whatever_starts_a_library_gives_the_promises_hold(paragraphs, starts):
    def split(document, language):
        return paper_splitters.split_with(lambda _: lambda texts: [starts] * len(texts), document, language)

    checked(split, paragraphs)


@pytest.fixture(scope="module")
def udpipe_file(tmp_path_factory):
    udpipe = import_module("ufal.udpipe")
    rows = []
    subjects, verbs = ("The court", "A tenant", "Counsel", "The clerk"), ("agreed", "said no", "paid costs")
    for subject, verb, when in product(subjects, verbs, ("", " today", " in time", " too late")):
        words = f"{subject} {verb}{when} .".split()
        for number, word in enumerate(words, 1):
            spacing = "SpaceAfter=No" if number == len(words) - 1 else "_"
            rows.append("\t".join([str(number), word, *"_" * 7, spacing]))
        rows.append("")
    reader, treebank = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText("\n".join(rows * 3) + "\n")
    while reader.nextSentence(sentence := udpipe.Sentence()):
        treebank.push_back(sentence)
    options = "epochs=2;dimension=16;batch_size=10;segment_size=30;learning_rate=0.02"
    model = udpipe.Trainer.train("morphodita_parsito", treebank, udpipe.Sentences(), options, "none", "none")
    path = tmp_path_factory.mktemp("udpipe") / "tiny.udpipe"
    path.write_bytes(model)
    return path


@pytest.fixture(scope="module", params=["spacy", "spacy:en_core_web_sm", "spacy:sentencizer", "udpipe:{}"])
def split(request, udpipe_file):
    return load_splitter(request.param.format(udpipe_file))


@needs_extra
def test_offsets_survive_odd_white_space_and_wide_characters(split):
    paragraphs = [
        "The\xa0court   agreed 𠮷 today.  \u2003The clerk said\tno. A tenant paid",
        "costs in time.",
    ]
    assert checked(split, paragraphs) == [
        "The\xa0court   agreed 𠮷 today.",
        "The clerk said\tno.",
        "A tenant paid",
        "costs in time.",
    ]


@needs_extra
@given(PARAGRAPHS)
def test_the_promises_hold_on_any_text(split, paragraphs):
    checked(split, paragraphs)


@needs_extra
def test_a_long_paragraph_goes_in_passages_and_a_long_sentence_is_cut(split, monkeypatch):
    monkeypatch.setattr(paper_splitters, "_PASSAGE", 1000)
    assert checked(split, ["The court agreed today. " * 150]) == ["The court agreed today."] * 150
    assert max(map(len, checked(split, ["the court and " * 300]))) <= LONGEST


@needs_extra
def test_spacy_decides_and_not_our_rules():
    paragraphs = ["The court agreed. the clerk said no."]
    assert len(checked(split_sentences, paragraphs)) == 1
    assert len(checked(load_splitter("spacy:en_core_web_sm"), paragraphs)) == 2


@needs_extra
def test_a_language_without_a_pipeline_is_named_and_the_sentencizer_takes_it():
    with pytest.raises(ModelError, match="for the language ka"):
        checked(load_splitter("spacy"), ["One. Two."], "ka")
    for language in ("ka", "und", "ja"):
        assert checked(load_splitter("spacy:sentencizer"), ["One. Two."], language) == ["One.", "Two."]


@needs_extra
def test_udpipe_by_language_takes_what_the_user_has_downloaded(udpipe_file, tmp_path, monkeypatch):
    utils = import_module("spacy_udpipe.utils")
    monkeypatch.setattr(utils, "MODELS_DIR", str(tmp_path))
    with pytest.raises(ModelError, match=r"spacy_udpipe\.download\('cs'\)"):
        load_splitter("udpipe:cs")
    assert not list(tmp_path.iterdir())
    (tmp_path / utils.LANGUAGES["cs"]).write_bytes(udpipe_file.read_bytes())
    for name in ("udpipe:cs", "udpipe"):
        assert len(checked(load_splitter(name), ["The court agreed. The clerk said no."], "cs")) == 2


@needs_extra
def test_a_wrong_model_is_named(tmp_path):
    (tmp_path / "notes.udpipe").write_text("no model")
    import_module("spacy").blank("en").to_disk(tmp_path / "blank")
    for name, message in {
        "spacy:de_core_absent": "spacy download de_core_absent",
        f"spacy:{tmp_path}": "not a pipeline",
        f"spacy:{tmp_path / 'blank'}": "does not find sentences",
        f"udpipe:{tmp_path / 'notes.udpipe'}": "not a UDPipe model",
        "udpipe:absent.udpipe": "neither",
    }.items():
        with pytest.raises(ModelError, match=message):
            load_splitter(name)
