"""A pipeline like the first paper's, for timing only: LASER2 in floats, under a BiGRU of 256.

The weights are random, in LASER2's layout, which costs the same as the real ones. The 50,000 pieces are
learnt from courts of many countries, and the sentences are split by our own rules. Both spare the baseline
work: LASER's pieces are shared with languages and subjects that no court here uses, and spaCy is slower.
Nor is it charged for starting, for reading files or for writing results.
"""

import os
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.experiments.corpora import unlabelled
from lexreader.ingest.prose.plain import read_text
from lexreader.model.encoders.convert.laser import write_laser, write_lstm
from lexreader.model.encoders.laser import Laser
from lexreader.model.onnx_graph import write_graph
from lexreader.model.runtime import Graph
from lexreader.model.training.network import initial_weights
from lexreader.text.language import detect_language
from lexreader.text.sentences import split_sentences
from tests.model.encoders.sources import laser_checkpoint, train_pieces

_PIECES = 50_000
_CHARACTERS_A_DECISION = 1500


@cache
def papers_model(corpus):
    """The encoder and the tagger. Making them takes some seconds."""
    texts = (decision.text for decision in unlabelled(corpus / "unlabelled"))
    middles = [text[len(text) // 2 :][:_CHARACTERS_A_DECISION].lower() for text in texts]
    pieces = train_pieces([line for middle in middles for line in middle.splitlines()], _PIECES)
    checkpoint = laser_checkpoint(pieces)
    graph = write_lstm(checkpoint["model"], checkpoint["params"]["num_layers"])
    with tempfile.TemporaryDirectory() as folder:
        write_laser(pieces, checkpoint["dictionary"], graph, Path(folder))
        laser = Laser(Path(folder))
    return laser, Graph(write_graph(initial_weights(1024, 0, 256, np.random.default_rng(0))))


def seconds_for(paths, corpus):
    """CPU seconds for some of Lex Rosetta's files. All would take too long, so they are priced by length."""
    return sum(seconds_a_character(path.parent, corpus) * len(_imported(path).text) for path in paths)


@cache
def seconds_a_character(context, corpus):
    """By context, since languages differ in their pieces to a character. On one thread, once loaded."""
    laser, tagger = papers_model(corpus)
    document = _of_median_length(context)
    seconds = _mean_seconds(lambda document: tagger(inputs=laser.encode(_sentences(document))), [document])
    return seconds / len(document.text)


def _of_median_length(context):
    documents = sorted(map(_imported, sorted(context.iterdir())), key=lambda document: len(document.text))
    return documents[len(documents) // 2]


@cache
def _imported(path):
    return read_text(path.read_text(encoding="utf-8"))


def _sentences(document):
    spans = split_sentences(document, detect_language(document.text))
    return [document.text[start:end] for start, end in spans]


def _mean_seconds(label, documents):
    label(read_text("The appeal is dismissed."))
    began = time.process_time()
    for document in documents:
        label(document)
    return (time.process_time() - began) / len(documents)


def main():
    corpus = Path(os.environ["LEXREADER_CORPUS"])
    contexts = sorted(corpus.glob("lexrosetta/data/*/texts"))
    documents = [_of_median_length(context) for context in contexts]
    sentences = [sentence for document in documents for sentence in _sentences(document)]
    tokens = sum(len(papers_model(corpus)[0].tokenise(sentence)) for sentence in sentences)
    words = len(" ".join(sentences).split())
    print(
        f"The decision of median length in each of {len(documents)} contexts: "
        f"{tokens // len(documents)} tokens a decision, {tokens / words:.2f} a word\n"
    )
    model = load_model()
    print("| pipeline | CPU seconds a decision |\n|---|---|")
    print(f"| LexReader | {_mean_seconds(lambda document: segment(document, model), documents):.4f} |")
    costs = [seconds_a_character(c, corpus) * len(_of_median_length(c).text) for c in contexts]
    print(f"| LASER and a BiGRU of 256 | {sum(costs) / len(costs):.2f} |")


if __name__ == "__main__":
    main()
