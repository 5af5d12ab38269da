"""Someone who does whatever the window offers, and often does not wait for it to finish."""

import random
import re
from collections import Counter, deque

from PySide6.QtCore import QEvent, QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu, QRadioButton

from lexreader.app.library.saved import Storing
from lexreader.gui.commands.links import follow
from lexreader.gui.dialogs.export import ExportDialog
from lexreader.gui.dialogs.opinion import OpinionDialog
from lexreader.gui.dialogs.result import ResultDialog
from lexreader.gui.dialogs.share import ShareDialog
from lexreader.gui.dialogs.writing import WritingDialog
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.sandbox.client import IsolatedReader
from tests.app.training import courts
from tests.compatibility import layers
from tests.gui.judgment import judgment
from tests.gui.test_links import CITED, CITING
from tests.gui.test_speakers import SPLIT
from tests.gui.user import LEFT, User
from tests.store.cases import TEXT
from tests.stress.ledger import Ledger
from tests.stress.originals import DECISIONS

# The beginnings of the names of actions in the menus, and how often each group is chosen.
_MENU_HABITS = {
    ("label.", "part.", "start."): 150,
    ("highlight.as", "highlight.remove", "note."): 70,
    ("voice.",): 40,
    ("opinion.",): 40,
    ("result.",): 12,
    ("edit.undo",): 60,
    ("edit.redo",): 40,
    ("decision.reviewed",): 15,
    ("brief.",): 40,
    ("fold.", "only."): 40,
    ("go.", "find.", "edit.copy", "edit.pinpoint", "edit.citation", "edit.select-all"): 100,
    ("view.", "spacing.", "line_length."): 30,
    ("theme.", "help.shortcuts", "help.model", "help.guide", "highlight.categories", "storage.backup"): 4,
    ("library.details", "library.similar"): 10,
    ("sides.",): 30,
    ("link.", "library.authorities"): 8,
    ("file.close",): 40,
    ("file.export",): 14,
    ("file.share",): 10,
    ("storage.forget",): 5,
    ("storage.private",): 2,
}
_OTHER_HABITS = {
    "open": 45,
    "open_privately": 6,
    "edit_draft": 25,
    "answer_banner": 30,
    "point": 130,
    "follow_link": 15,
    "move_boundary": 10,
    "find": 20,
    "use_brief": 60,
    "use_library": 25,
    "use_training": 8,
    "import_shared": 10,
    "choose_style": 5,
    "resize": 8,
    "restart": 4,
}
_WORDS = ("the", "fee", "appeal", "pennant", '"the toll"', "moor*", "<b>", "zzz", "(", "")
_REDRAFTS = (("allowed", "refused"), ("old mill", "[redacted]"), ("12/31", "12/31"), ("The law", "Reasons"))
_FROM_THE_LIBRARY = ("Export Briefs", "Share", "Export for Zotero")
_BANNER_ANSWERS = ("Undo", "Undo All", "Keep", "Show", "Mark as Checked", "Dismiss")


def write_decisions(folder):
    files = {f"ferry.{name}": DECISIONS[name][0] for name in ("pdf", "docx", "txt")}
    files |= {f"harbour {n}.txt": courts.decision("harbour", n).text.encode() for n in range(2)}
    files |= {"sample.html": SAMPLES[0].path.read_bytes(), "broken.docx": b"PK\x03\x04 cut short"}
    files |= {"split.txt": SPLIT.encode(), "cited.txt": CITED.encode(), "citing.txt": CITING.encode()}
    files |= {"wren.txt": layers.TEXT.encode(), "long.txt": judgment(facts=1000).encode()}
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return {folder / name: content for name, content in files.items()}


class RandomUser:
    """The seed fixes the choices. Which job finishes first is left to the machine."""

    def __init__(self, qtbot, folder, seed):
        self.qtbot, self.folder, self.chance = qtbot, folder, random.Random(seed)
        self.originals = write_decisions(folder / "decisions")
        self.ledger, self.done, self.alarms = Ledger(), Counter(), []
        self.exports = {}  # on their way; true of a course's briefs, which can be cancelled or forgotten
        self.latest = deque(maxlen=40)  # for the report of a failure, which the seed may not bring back
        self.after_leaving, self.may_quit = lambda: None, False
        self.start()

    def start(self):
        self.user = User(self.qtbot, self.folder, IsolatedReader())
        self.user.window.resize(900, 600)
        self.user.session.error_shown.subscribe(self.alarms.append)
        self.user.session.error_shown.subscribe(
            lambda alarm: "no longer in" in alarm and self.give_up_briefs()
        )
        self.user.session.error_shown.subscribe(lambda alarm: "has changed" in alarm and self.exports.clear())
        self.ledger.follow(self.user.controllers)
        self.user.controllers.tabs.restore()

    def leave(self):
        self.user.leave()
        self.user.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.ledger.check_disk()
        self.check_exports()
        self.after_leaving()

    def act(self):
        """False if what was chosen is not on offer."""
        if dialogs := self.dialogs():
            self.latest.append(f"answer {dialogs[-1].windowTitle()}")
            habit, acted = "answer", self.answer(dialogs[-1])
        else:
            habits = _MENU_HABITS | _OTHER_HABITS
            (habit,) = self.chance.choices(list(habits), list(habits.values()))
            self.latest.append(habit if isinstance(habit, str) else "choose")
            acted = getattr(self, habit)() if isinstance(habit, str) else self.choose(habit)
        if acted is False:
            return False
        self.done[habit if isinstance(habit, str) else habit[0].rstrip(".")] += 1
        QApplication.processEvents()
        if self.chance.random() < 0.3:
            self.check()
        return True

    def check(self):
        self.user.settle()
        self.ledger.check_shown(self.user.session)
        self.check_exports()

    def check_exports(self):
        while self.exports:
            assert self.exports.popitem()[0].stat().st_size
            self.done["file written"] += 1

    def give_up_briefs(self):
        self.exports = {path: False for path, of_a_course in self.exports.items() if not of_a_course}

    def dialogs(self):
        return [dialog for dialog in self.user.window.findChildren(QDialog) if dialog.isVisible()]

    def choose(self, beginnings):
        actions = self.user.context.actions
        offered = [name for name, a in actions.items() if name.startswith(beginnings) and a.isEnabled()]
        if not offered:
            return False
        self.latest.append(name := self.chance.choice(offered))
        return actions[name].trigger()

    def choose_style(self):
        menu = self.user.context.menus["citation-style"]
        menu.aboutToShow.emit()
        self.chance.choice(menu.actions()).trigger()

    def resize(self):
        self.user.window.resize(self.chance.randint(700, 1400), self.chance.randint(470, 800))

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            path = self.folder / f"export {self.done['answer']}.{dialog.defaultSuffix()}"
            self.exports[path] = dialog.windowTitle() in _FROM_THE_LIBRARY
            dialog.fileSelected.emit(str(path))
            return dialog.reject()
        if isinstance(dialog, WritingDialog):
            QTest.keyClicks(dialog.words, self.chance.choice(_WORDS))
        elif isinstance(dialog, OpinionDialog):
            QTest.keyClicks(dialog.author, self.chance.choice(_WORDS))
            self.chance.choice(list(dialog.sides.values())).click()
            if self.chance.random() < 0.2:  # any button, such as the one that joins two opinions
                return self.chance.choice(dialog.buttons.buttons()).click()
        elif isinstance(dialog, ResultDialog):
            for choice in (dialog.kind, dialog.matter):
                choice.setCurrentIndex(self.chance.randrange(choice.count()))
        elif isinstance(dialog, ExportDialog):
            dialog.format.setCurrentIndex(self.chance.randrange(dialog.format.count()))
            dialog.notes.click()
            if self.chance.random() < 0.5:
                dialog.extract.choice.setCurrentIndex(self.chance.randrange(dialog.extract.choice.count()))
                dialog.extract.numbers.setText(self.chance.choice(("1", "2-3", "1, 4", "9-1", "(")))
                dialog.colours.setChecked(self.chance.random() < 0.5)
        elif isinstance(dialog, ShareDialog):
            for box in dialog.boxes.values():
                box.setChecked(self.chance.random() < 0.8)
            dialog.name.setText(self.chance.choice(_WORDS))
        elif forms := dialog.findChildren(QRadioButton):
            self.chance.choice(forms).click()
        button = getattr(dialog, "main_button", None)
        return button.click() if button and self.chance.random() < 0.8 else dialog.reject()

    def open(self):
        recent, documents = self.user.session.recent.value, self.user.controllers.documents
        if recent and self.chance.random() < 0.2:
            documents.reopen(self.chance.choice(recent))
        elif self.chance.random() < 0.1:
            documents.open_pasted(courts.decision("orchard", 0).text)
        else:
            documents.open_file(self.chance.choice(list(self.originals)))

    def open_privately(self):
        self.user.controllers.documents.open_file(
            self.chance.choice(list(self.originals)), None, Storing.NEVER
        )

    def import_shared(self):
        """Open a file that was shared earlier in the run. The ledger is told once all has settled."""
        self.check()
        if not (files := sorted(self.folder.glob("*.lexshare"))) or self.user.session.private.value:
            return False
        self.user.controllers.sharing.receive(self.chance.choice(files), own=self.chance.random() < 0.3)
        self.user.settle()
        return self.ledger.follow_import()

    def edit_draft(self):
        """Save another version of a draft, now and then a broken one, and let the window notice it."""
        draft, documents = self.folder / "draft.txt", self.user.controllers.documents
        self.check()  # an export on its way would be refused
        text = TEXT.replace(*self.chance.choice(_REDRAFTS))
        draft.write_bytes(text.encode() if self.chance.random() < 0.85 else b"PK\x03\x04 cut short")
        if self.chance.random() < 0.6:
            documents.open_file(draft)

    def answer_banner(self):
        window = self.user.window
        buttons = [
            *window.toast.findChildren(QAbstractButton),
            *window.file_banner.findChildren(QAbstractButton),
        ]
        offered = [one for one in buttons if one.isVisible() and one.text() in _BANNER_ANSWERS]
        return bool(offered) and self.chance.choice(offered).click()

    def point(self):
        if not (self.user.context.tab_in_front and self.user.text.isVisible()):
            return self.choose(("go.reader",))
        page, bar = self.user.text.viewport(), self.user.text.verticalScrollBar()
        if self.chance.random() < 0.3:
            bar.setValue(self.chance.randint(0, bar.maximum()))
        start, end = (QPoint(*map(self.chance.randrange, page.size().toTuple())) for _ in range(2))
        end = self.chance.choice((start, end))
        QTest.mousePress(page, LEFT, pos=start)
        QTest.mouseMove(page, end)
        return QTest.mouseRelease(page, LEFT, pos=end)

    def follow_link(self):
        if not (self.user.context.tab_in_front and (links := self.user.decision.links.outgoing)):
            return self.user.controllers.documents.open_files(
                self.folder / "decisions" / name for name in ("cited.txt", "citing.txt")
            )
        return follow(self.user.context, self.chance.choice(links), beside=self.chance.random() < 0.4)

    def move_boundary(self):
        if not (self.user.context.tab_in_front and (view_model := self.user.decision.view_model)):
            return False
        old, new = (
            self.chance.choice(view_model.by_label.segments),
            self.chance.choice(view_model.segmentation.sentences),
        )
        return self.user.controllers.edits.move_boundary(self.user.decision, old.start, new.start)

    def find(self):
        if self.choose(("find.open",)) is False:
            return False
        bar = self.user.tab.find_bar
        bar.query.setText(self.chance.choice(_WORDS))
        bar.within.setCurrentIndex(self.chance.randrange(bar.within.count()))
        return bar.close_search() if self.chance.random() < 0.3 else None

    def use_brief(self):
        """Follow any link of the brief's page, press one of its keys, or choose from its menu."""
        if not (self.user.context.tab_in_front and self.user.tab.brief_shown):
            return self.choose(("brief.show",))
        pane = self.user.tab.brief
        links = re.findall(r'href="([a-z]+:\d+)"', pane.page.toHtml())
        if links and self.chance.random() < 0.5:
            pane.page.anchorClicked.emit(QUrl(self.chance.choice(links)))
        elif self.chance.random() < 0.8:
            pane.page.key_pressed.emit(self.chance.choice(("accept", "remove", "another", "next", "mend")))
        else:
            self.chance.choice((pane.export.click, *(one.trigger for one in pane.menu.actions())))()
        for menu in pane.findChildren(QMenu):
            if menu.isVisible():
                self.chance.choice(menu.actions()).trigger()
                menu.close()
        return None

    def use_library(self):
        view = self.user.window.library.come_forward()
        if view.list_model.rows:
            view.rows.setCurrentIndex(view.list_model.index(self.chance.randrange(len(view.list_model.rows))))
        deeds = {
            lambda: view.query.setText(self.chance.choice(_WORDS)): 4,
            view.query.clear: 3,
            view.by_meaning.click: 2,
            view.selection.similar.trigger: 1,
            view.selection.share.trigger: 1,
            view.selection.references.trigger: 1,
            lambda: view.add([str(self.folder / "decisions")]): 1,
            lambda: (view.job_bar.cancel.click(), self.give_up_briefs()): 1,
            view.selection.open.trigger: 4,
            view.selection.briefs.trigger: 1,
            view.selection.forget.trigger: 1,
        }
        self.chance.choices(list(deeds), list(deeds.values()))[0]()

    def use_training(self):
        self.user.window.views.setCurrentWidget(self.user.window.training)
        view = self.user.window.training.view
        if self.chance.random() < 0.6:
            return self.chance.choice((view.models.roll_back, view.models.delete, view.result.use)).click()
        self.user.settle()
        view.setup_panel.effort.setCurrentText("Quick")
        view.setup_panel.train.click()
        QTest.qWait(self.chance.randrange(200))
        self.done["train"] += self.user.controllers.training.job.value is not None
        return self.chance.choice(
            (view.progress_panel.cancel.click, view.progress_panel.cancel.click, self.restart, lambda: None)
        )()

    def restart(self):
        if not self.may_quit:
            return False
        self.done["quit in mid-job"] += not self.user.controllers.idle
        self.leave()
        return self.start()
