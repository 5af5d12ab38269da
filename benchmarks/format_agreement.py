"""Whether a decision gets the same labels however it was saved. Needs LibreOffice.

python -m benchmarks.format_agreement [MODEL]
"""

import os
import random
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import numpy as np

import lexreader
from lexreader.cli.terminal import table
from lexreader.core.labels import LABELS
from lexreader.experiments import corpora
from lexreader.ingest.prose.plain import read_text
from tests.ingest.samples import WRITERS

DECISIONS = 40
LEGACY_ENCODINGS = ("cp1252", "cp1250")


def wrapped(paragraphs, between):
    return between.join(textwrap.fill(paragraph, 72) for paragraph in paragraphs).encode()


def legacy(text):
    for encoding in LEGACY_ENCODINGS:
        if text.encode(encoding, "replace").decode(encoding) == text:
            return text.encode(encoding)
    return None


def saved_forms(paragraphs):
    text = "\n\n".join(paragraphs)
    return {
        "clean.txt": text.encode(),
        "UTF-16, CRLF.txt": text.replace("\n", "\r\n").encode("utf-16"),
        "UTF-8 with a BOM, CR.txt": text.replace("\n", "\r").encode("utf-8-sig"),
        "Windows code page.txt": legacy(text),
        "wrapped at 72.txt": wrapped(paragraphs, "\n\n"),
        "wrapped, no blank lines.txt": wrapped(paragraphs, "\n"),
        "web page.html": WRITERS["html"](paragraphs),
    }


def labels_of_letters(path, model):
    """Letters alone, since a reader may drop page numbers and mend hyphens."""
    decision = lexreader.segment(path, model=model)
    labels = np.zeros(len(decision.text), int)
    for sentence in decision.sentences:
        labels[sentence.start : sentence.end] = LABELS.index(sentence.label)
    is_letter = [character.isalpha() for character in decision.text]
    return "".join(filter(str.isalpha, decision.text)), labels[is_letter]


def agreement(clean, other):
    """Letters that the other form lost count against it."""
    (letters, labels), (other_letters, other_labels) = clean, other
    same = position = 0
    for start in range(0, len(letters), 30):
        piece = letters[start : start + 30]
        found = other_letters.find(piece, position, position + 600)
        if found >= 0:
            position = found + len(piece)
            same += (labels[start : start + 30] == other_labels[found:position]).sum()
    return same, len(letters)


def main():
    model = sys.argv[1] if sys.argv[1:] else None
    clone = Path(os.environ["LEXREADER_CORPUS"]) / "lexrosetta"
    folds = corpora.lex_rosetta_folds(clone)
    held_out = [decision for decision in corpora.lex_rosetta(clone) if folds.get(decision.id) == 2]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for number, decision in enumerate(random.Random(0).sample(held_out, DECISIONS)):
            for name, content in saved_forms(read_text(decision.text).text.split("\n")).items():
                if content:
                    (folder / f"{number}-{name}").write_bytes(content)
        office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        for sources, target in (("*.html", "docx:MS Word 2007 XML"), ("*.docx", "pdf")):
            convert = [*office, "--convert-to", target, "--outdir", folder, *folder.glob(sources)]
            subprocess.run(convert, check=True, capture_output=True)
        clean = [labels_of_letters(folder / f"{number}-clean.txt", model) for number in range(DECISIONS)]
        counts = {}
        for path in sorted(folder.glob("*-*.*")):
            number, form = path.name.split("-", 1)
            form = path.suffix[1:].upper() if form.startswith("web page") else form.removesuffix(".txt")
            if form != "clean":
                counts.setdefault(form, []).append(
                    agreement(clean[int(number)], labels_of_letters(path, model))
                )
    rows = [
        (
            form,
            len(pairs),
            f"{sum(p[0] for p in pairs) / sum(p[1] for p in pairs):.2%}",
            f"{min(a / b for a, b in pairs):.1%}",
        )
        for form, pairs in counts.items()
    ]
    print(table(["saved as", "decisions", "agreement with clean text", "worst decision"], rows))


if __name__ == "__main__":
    main()
