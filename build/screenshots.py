"""Makes the manual's pictures from fictional decisions: python build/screenshots.py"""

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


SPLIT_DECISION = """SUPREME COURT OF WESTMARCH (a fictional case, 2031)

Ada Wren (Appellant) v Calder Storage Ltd (Respondent)

Before: Lady Vale, Lord Orrin, Lord Pell

LADY VALE

1. Mrs Wren left her late husband's violins in the respondent's warehouse, where a flood ruined them. \
Her claim was dismissed at trial, and again by the Court of Appeal.

2. Mrs Wren signed a receipt, on the back of which the respondent disclaimed all liability for water. \
The question is whether that clause excuses its own carelessness.

3. Counsel for the respondent submits that the clause is plain, and that a customer who signs is bound. \
He contends that any other rule would make storage uninsurable.

4. I cannot accept that argument. In my judgment a bailee who would be excused for his own negligence \
must say so in terms, and this clause does not.

5. I would allow the appeal and remit the case for damages to be assessed.

LORD ORRIN

6. I agree with Lady Vale, and for the reasons she gives I would allow the appeal.

LORD PELL (dissenting)

7. I regret that I cannot agree. The parties chose their words, and the price reflected them. \
It is not for this court to write a kinder bargain. I would dismiss the appeal.
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"LEXREADER_HOME": home, "QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5"}
        window = show_window(start_controllers([str(sample.path) for sample in SAMPLES[:3]]))
        settle(window)
        window.showNormal()  # it fills the offscreen platform's small screen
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

        session.prefer(theme="light", detailed=False, zoom=90, spacing=1.35)
        context.controllers.documents.close_all()
        (split := Path(home, "Wren v Calder Storage.txt")).write_text(SPLIT_DECISION, "utf-8")
        context.controllers.documents.open_file(split)
        window.resize(1240, 920)
        photograph(window, "SUPREME COURT", "opinions.png")

        window.resize(1240, 600)
        window.library.come_forward()
        settle(window)
        window.grab().save(str(IMAGES / "library.png"))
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
