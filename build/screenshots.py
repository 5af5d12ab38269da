"""Makes the manual's pictures from the fictional samples: python build/screenshots.py"""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from lexreader.app import annotate
from lexreader.core.document import Span
from lexreader.gui.application import show_window, start_controllers
from lexreader.gui.main_window import MainWindow
from lexreader.gui.samples import SAMPLES

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LEXREADER_HOME": home, "QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}
        window = show_window(start_controllers([str(sample.path) for sample in SAMPLES[:3]]))
        window.resize(1240, 900)
        settle(window)
        context, session = window.context, window.context.session

        session.turn_to(session.decisions[0])
        session.prefer(theme="light", zoom=90, spacing=1.35)
        words = span_of(window, "The more a term takes away, the more plainly it must be pointed out.")
        note = "The test: notice in proportion to the burden."
        context.controllers.edits.apply(
            context.decision, partial(annotate.add_highlight, selection=words, category="Rule", note=note)
        )
        photograph(window, "3. Ms Harlow", "reader-light.png")

        issue = span_of(window, "whether the respondent did what was reasonably sufficient")
        context.controllers.edits.apply(
            context.decision, partial(annotate.add_highlight, selection=issue, category="Issue")
        )
        window.resize(1440, 900)
        for action in ("brief.show", "go.citations"):
            context.actions[action].trigger()
        photograph(window, "3. Ms Harlow", "brief.png")

        window.resize(1240, 900)
        session.turn_to(session.decisions[2])
        session.prefer(theme="dark", detailed=True, zoom=100, spacing=1.6)
        photograph(window, "3. Mme Aubrac", "reader-dark.png")
        window.close()


def span_of(window: MainWindow, words: str) -> Span:
    start = window.context.decision.text.index(words)
    return Span(start, start + len(words))


def photograph(window: MainWindow, first_words: str, name: str) -> None:
    settle(window)
    if not window.context.decision.view_model:
        window.close()
        raise SystemExit(window.context.decision.problem)
    window.context.tab.text.scroll_to(span_of(window, first_words).start, 12)
    settle(window)
    window.grab().save(str(IMAGES / name))


def settle(window: MainWindow) -> None:
    quiet_turns = 0
    while quiet_turns < 10:
        QApplication.processEvents()
        quiet_turns = quiet_turns + 1 if window.context.controllers.idle else 0
        time.sleep(0.01)


if __name__ == "__main__":
    main()
