"""F1 of sentence starts, and speed, against nupunkt and spaCy's sentencizer.

Needs `pip install nupunkt spacy`. Pass --tuning to score the half that the rules were developed on.
"""

import json
import os
import re
import sys
import time
import zlib
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

from lexreader.core.alignment import Alignment
from lexreader.ingest.prose.plain import read_text
from lexreader.text.language import detect_language
from lexreader.text.sentences import split_sentences

_BARE_NUMBER = re.compile(r"\W*(?:(?:\d{1,4}|[IVXivx]{1,5}|[A-Za-z])\b\W*){0,4}")
_TOUCHING = re.compile(r"(?<=\S\S)\d")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def decisions(corpus, tuning=False):
    for path in sorted((corpus / "sentences").glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            for decision in map(json.loads, lines):
                if (zlib.crc32(decision["id"].encode()) % 2 == 0) == tuning:
                    yield decision


def lexreader_starts(document, language):
    return [start for start, _ in split_sentences(document, detect_language(document.text))]


def nupunkt_starts(text, language):
    import nupunkt

    return [start for start, _ in nupunkt.sent_spans(text)]


@cache
def _sentencizer(language):
    import spacy

    pipeline = spacy.blank(language)
    pipeline.add_pipe("sentencizer")
    return pipeline


def spacy_starts(text, language):
    return [sentence.start_char for sentence in _sentencizer(language)(text).sents]


def comparable(text, starts, join_numbers):
    """Each start moved to its first letter or digit, so that bullets and quotation marks decide nothing."""
    found = (_LETTER_OR_DIGIT.search(text, start) for start in starts)
    starts = sorted({match.start() for match in found if match})
    if join_numbers:
        # A footnote's marker joins the sentence that it touches; any other number, the one after it.
        numbers = (pair for pair in pairwise(starts) if _BARE_NUMBER.fullmatch(text, *pair))
        joins = {start if _TOUCHING.match(text, start) else end for start, end in numbers}
        return set(starts[1:]) - joins
    return set(starts[1:])  # the first start is free


def tally(decision, starts, join_numbers):
    marked = comparable(decision["text"], [start for start, _ in decision["sentences"]], join_numbers)
    found = comparable(decision["text"], starts, join_numbers)
    return Counter(right=len(marked & found), marked=len(marked), found=len(found))


def f1(counts):
    return 2 * counts["right"] / (counts["marked"] + counts["found"])


def _by_block(baseline):
    def starts(document, language):
        text = document.text
        return [
            start + found
            for start, end, *_ in document.blocks
            for found in baseline(text[start:end], language)
        ]

    return starts


def main():
    chosen = list(decisions(Path(os.environ["LEXREADER_CORPUS"]), "--tuning" in sys.argv))
    documents = [read_text(decision["text"]) for decision in chosen]
    languages = sorted({decision["language"] for decision in chosen})
    characters = sum(len(decision["text"]) for decision in chosen)
    print(f"{len(chosen)} decisions, {sum(len(decision['sentences']) for decision in chosen)} sentences\n")
    print(f"| splitter | F1 | {' | '.join(languages)} | F1, numbers joined | M characters a CPU second |")
    print("|---" * (len(languages) + 4) + "|")
    for name, split, imported in [
        ("LexReader", lexreader_starts, True),
        ("nupunkt", nupunkt_starts, False),
        ("nupunkt on LexReader's paragraphs", _by_block(nupunkt_starts), True),
        ("spaCy's sentencizer", spacy_starts, False),
        ("spaCy's sentencizer on LexReader's paragraphs", _by_block(spacy_starts), True),
    ]:
        for language in languages:  # loading is not timed
            split(read_text("One. Two.") if imported else "One. Two.", language)
        counts, seconds = defaultdict(Counter), 0
        for decision, document in zip(chosen, documents, strict=True):
            began = time.process_time()
            starts = split(document if imported else decision["text"], decision["language"])
            seconds += time.process_time() - began
            if imported:
                starts = Alignment(decision["text"], document.text).to_source(starts).tolist()
            for column in ("all", decision["language"], "joined"):
                counts[column] += tally(decision, starts, join_numbers=column == "joined")
        scores = " | ".join(f"{f1(counts[column]):.3f}" for column in ("all", *languages, "joined"))
        print(f"| {name} | {scores} | {characters / seconds / 1e6:.1f} |")


if __name__ == "__main__":
    main()
