"""Saves a user's folder in today's formats, for every later version to open. All of it is fictional.

python -m tests.compatibility.make_fixture

Run it once after a format has changed. The folders that exist are never made again.
"""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexreader.app import annotate
from lexreader.app.brief_editing import add_passage
from lexreader.app.library import collections, indexing, metadata
from lexreader.app.library.importing import prepare_insert
from lexreader.app.library.library import Library
from lexreader.app.models.store import ModelStore
from lexreader.app.segment import segment
from lexreader.app.sharing.file import FORMAT as SHARE_FORMAT
from lexreader.app.sharing.sending import Included, send
from lexreader.app.training.examples import from_library
from lexreader.app.training.share import export_model
from lexreader.app.training.train import TrainOptions, train
from lexreader.core.document import Span
from lexreader.core.labels import Label, Part
from lexreader.core.metadata import Metadata
from lexreader.core.voice import Voice
from lexreader.gui.state.preferences import Preferences
from lexreader.ingest.formats import read_bytes
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf
from lexreader.ingest.prose.plain import read_text
from lexreader.model.onnx_graph import write_graph
from lexreader.model.storage import FORMAT, shipped_model
from lexreader.model.training.finetune import FinetuneOptions
from lexreader.model.training.network import initial_weights
from lexreader.store.schema import MIGRATIONS
from tests.app.training import courts
from tests.app.training.test_voices import pleas
from tests.compatibility import layers
from tests.ingest.revised_judgment import DOCX
from tests.ingest.samples import TEXT
from tests.stress.originals import DECISIONS

KEPT = Path(__file__).parent / "kept"
TODAY = KEPT / f"library-{len(MIGRATIONS)}-model-{FORMAT}"
TODAYS_SHARE = KEPT / f"share-{SHARE_FORMAT}.lexshare"
TODAYS_LAYERS = KEPT / f"layers-{len(MIGRATIONS)}-share-{SHARE_FORMAT}"
_NARROW = 12  # the format is that of any tagger, in a fiftieth of the bytes


def span_of(decision, words):
    start = decision.document.text.index(words)
    return Span(start, start + len(words))


def add_annotations(library):
    decision = library.open(read_bytes(DOCX), "/fictional/ferry.docx")
    shown = segment(decision.document, shipped_model())
    library.save_category("Doubt", "#123456")
    decision = annotate.relabel(library, decision, shown, span_of(decision, "Two points"), Part.SUBMISSIONS)
    decision = annotate.start_part(library, decision, shown, span_of(decision, "4. The").start, Label.OUTCOME)
    decision = annotate.add_highlight(library, decision, span_of(decision, "𠮷田"), "Doubt", "Proč?\n<b>§ 5")
    decision = annotate.add_highlight(library, decision, span_of(decision, "Gazette"), "Rule")
    decision = add_passage(library, decision, span_of(decision, "Costs follow."), "reasoning")
    decision = annotate.add_highlight(library, decision, span_of(decision, "North quay"), "Issue", "Undone")
    library.save_position(library.undo(decision), 70)
    metadata.change_details(
        library, decision.id, Metadata("Ferry", "Fictional Court", "2031-05-20", "A 1/31")
    )
    return decision.id


def leave_a_note_unplaced(library):
    decision = library.open(read_text(TEXT), "/fictional/draft.txt")
    annotate.add_highlight(library, decision, span_of(decision, "in secret"), "Holding", "Since redrafted")
    redrafted = read_text(TEXT.replace(" in secret", ""))
    metadata.change_details(library, library.open(redrafted, decision.source).id, Metadata("Draft"))


def review(library, number):
    labelled = courts.decision("harbour", number)
    decision = library.open(replace(read_text(labelled.text), title=labelled.id))
    shown = segment(decision.document, shipped_model())
    for start, end, (part,) in labelled.spans:
        words = labelled.text[start:end].replace("\n\n", "\n")
        decision = annotate.relabel(library, decision, shown, span_of(decision, words), part)
    plea = pleas("harbour", decision.document.text)
    decision = annotate.set_voice(library, decision, shown, plea, Voice.PARTY)
    shown = segment(decision.document, shipped_model(), decision.corrections)
    return annotate.mark_reviewed(library, decision, shown).id


def train_and_share(library, ids):
    store, shipped = ModelStore(), shipped_model()
    examples = from_library(library, ids, shipped.encoder)
    width = examples[0].finetune_example(None).sequence.example().inputs.shape[1]
    narrow = write_graph(initial_weights(width, _NARROW, _NARROW, np.random.default_rng(0)))
    plan = TrainOptions("Harbour", FinetuneOptions(effort=20), activate=True)
    record = train(store, replace(shipped, graph=narrow), examples, plan).info
    export_model(store, record, TODAY / "harbour.lexmodel")


def keep_layers():
    with Library(TODAYS_LAYERS) as library:
        ids = [layers.add_with_work(library).id]
        send(library, ids, TODAYS_LAYERS / "wren.lexshare", Included(True, True, True, True), "Ana")
    tidy(TODAYS_LAYERS)


def tidy(home):
    shutil.rmtree(home / "library" / "backups")
    (home / "library" / "lock").unlink()


def keep_folder():
    TODAY.mkdir(parents=True)
    os.environ["LEXREADER_HOME"] = str(TODAY)
    with Library() as library:
        ferry, reviewed = add_annotations(library), [review(library, number) for number in range(2)]
        leave_a_note_unplaced(library)
        added = replace(read_pdf(DECISIONS["pdf"][0], ReadOptions()), title="Added")
        library.transaction(prepare_insert(added, "Tolls"))
        collections.add_to_collection(library, "Tolls", [ferry])
        collections.add_to_collection(library, "Empty")
        library.save_setting("preferences", Preferences(theme="dark", zoom=120).to_stored())
        train_and_share(library, reviewed)
        if not TODAYS_SHARE.exists():
            send(
                library, [ferry, reviewed[0]], TODAYS_SHARE, Included(True, True, True, True), "Ana", "Tolls"
            )
        indexing.update_index(library)
    tidy(TODAY)


if __name__ == "__main__":
    for folder, keep in ((TODAYS_LAYERS, keep_layers), (TODAY, keep_folder)):
        if not folder.exists():
            keep()
