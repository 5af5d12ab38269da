"""One self-contained HTML page of everything that a run's folder holds."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

import numpy as np

from lexreader import __version__
from lexreader.app.files import atomic_write
from lexreader.experiments.papers.cache import Cache
from lexreader.experiments.papers.corpus_tables import agreement, statistics
from lexreader.experiments.papers.figures import label_positions, principal_components
from lexreader.experiments.papers.first_paper import guess_at_random, kept_results
from lexreader.experiments.papers.result_tables import first_paper_tables, second_paper_tables
from lexreader.experiments.papers.rosetta import Decision
from lexreader.experiments.papers.second_paper import kept_comparisons
from lexreader.experiments.papers.table import PUBLISHED, Table, short_name
from lexreader.model.arrays import Floats
from lexreader.paths import RESOURCES

REPORT_FILE = "report.html"


def write_report(
    clone: Path,
    decisions: Sequence[Decision],
    encoder: str,
    vectors: Callable[[Decision], Floats],
    seed: int,
    cache: Cache,
) -> list[Table]:
    """Gives the tables. The pictures are in the page, and beside it too."""
    first = first_paper_tables(kept_results(decisions, cache), guess_at_random(decisions, seed))
    second = [table for found in kept_comparisons(cache) for table in second_paper_tables(found)]
    corpus = [statistics(decisions), agreement(clone)]
    pictures = {
        "pca": principal_components(decisions, np.array([vectors(d).mean(axis=0) for d in decisions])),
        "positions": label_positions(decisions),
    }
    page = Template((RESOURCES / "templates" / "experiments.html").read_text(encoding="utf-8")).substitute(
        version=__version__,
        corpus=escape(_extent(decisions)),
        encoder=escape(encoder),
        first_paper=_html(first),
        second_paper=_html(second) or "<p>Not run.</p>",
        corpus_tables=_html(corpus),
        **{name: b64encode(picture).decode() for name, picture in pictures.items()},
    )
    files = {f"{name}.png": picture for name, picture in pictures.items()}
    for name, content in (files | {REPORT_FILE: page.encode(errors="replace")}).items():
        with atomic_write(cache.folder / name) as file:
            file.write(content)
    return [*first, *second, *corpus]


def _extent(decisions: Sequence[Decision]) -> str:
    contexts = ", ".join(map(short_name, sorted({decision.context for decision in decisions})))
    canada = "" if any(decision.country == "ca" for decision in decisions) else ", and no Canada"
    folds = len({decision.fold for decision in decisions})
    return f"{len(decisions)} decisions in {folds} of the paper's 10 folds, from {contexts}{canada}."


def _html(tables: Iterable[Table]) -> str:
    return "\n".join(
        f"<h3>{escape(table.title)}</h3>\n"
        + (f'<p class="note">{escape(table.note)}</p>\n' if table.note else "")
        + f'<div class="wide"><table>\n<thead>{_row(table.header, "th")}</thead>\n<tbody>\n'
        + "\n".join(_row(row, "td") for row in table.rows)
        + "\n</tbody></table></div>"
        for table in tables
    )


def _row(cells: Sequence[str], tag: str) -> str:
    opening = '<tr class="published">' if PUBLISHED in cells else "<tr>"
    return opening + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
