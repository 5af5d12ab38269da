"""The first paper's two pictures of its corpus, as PNG."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lexreader.core.palette import LABEL_COLOURS
from lexreader.experiments.papers.rosetta import THREE_LABELS, Decision
from lexreader.experiments.papers.table import short_name
from lexreader.model.arrays import Floats

_HEIGHTS = 400


def principal_components(decisions: Sequence[Decision], mean_vectors: Floats) -> bytes:
    left, strengths, _ = np.linalg.svd(mean_vectors - mean_vectors.mean(axis=0), full_matrices=False)
    points, explained = left[:, :2] * strengths[:2], strengths**2 / (strengths**2).sum()
    contexts = np.array([decision.context for decision in decisions])
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    for context, marker in zip(np.unique(contexts).tolist(), cycle("os^Dv<>P")):
        own = points[contexts == context]
        axes.scatter(
            own[:, 0], own[:, 1], s=16, marker=marker, alpha=0.7, linewidths=0, label=_plain(context)
        )
    axes.set_xlabel(f"first component ({explained[0]:.0%} of the variance)")
    axes.set_ylabel(f"second component ({explained[1]:.0%})")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False, markerscale=1.6)
    return _png(figure)


def label_positions(decisions: Sequence[Decision]) -> bytes:
    contexts = sorted({decision.context for decision in decisions})
    colours = [LABEL_COLOURS[label] for label in THREE_LABELS]
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    panels = figure.subplots(1, len(contexts), sharey=True, squeeze=False)[0]
    for axes, context in zip(panels, contexts, strict=True):
        own = [decision.labels for decision in decisions if decision.context == context]
        # From the very first sentence to the very last, where a ruling of one sentence often is.
        columns = [labels[np.linspace(0, len(labels) - 1e-6, _HEIGHTS).astype(int)] for labels in own]
        extent = 0, len(columns), 1, 0
        axes.imshow(
            np.transpose(columns),
            cmap=ListedColormap(colours),
            vmin=0,
            vmax=len(colours) - 1,
            aspect="auto",
            interpolation="nearest",
            extent=extent,
        )
        axes.set(title=_plain(context), xticks=[], frame_on=False)
    panels[0].set_yticks([0, 0.5, 1], ["start", "middle", "end"])
    keys = [Patch(color=LABEL_COLOURS[label], label=label.display_name) for label in THREE_LABELS]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    return _png(figure)


def _plain(context: str) -> str:
    """Matplotlib reads text between dollar signs as a formula."""
    return short_name(context).replace("$", r"\$")


def _png(figure: Figure) -> bytes:
    drawn = BytesIO()
    figure.savefig(drawn, format="png", dpi=130, metadata={"Software": None})
    return drawn.getvalue()
