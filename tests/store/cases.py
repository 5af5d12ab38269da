"""A fictional decision, and short ways to work on it."""

from lexreader.app import annotate
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.ingest.prose.plain import read_text
from tests.by_hand import segmentation_of

PARAGRAPHS = [
    ("Eastmere County Court, case 4 C 12/31", Part.HEADER),
    ("Oakes keeps bees on the meadow behind the old mill.", Part.HISTORY),
    ("In June a swarm settled in the chimney of her neighbour Larch.", Part.HISTORY),
    ("Larch smoked it out and sold the honey at the Saturday market.", Part.HISTORY),
    ("The law", Part.HEADING),
    ("A swarm belongs to its keeper for as long as she pursues it.", Part.ARGUMENTATION),
    ("Oakes followed hers with a ladder and never lost sight of it.", Part.ARGUMENTATION),
    ("The honey was therefore not Larch's to sell, whatever he believed.", Part.ARGUMENTATION),
    ("The claim is allowed in the sum of ninety crowns.", Part.RULING),
    ("Larch shall bear the costs of the proceedings.", Part.RULING),
]
TEXT = "\n\n".join(paragraph for paragraph, _ in PARAGRAPHS)
OTHER_TEXT = """Eastmere County Court, case 7 D 98/32

Rowan ran the ferry across the estuary until the harbour board withdrew his licence in March.

He was given no hearing, which the board's own rules require, so the withdrawal is quashed."""


def shown(document=None, corrections=()):
    """One sentence a paragraph, labelled as above but for the corrections."""
    document = document or read_text(TEXT)
    sentences = []
    for (start, end, *_), (_, part) in zip(document.blocks, PARAGRAPHS, strict=True):
        fixed = next((c for c in corrections if c.start <= start < c.end), None)
        part = fixed.parts[0] if fixed and part not in fixed.parts else part
        sentences.append(Sentence(start, end, part.label, part, 0.9, "user" if fixed else "model"))
    return segmentation_of(document, sentences)


def span_of(decision, words, after=""):
    text = decision.document.text
    start = text.index(words, text.index(after))
    return Span(start, start + len(words))


def highlight(library, decision, words, note="", after=""):
    return annotate.add_highlight(library, decision, span_of(decision, words, after), "Rule", note)


def quotes(decision, items):
    return [decision.document.text[item.start : item.end] for item in items]


def notes(decision):
    return sorted(highlight.note for highlight in decision.highlights)
