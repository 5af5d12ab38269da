"""How well the library's search ranks: python -m benchmarks.search FOLDER [--development]

The library that it fills is kept in FOLDER and used again. Two thirds of the publishers' queries, and the
Czech and Latvian paragraphs, are for development. The others are held out, and give the published figures.
"""

import gzip
import json
import math
import os
import re
import statistics
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from zlib import crc32

from threadpoolctl import threadpool_limits

from lexreader.app.library import importing, indexing, search
from lexreader.app.library.library import Library
from lexreader.app.library.search import Search
from lexreader.app.models.store import load_model
from lexreader.cli.terminal import table
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.prose.plain import read_text
from lexreader.store import decisions

SETS = "world-metadata", "eu-cjeu", "us-scotus-slip"
FOR_DEVELOPMENT = "cs", "lv"


def records(*path):
    with gzip.open(Path(os.environ["LEXREADER_CORPUS"], *path), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def add(library, texts):
    """Add texts by their names, and give each one's id in the library."""
    fingerprints = {}
    with indexing.batches(library) as write:
        for name, text in texts.items():
            try:
                document = read_text(text)
            except UnreadableFile:
                continue
            fingerprints[name] = decisions.fingerprint_of(document)
            write(
                importing.prepare_insert(document, None, importing.label(document, load_model())), len(text)
            )
    with_text = decisions.with_text
    return library.transaction(lambda db: {name: with_text(db, one) for name, one in fingerprints.items()})


class PlainBM25:
    """The baseline: any of the words, in lower case, with k1 = 1.2 and b = 0.75."""

    def __init__(self, texts, queries):
        wanted = {word for query in queries for word in self.words(query)}
        self.postings, self.lengths = defaultdict(dict), {}
        for name, text in texts.items():
            counts = Counter(self.words(text))
            self.lengths[name] = counts.total()
            for word in wanted & counts.keys():
                self.postings[word][name] = counts[word]
        self.mean = statistics.mean(self.lengths.values())

    @staticmethod
    def words(text):
        return re.findall(r"\w+", text.lower())

    def rank(self, query):
        scores = Counter()
        for word in set(self.words(query)):
            having = self.postings[word]
            rarity = math.log((len(self.lengths) + 1) / (len(having) + 0.5))
            for name, count in having.items():
                scores[name] += rarity * count / (count + 0.3 + 0.9 * self.lengths[name] / self.mean)
        return [name for name, _ in scores.most_common()]


def reciprocal_rank(ranked, relevant):
    return next((1 / rank for rank, id in enumerate(ranked, 1) if id in relevant), 0)


def known_decisions(folder, development):
    texts = {one["id"]: one["text"] for name in SETS for one in records("cases", f"{name}.jsonl.gz")}
    library, kept = Library(folder), folder / "ids.json"
    if not kept.exists():
        kept.write_text(json.dumps(add(library, texts)), "utf-8")
    search.catch_up(library, Search("", meaning=True))
    ids = json.loads(kept.read_text("utf-8"))
    queries = [
        one
        for one in records("search", "queries.jsonl.gz")
        if not one["query_in_text"] and (crc32(one["relevant"][0].encode()) % 3 < 2) == development
    ]
    baseline, ranks = PlainBM25(texts, [one["query"] for one in queries]), defaultdict(list)
    for one in queries:
        relevant = {ids.get(name) for name in one["relevant"]}
        found = (search.look_up(library, Search(one["query"], meaning=way)).ids for way in (False, True))
        row = [reciprocal_rank(baseline.rank(one["query"]), one["relevant"])]
        row += map(partial(reciprocal_rank, relevant=relevant), found)
        for group in (one["file"], "all"):
            ranks[group].append(row)
    print(f"Mean reciprocal rank among {len(ids):,} decisions.\n")
    rows = [
        (group, len(ranked), *(f"{statistics.mean(column):.3f}" for column in zip(*ranked, strict=True)))
        for group, ranked in sorted(ranks.items())
    ]
    print(table(("set", "queries", "plain BM25", "by words", "by meaning"), rows), end="\n\n", flush=True)
    return library


def parallel_paragraphs(development, mixed):
    """One language's paragraphs are a decision in a library, and each of the other's is a question."""
    rows = []
    for judgment in records("search", "cjeu-parallel.jsonl.gz"):
        if ((language := judgment["language"]) in FOR_DEVELOPMENT) == development:
            shares = (ranked_first(judgment["pairs"], *way) for way in (("en", language), (language, "en")))
            figures = *shares, among_all(mixed, judgment["pairs"], language)
            rows.append((language, len(judgment["pairs"]), *(f"{figure:.2f}" for figure in figures)))
    print("The parallel paragraph is ranked first.\n")
    print(table(("language", "paragraphs", "asked in English", "found in English", "among all"), rows))


def among_all(library, pairs, language):
    """The translation's mean reciprocal rank in the whole library, for every second English paragraph."""
    (id,) = add(library, {"": "\n\n".join(" ".join(pair[language].split()) for pair in pairs)}).values()
    found = [search.look_up(library, Search(pair["en"], meaning=True)).ids for pair in pairs[::2]]
    library.forget(id)
    return statistics.mean(reciprocal_rank(ids, {id}) for ids in found)


def ranked_first(pairs, asked, printed):
    library, paragraphs = Library(private=True), [" ".join(pair[printed].split()) for pair in pairs]
    (id,) = add(library, {"": "\n\n".join(paragraphs)}).values()
    text, right = library.load(id).document.text, 0
    for pair, paragraph in zip(pairs, paragraphs, strict=True):
        for start, end in search.look_up(library, Search(pair[asked], meaning=True)).by_meaning.get(id, [])[
            :1
        ]:
            middle = (start + end) // 2
            line = text[text.rfind("\n", 0, middle) + 1 :].split("\n")[0]
            right += line.split() == read_text(paragraph).text.split()
    return right / len(pairs)


if __name__ == "__main__":
    with threadpool_limits(1):
        development = "--development" in sys.argv
        parallel_paragraphs(development, known_decisions(Path(sys.argv[1]), development))
