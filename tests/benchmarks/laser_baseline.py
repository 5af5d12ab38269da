"""The first paper's pipeline, for timing only: LASER in floats on onnxruntime, under a BiGRU of 256.

The weights are random, in LASER2's layout, which costs the same as the real ones. The 50,000 pieces are
learnt from courts of many countries, and the sentences are split by our own rules. Both spare the baseline
work: LASER's pieces are shared with languages and subjects that no court here uses, and spaCy is slower.

    seconds = seconds_a_decision(documents, corpus)
"""

import os
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from lexreader.app.models import load_model
from lexreader.app.segmenting import segment
from lexreader.experiments.corpora import lex_rosetta, unlabelled
from lexreader.ingest.plain import read_text
from lexreader.model.encoders.laser import Laser
from lexreader.model.encoders.laser_conversion import write_laser, write_lstm
from lexreader.model.graph import write_graph
from lexreader.model.network import initial_weights
from lexreader.model.runtime import Graph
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


def seconds_a_decision(documents, corpus):
    """Mean CPU seconds from an imported document to its sentences' scores, on one thread, once loaded."""
    laser, tagger = papers_model(corpus)
    return _mean_seconds(lambda document: tagger(inputs=laser.encode(_sentences(document))), documents)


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
    texts = defaultdict(list)
    for decision in lex_rosetta(corpus / "lexrosetta"):
        texts[decision.context].append(decision.text)
    documents = [read_text(sorted(court, key=len)[len(court) // 2]) for court in texts.values()]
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
    print(f"| LASER and a BiGRU of 256 | {seconds_a_decision(documents, corpus):.2f} |")


if __name__ == "__main__":
    main()
