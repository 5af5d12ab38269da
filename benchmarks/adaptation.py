"""How fast a court that the model never saw is learned, and what that costs the other courts.

python -m benchmarks.adaptation MEASURED [PLOT.png], where MEASURED is the folder of
`lexreader rebuild --measure`. Decisions are picked from the training folds and tested on the held-out ones.
"""

import os
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexreader.app.models.store import load_model
from lexreader.app.segment import score_prepared
from lexreader.app.training.evaluate import evaluate
from lexreader.app.training.examples import prepare
from lexreader.app.training.suggest import rank, suggestion_for
from lexreader.cli.terminal import table
from lexreader.core.labels import Label
from lexreader.experiments import corpora
from lexreader.experiments.measuring import LEFT_OUT
from lexreader.experiments.rebuilding import HELD_OUT_FOLDS
from lexreader.model.courts import read_known_courts, style_of
from lexreader.model.onnx_graph import read_weights, write_graph
from lexreader.model.training.finetune import FinetuneOptions, finetune

SIZES = (0, 1, 3, 5, 10, 20)
DRAWS = 3
REHEARSED_EACH = 2


def base_for(context, contexts, measured):
    """Its weights never saw the country. Its known courts keep, of that country, only a sister context."""
    country = corpora.country(context)
    pair = next(pair for pair in LEFT_OUT if country in pair)
    names, courts = read_known_courts()
    kept = [name != context and (name in contexts or corpora.country(name) != country) for name in names]
    return replace(
        load_model(str(measured / f"without-{'-'.join(pair)}-0")), known=courts.take(np.array(kept))
    )


def taught(base, decisions, **settings):
    return finetune(
        base,
        [one.finetune_example(base) for one in decisions],
        "taught",
        FinetuneOptions(**settings),
    )


def figures(model, decisions):
    (tally,) = evaluate(decisions, model).values()
    return tally.accuracy, tally.f1(Label.OUTCOME)


def by_ranking(base, pool):
    suggested = [suggestion_for(n, "", score_prepared(one.prepared, base)) for n, one in enumerate(pool)]
    return [pool[suggestion.id] for suggestion in rank(suggested, max(SIZES))]


def ways_to_remember(base, five, others):
    plain = taught(base, five, everywhere=True)
    start, end = read_weights(base.graph), read_weights(plain.graph)
    return {
        "only for decisions like them (LexReader)": taught(base, five),
        "plain fine-tuning": plain,
        "regularised: halfway back to the base": replace(
            plain, graph=write_graph({name: (start[name] + end[name]) / 2 for name in start})
        ),
        "rehearsing the other contexts": taught(base, [*five, *others], everywhere=True),
    }


def main(measured, plot=None):
    clone = Path(os.environ["LEXREADER_CORPUS"], "lexrosetta")
    folds, encoder = corpora.lex_rosetta_folds(clone), load_model("default").encoder
    pools, tests = defaultdict(list), defaultdict(list)
    for decision in corpora.lex_rosetta(clone):
        held_out = folds.get(decision.id) in HELD_OUT_FOLDS
        (tests if held_out else pools)[decision.context].append(prepare(decision, encoder))

    curves, remembering, claimed = defaultdict(list), defaultdict(list), {}
    for context, pool in pools.items():
        print(context, file=sys.stderr)
        base, others = (
            base_for(context, pools, Path(measured)),
            [other for other in tests if other != context],
        )
        orders = [[pool[i] for i in np.random.default_rng(n).permutation(len(pool))] for n in range(DRAWS)]
        for picking, tried in (("random", orders), ("ranked", [by_ranking(base, pool)])):
            models = [[taught(base, order[:size]) if size else base for size in SIZES] for order in tried]
            curves[picking].append(
                np.mean([[figures(m, tests[context]) for m in row] for row in models], axis=0)
            )
            for other in others:
                styles = [style_of(one.prepared.document) for one in tests[other]]
                claims = [
                    m.specialist_for(style) is not None for row in models for m in row[1:] for style in styles
                ]
                claimed.setdefault((context, other), []).extend(claims)
        before = [figures(base, tests[other])[0] for other in others]
        rehearsed = [one for other in others for one in pools[other][:REHEARSED_EACH]]
        for way, model in ways_to_remember(base, orders[0][:5], rehearsed).items():
            lost = 100 * (np.array(before) - [figures(model, tests[other])[0] for other in others])
            remembering[way].append((figures(model, tests[context])[0], lost.mean(), lost.max()))

    curves = {picking: np.array(rows) for picking, rows in curves.items()}
    report(list(pools), curves, remembering, claimed)
    if plot:
        draw(curves, plot)


def report(contexts, curves, remembering, claimed):
    rows = [
        [f"{figure}, {picking}", *curve.mean(axis=0)[:, column]]
        for column, figure in enumerate(("accuracy", "Outcome F1"))
        for picking, curve in curves.items()
    ]
    rows += [[context, *curve[:, 0]] for context, curve in zip(contexts, curves["random"], strict=True)]
    print(table(["decisions corrected", *map(str, SIZES)], rows), end="\n\n")
    for picking, curve in curves.items():
        errors = 1 - curve[:, [0, SIZES.index(5)], 0]
        pooled, each = 1 - errors[:, 1].sum() / errors[:, 0].sum(), np.mean(1 - errors[:, 1] / errors[:, 0])
        print(f"Five {picking} decisions remove {pooled:.0%} of all errors, and {each:.0%} of a context's.")
    rows = [
        [way, float(np.mean(own)), f"{np.mean(mean):.2f}", f"{max(worst):.2f}"]
        for way, results in remembering.items()
        for own, mean, worst in [zip(*results, strict=True)]
    ]
    print("\n" + table(["after five decisions", "accuracy", "points lost elsewhere", "at worst"], rows))
    strays = {
        f"{other} by {context}": f"{sum(c)} of {len(c)}" for (context, other), c in claimed.items() if any(c)
    }
    print(f"\nClaimed for the wrong court, in {sum(map(len, claimed.values()))} trials: {strays or 'none'}")


def draw(curves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for column, (axes, title) in enumerate(
        zip(figure.subplots(1, 2), ("Accuracy", "Outcome F1"), strict=True)
    ):
        axes.plot(SIZES, curves["random"][:, :, column].T, color="#0072B2", alpha=0.18, linewidth=1)
        axes.plot(SIZES, curves["random"].mean(axis=0)[:, column], "o-", color="#0072B2", label="at random")
        axes.plot(
            SIZES, curves["ranked"].mean(axis=0)[:, column], "s--", color="#D55E00", label="by the ranking"
        )
        axes.set(title=title, xticks=SIZES, xlabel="decisions corrected (faint: each context, at random)")
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
