"""Takes mutated files all the way to an export, in a process whose memory and time are capped.

python -m tests.stress.trials COUNT [FIRST]

A trial's number is its seed. Each prints a line of JSON; a process that dies has printed its number.
"""

import faulthandler
import json
import os
import random
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from functools import cache
from pathlib import Path

import numpy as np
from lxml import etree

from lexreader.app import annotate
from lexreader.app.brief import brief_of
from lexreader.app.brief_files import WRITERS, render_briefs
from lexreader.app.cite import quote
from lexreader.app.export import content_of, render
from lexreader.app.headless import segment_as_saved
from lexreader.app.library import indexing, search
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import Saved
from lexreader.app.models.info import History
from lexreader.app.models.store import ModelStore
from lexreader.app.segment import segment
from lexreader.app.sharing.receiving import receive
from lexreader.app.training import corrections_io, share
from lexreader.app.training.evaluate import evaluate
from lexreader.app.training.examples import prepare
from lexreader.app.training.jsonl import labelled_line, read_labelled
from lexreader.app.voices import prepare_voices
from lexreader.core.document import Span
from lexreader.core.errors import LexReaderError
from lexreader.core.voice import VOICES
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.ingest.formats import read_file
from lexreader.ingest.prose.plain import read_text
from lexreader.model.courts import Courts, style_of
from lexreader.model.features import extract_features
from lexreader.model.inputs import tagger_input
from lexreader.model.model import Specialist, VoiceSpecialist
from lexreader.model.onnx_graph import write_graph
from lexreader.model.storage import shipped_model
from lexreader.model.training.network import initial_weights
from lexreader.text.citing.styles import style_names
from tests.app.training import courts
from tests.compatibility.make_fixture import KEPT
from tests.stress.mutating import members_of, mutated, mutated_lines, mutated_share, mutated_tensors
from tests.stress.originals import DECISIONS

KINDS = (*DECISIONS, "model", "jsonl", "lexshare", "lexshare")
MEMORY = 1_500_000_000
CPU_SECONDS = 10
_HUNG_AFTER = 300  # by the clock, for native code that no signal can interrupt
_HARBOUR = read_text(courts.decision("harbour", 0).text)


class OutOfTime(BaseException):
    """No `except Exception` can pass it off as a damaged file."""


def try_decision(path, chance):
    document = read_file(path)
    check_offsets(document)
    use(document, shipped_model(), chance)


def try_model(path, chance):
    store = ModelStore()
    record = share.import_model(store, path)
    use(_HARBOUR, store.load(record), chance)
    store.delete(record)


def try_jsonl(path, chance):
    model = shipped_model()
    tallies = evaluate([prepare(decision, model.encoder) for decision in read_labelled(path)], model)
    "".join(tallies).encode()  # the contexts are printed
    with Library(private=True) as library:
        corrections_io.import_corrections(library, path)
        for decision in library.corrected():
            export(segment(decision.document, model, decision.corrections), decision, chance)


def try_share(path, chance):
    with Library(private=True) as library:
        for decision in map(library.load, receive(library, path, own=chance.random() < 0.5).ids):
            saved = Saved(decision.annotations, edited=decision.edited)
            shown = segment_as_saved(decision.document, shipped_model(), saved, brief=True)
            brief_and_cite(shown, decision, chance)
            export(shown, decision, chance)
        indexing.update_index(library)


def brief_and_cite(shown, decision, chance):
    style = chance.choice([None, *style_names()])
    quote(shown, Span(*chance.choice(shown.sentences)[:2]), style)
    form = chance.choice(list(WRITERS))
    brief = brief_of(shown, decision.annotations, style=style)
    assert render_briefs([brief], chance.choice(list(WRITERS[form])), None, notes=True, form=form)


def use(document, model, chance):
    shown = segment_as_saved(document, model, Saved(), brief=True)
    assert "".join("".join(shown.text[s.start : s.end] for s in shown.sentences).split()) == "".join(
        document.text.split()
    )
    assert all(0 <= one.confidence <= 1 and 0 <= one.voice_confidence <= 1 for one in shown.sentences)
    edges = [0, *(edge for one in shown.opinions for edge in (one.start, one.end)), len(shown.text)]
    assert edges == sorted(edges)
    with Library(private=True) as library:
        decision = indexing.keep_labels(library, library.open(document), shown, model.name)
        indexing.index_a_few(library)
        indexing.update_supplements(library)
        indexing.update_vectors(library)
        search.look_up(library, search.Search(document.text[:200], meaning=chance.random() < 0.5))
        marked = Span(*chance.choice(shown.sentences)[:2])
        decision = annotate.add_highlight(library, decision, marked, "Rule", "A note")
        assert library.load(decision.id).document.text == document.text
    brief_and_cite(shown, decision, chance)
    export(shown, decision, chance)


def export(shown, decision, chance):
    format = chance.choice(list(EXPORT_FORMATS))
    content = content_of(shown, highlights=decision.highlights, citations=format == "json")
    written = render(content, format, isolation=lambda task, path, options: task(path, options))
    if format == "docx":
        for part in members_of(written).values():
            etree.fromstring(part)
    elif format == "akn":
        etree.fromstring(written)
    elif format in ("json", "jsonl"):
        assert json.loads(written)["text"] == shown.text
    else:
        assert written.startswith(b"%PDF") if format == "pdf" else written.decode()


def check_offsets(document):
    text = document.text
    assert "\n".join(text[block.start : block.end] for block in document.blocks) == text
    for spans in (document.blocks, document.emphases, document.note_references, document.boxes):
        edges = [0, *(edge for span in spans for edge in span[:2]), len(text)]
        assert edges == sorted(edges)
    assert np.isfinite([box[3:] for box in document.boxes]).all()


@cache
def model_file(folder):
    """Its tagger is tiny, so that the damage does not all fall on weights."""
    base, store = shipped_model(), ModelStore(private=True)
    width = tagger_input(extract_features(["Dismissed."], np.ones(1, bool), "en", base.encoder)).shape[1]
    graph = write_graph(initial_weights(width, 2, 2, np.random.default_rng(0)))
    specialist = Specialist(graph, Courts.of([style_of(_HARBOUR)[None]]), frozenset(["0" * 16]))
    weights = np.zeros((prepare_voices(_HARBOUR, "en").vectors.shape[1] + 1, len(VOICES)), np.float32)
    voices = VoiceSpecialist(weights, specialist.courts, specialist.learned_from)
    model = base.with_specialists("Harbour", (specialist,)).with_voice_specialists("Harbour", (voices,))
    record = store.save(model, History("Harbour", 1))
    share.export_model(store, record, folder / "sound")
    return (folder / "sound").read_bytes()


def trial(number, folder):
    kind, chance, path = KINDS[number % len(KINDS)], random.Random(number), folder / "mutated"
    if kind == "model":
        attempt, content = try_model, mutated_tensors(model_file(folder), chance)
    elif kind == "lexshare":
        sound = chance.choice(sorted(KEPT.rglob("*.lexshare")))
        attempt, content = try_share, mutated_share(sound.read_bytes(), chance)
    elif kind == "jsonl":
        lines = b"".join(labelled_line(courts.decision(court, 0)) for court in ("harbour", "orchard"))
        attempt, content = try_jsonl, mutated_lines(lines, chance)
    else:
        attempt, content = try_decision, mutated(chance.choice(DECISIONS[kind]), chance)
    path.write_bytes(content)
    return {"kind": kind, **outcome_of(lambda: attempt(path, chance))}


def outcome_of(attempt):
    signal.signal(signal.SIGPROF, _run_out_of_time)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        attempt()
    except LexReaderError as error:
        cause = error.__cause__
        if isinstance(cause, MemoryError | Warning) or not str(error).endswith("."):
            return {"outcome": "fault", "detail": traceback.format_exc()}
        return {"outcome": "refused", "detail": str(error), "cause": cause and _origin_of(cause)}
    except (Exception, OutOfTime):
        return {"outcome": "fault", "detail": traceback.format_exc()}
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return {"outcome": "result"}


def _run_out_of_time(*_):
    raise OutOfTime


def _origin_of(error):
    """What a refusal hides. On a sound file it would be a bug."""
    ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "lexreader" in frame.filename]
    return " ".join([type(error).__name__, *(f"{Path(f.filename).name}:{f.lineno}" for f in ours[-1:])])


def main(count, first=0):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    warnings.simplefilter("error", RuntimeWarning)  # NumPy's word for a result that is not a number
    with tempfile.TemporaryDirectory() as folder:
        # Without a path Tesseract is not found. It would take seconds over each page that turns to nonsense.
        os.environ.update(LEXREADER_HOME=folder, PATH="", QT_QPA_PLATFORM="offscreen")
        for number in range(first, first + count):
            faulthandler.dump_traceback_later(_HUNG_AFTER, exit=True)
            print(f'{{"number": {number},', end=" ", flush=True)
            print(json.dumps(trial(number, Path(folder)))[1:], flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
