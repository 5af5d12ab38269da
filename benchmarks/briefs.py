"""Scores the key sentences of briefs, simulates teaching them, and times them.

python benchmarks/briefs.py CORPUS [--part held-out|development] [--measures NAME...]

CORPUS holds cases/<set>.jsonl.gz and unlabelled/world-courts.jsonl.gz. docs/reference/key-sentences.md
describes the sets and the measures.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import mean

import numpy as np

from lexreader.app.key_sentences import find_key_sentences
from lexreader.core.alignment import Alignment
from lexreader.core.key_sentences import Feedback, KeyRole, KeySentence, KeySentences
from lexreader.core.segmentation import Segmentation
from lexreader.experiments.briefs.dataset import SETS, Record, is_held_out, segment_record, word_pairs
from lexreader.experiments.corpora import records

LABELS = Path(__file__).with_name("issue-labels.jsonl")
PAGE = 3_000  # characters
Decisions = Sequence[tuple[Record, Segmentation]]


def with_issues(corpus: Path, held_out: bool) -> Iterator[Record]:
    labels = [label for label in records(LABELS) if (label["part"] == "held-out") == held_out]
    for name in sorted({label["set"] for label in labels}):
        wanted = {label["id"]: label for label in labels if label["set"] == name}
        for record in records(corpus / f"{name}.jsonl.gz"):
            if label := wanted.pop(record["id"], None):
                yield record | label


def of_set(name: str, corpus: Path, held_out: bool) -> Iterator[Record]:
    """For development, the decisions that follow those trained on, where there are any."""
    found = (
        one for one in records(corpus / "cases" / f"{name}.jsonl.gz") if is_held_out(name, one) == held_out
    )
    if name == "uk-abs" and not held_out:
        return islice(found, SETS[name], SETS[name] + 40)
    return (one for one in found if one.get("key_sentences") or name == "uk-abs")


def marked(record: Record, decision: Segmentation, spans: Sequence[Sequence[int]]) -> np.ndarray:
    """For each character of the decision, whether it is in one of these spans of the record's text."""
    flags, alignment = np.zeros(len(decision.text), bool), Alignment(record["text"], decision.text)
    for span in spans:
        flags[slice(*alignment.from_source(span))] = True
    return flags


def passages(brief: KeySentences) -> list[KeySentence]:
    """All that the brief quotes, in its order."""
    lines = [line.sentence for line in brief.separate_opinions if line.sentence]
    return [one for role in KeyRole for one in brief.chosen[role]] + lines


def issues(decisions: Decisions) -> str:
    counts: Counter[str] = Counter()
    by_language: dict[str, list[bool]] = {}
    for record, decision in decisions:
        brief = find_key_sentences(decision)
        offered = brief.chosen[KeyRole.ISSUE]
        if not record["issues"]:
            counts.update(silent=1, filled=bool(offered))
            continue
        statements = [marked(record, decision, [span]) for span in record["issues"]]
        found = has_any(statements, offered)
        counts.update(
            stated=1, found=found, offered=bool(offered), anywhere=has_any(statements, passages(brief))
        )
        counts.update(next=has_any(statements, offered + brief.further[KeyRole.ISSUE][:2]))
        by_language.setdefault(decision.language, []).append(found)
    shares = {name: f"{counts[name] / counts['stated']:.2f}" for name in ("found", "anywhere", "next")}
    languages = ", ".join(f"{name} {sum(hits)}/{len(hits)}" for name, hits in sorted(by_language.items()))
    return (
        f"{counts['stated']} state an issue. Under Issue {shares['found']}, anywhere {shares['anywhere']},"
        f" with the next two {shares['next']}; right in {counts['found']} of {counts['offered']} offered"
        f" ({languages}). Of {counts['silent']} that state none, {counts['filled']} got one."
    )


def has_any(statements: Sequence[np.ndarray], offered: Sequence[KeySentence]) -> bool:
    """Whether a passage holds at least half of a statement."""
    return any(2 * flags[one.start : one.end].sum() >= flags.sum() for flags in statements for one in offered)


def key_flags(record: Record, decision: Segmentation) -> np.ndarray:
    return marked(record, decision, [(key["start"], key["end"]) for key in record["key_sentences"]])


def headnote_worthy(decisions: Decisions) -> str:
    hit, size, rows = Counter[str](), Counter[str](), []
    for record, decision in decisions:
        flags, brief = key_flags(record, decision), find_key_sentences(decision)
        sections = [one for role in KeyRole for one in brief.chosen[role]]
        for name, chosen in (*brief.chosen.items(), ("the six", sections), ("all", passages(brief))):
            hit[name] += sum(int(flags[one.start : one.end].sum()) for one in chosen)
            size[name] += sum(one.end - one.start for one in chosen)
        length = sum(one.end - one.start for one in passages(brief))
        rows.append((length, flags[:length].mean(), flags.mean(), flags.sum()))
    length, opening, chance, keys = np.mean(rows, axis=0)
    shares = ", ".join(f"{name} {hit[name] / size[name]:.2f}" for name in size if size[name])
    return (
        f"{len(rows)} decisions, {length:.0f} characters a brief. Share marked: {shares}; the opening"
        f" {opening:.2f}, the whole text {chance:.2f}. Recall {hit['all'] / len(rows) / keys:.2f}."
    )


def rouge_2(text: str, reference: str) -> tuple[float, float]:
    """Precision and F1, without stemming."""
    ours, theirs = Counter(word_pairs(text)), Counter(word_pairs(reference))
    shared = (ours & theirs).total()
    return shared / max(ours.total(), 1), 2 * shared / (ours.total() + theirs.total())


def summaries(decisions: Decisions) -> str:
    rows = []
    for record, decision in decisions:
        text = " ".join(decision.text[one.start : one.end] for one in passages(find_key_sentences(decision)))
        opening, summary = decision.text[: len(text)], record["summary"]
        rows.append((*rouge_2(text, summary), *rouge_2(opening, summary), len(text), len(summary)))
    precision, f1, their_precision, their_f1, length, reference = np.mean(rows, axis=0)
    return (
        f"{len(rows)} decisions. ROUGE-2 F1 {f1:.3f} (precision {precision:.3f}); the opening {their_f1:.3f}"
        f" ({their_precision:.3f}). {length:.0f} characters against {reference:.0f}."
    )


def teaching(decisions: Decisions) -> str:
    """A simulated user answers every suggestion in ten decisions; the share accepted is taken on the rest."""
    tastes: dict[str, Callable[[str], bool]] = {
        "short sentences": lambda words: len(words) < 220,
        "no numbers": lambda words: not any(map(str.isdigit, words)),
    }
    lines = []
    for name, likes in tastes.items():
        feedback: list[Feedback] = []
        for _, decision in decisions[:10]:
            feedback += answers(decision, feedback, likes)
        before, after = (
            [one.accepted for _, decision in decisions[10:] for one in answers(decision, given, likes)]
            for given in ((), feedback)
        )
        lines.append(f"{name}: {mean(before):.2f} of {len(before)} -> {mean(after):.2f} of {len(after)}")
    return "; ".join(lines)


def answers(
    decision: Segmentation, feedback: Sequence[Feedback], likes: Callable[[str], bool]
) -> list[Feedback]:
    return [
        Feedback(role, likes(decision.text[one.start : one.end]), one.evidence)
        for role, chosen in find_key_sentences(decision, feedback).chosen.items()
        for one in chosen
        if role is not KeyRole.RULING
    ]


def speed(decisions: Decisions) -> str:
    find_key_sentences(decisions[0][1])
    started = time.process_time()
    for _, decision in decisions:
        find_key_sentences(decision)
    pages = sum(len(decision.text) for _, decision in decisions) / PAGE
    return f"{30_000 * (time.process_time() - started) / pages:.0f} ms of CPU time for 30 pages"


MEASURES: dict[str, tuple[str, Callable[[Decisions], str]]] = {
    "issues": ("issues", issues),
    "headnotes": ("uk-holj", headnote_worthy),
    "summaries": ("uk-abs", summaries),
    "teaching": ("uk-abs", teaching),
    "speed": ("uk-holj", speed),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--part", choices=("held-out", "development"), default="held-out")
    parser.add_argument("--measures", nargs="+", choices=MEASURES, default=list(MEASURES))
    options = parser.parse_args()
    where = options.corpus, options.part == "held-out"
    loaded: dict[str, Decisions] = {}
    for measure in options.measures:
        name, run = MEASURES[measure]
        if name not in loaded:
            found = with_issues(*where) if name == "issues" else of_set(name, *where)
            loaded[name] = [(record, segment_record(record)) for record in found]
        print(f"{measure}: {run(loaded[name])}", flush=True)


if __name__ == "__main__":
    main()
