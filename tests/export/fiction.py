"""Fictional decisions with labels given, so that no test of a writer depends on the model."""

from lexreader.core.annotations import Highlight
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.ingest.draft import DraftBlock, Run, assemble
from tests.by_hand import segmentation_of

AWKWARD = (
    "BVerfGE 33, 247 <253> & <script>alert(1)</script> *not* [a](b) `c` &amp; $1 and $2 It’s § 5 řízení 𠮷"
)


def labelled(document, parts, language="en"):
    """One sentence for each block."""
    sentences = tuple(
        Sentence(block.start, block.end, part.label, part, 0.9, "user" if part is Part.RULING else "model")
        for block, part in zip(document.blocks, parts, strict=True)
    )
    return segmentation_of(document, sentences, language, "default")


def plain(*lines, part=Part.ARGUMENTATION, language="en"):
    """The lines may hold what import would have removed."""
    document = assemble([DraftBlock([Run("x" * len(line))]) for line in lines], "txt")
    document = type(document)("\n".join(lines), document.blocks)
    return labelled(document, [part] * len(lines), language)


def decision():
    def note(key, text):
        return DraftBlock([Run(f"{key} {text}")], BlockKind.FOOTNOTE, key, note=key)

    rows = [
        (Part.HEADER, DraftBlock([Run("Oakes v Larch")])),
        (Part.HEADING, DraftBlock([Run("The facts")], BlockKind.HEADING, level=2)),
        (Part.HISTORY, DraftBlock([Run("1. The weir gave way."), Run("7", note="7")], number="1")),
        (Part.SUBMISSIONS, DraftBlock([Run("=SUM(A1:A9) is what the miller claims.")])),
        (Part.HEADING, DraftBlock([Run("Reasons")], BlockKind.HEADING, level=2)),
        (
            Part.ARGUMENTATION,
            DraftBlock([Run("As "), Run("Hazel", italic=True), Run(" held."), Run("8", note="8")]),
        ),
        (Part.ARGUMENTATION, DraftBlock([Run(AWKWARD)], BlockKind.QUOTATION)),
        (Part.RULING, DraftBlock([Run("The appeal is dismissed.")])),
        (Part.DISSENT, DraftBlock([Run("I would allow it.")])),
        (Part.FOOTNOTES, note("7", "It was built of oak.")),
        (Part.FOOTNOTES, note("8", "See Hazel v Rowan [1990] 1 WLR 12.")),
    ]
    return labelled(assemble([draft for _, draft in rows], "html"), [part for part, _ in rows])


def highlight(segmentation, words, category="Issue", note=""):
    start = segmentation.text.index(words)
    return Highlight(words, start, start + len(words), category, note)
