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
from lexreader.experiments.measuring import LEFT_OUT, SEEDS
from lexreader.experiments.rebuilding import HELD_OUT_FOLDS
from lexreader.model.courts import read_known_courts, style_of
from lexreader.model.onnx_graph import read_weights, write_graph
from lexreader.model.training.finetune import FinetuneOptions, finetune

SIZES = (0, 1, 2, 3, 5, 10)
DRAWS = 12  # the base models take turns
REHEARSED_EACH = 2


def base_for(context, contexts, measured, seed):
    """Its weights never saw the country. Its known courts keep, of that country, only a sister context."""
    country = corpora.country(context)
    pair = next(pair for pair in LEFT_OUT if country in pair)
    names, courts = read_known_courts()
    kept = [name != context and (name in contexts or corpora.country(name) != country) for name in names]
    return replace(
        load_model(str(measured / f"without-{'-'.join(pair)}-{seed}")), known=courts.take(np.array(kept))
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

    styles = {context: [style_of(one.prepared.document) for one in own] for context, own in tests.items()}
    curves, remembering, claimed = defaultdict(list), defaultdict(list), {}
    for context, pool in pools.items():
        print(context, file=sys.stderr)
        bases = [base_for(context, pools, Path(measured), seed) for seed in SEEDS] * (DRAWS // len(SEEDS))
        base, others = bases[0], [other for other in tests if other != context]
        orders = [[pool[i] for i in np.random.default_rng(n).permutation(len(pool))] for n in range(DRAWS)]
        untaught = [figures(one, tests[context]) for one in bases]
        for picking, tried in (("random", orders), ("ranked", [by_ranking(base, pool)])):
            models = [
                [taught(bases[seed], order[:size], seed=seed) for size in SIZES[1:]]
                for seed, order in enumerate(tried)
            ]
            curves[picking].append(
                [[untaught[n], *(figures(m, tests[context]) for m in row)] for n, row in enumerate(models)]
            )
            for other in others:
                claims = [
                    m.specialist_for(one) is not None for row in models for m in row for one in styles[other]
                ]
                claimed.setdefault((context, other), []).extend(claims)
        before = [figures(base, tests[other])[0] for other in others]
        rehearsed = [one for other in others for one in pools[other][:REHEARSED_EACH]]
        for way, model in ways_to_remember(base, orders[0][:5], rehearsed).items():
            lost = 100 * (np.array(before) - [figures(model, tests[other])[0] for other in others])
            remembering[way].append((figures(model, tests[context])[0], lost.mean(), lost.max()))

    report_five(list(pools), np.array(curves["random"]))
    curves = {picking: np.mean(rows, axis=1) for picking, rows in curves.items()}
    report(list(pools), curves, remembering, claimed)
    if plot:
        draw(curves, plot)


def removed(before, after):
    """The share of errors, from two accuracies."""
    return 1 - (1 - after) / (1 - before)


def report_five(contexts, results):
    """`results` is by context, draw, size and figure."""
    before, after = results[:, :, 0], results[:, :, SIZES.index(5)]
    shares = removed(before[:, :, 0], after[:, :, 0])
    rows = [
        [
            context,
            old[:, 0].mean(),
            new[:, 0].mean(),
            f"{own.mean():.0%} ({own.min():.0%} to {own.max():.0%})",
            old[:, 1].mean(),
            new[:, 1].mean(),
        ]
        for context, old, new, own in zip(
            [*contexts, "mean"],
            *(np.concatenate([each, each.mean(axis=0, keepdims=True)]) for each in (before, after, shares)),
            strict=True,
        )
    ]
    print(
        table(["context", "accuracy", "after five", "errors removed", "Outcome F1", "after five"], rows),
        end="\n\n",
    )


def report(contexts, curves, remembering, claimed):
    rows = [
        [f"{figure}, {picking}", *curve.mean(axis=0)[:, column]]
        for column, figure in enumerate(("accuracy", "Outcome F1"))
        for picking, curve in curves.items()
    ]
    for picking, curve in curves.items():
        shares = removed(curve[:, :1, 0], curve[:, :, 0]).mean(axis=0)
        rows.append([f"errors removed, {picking}", *(f"{share:.0%}" for share in shares)])
    rows += [[context, *curve[:, 0]] for context, curve in zip(contexts, curves["random"], strict=True)]
    print(table(["decisions corrected", *map(str, SIZES)], rows))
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
