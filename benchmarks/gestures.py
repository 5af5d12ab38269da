"""Every feature of the window, used once in the measured process, half way down a decision."""

import os
import time
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog

from benchmarks.probes import longest_stall, settled, wait_for
from lexreader.core.document import Span
from lexreader.export.formats import EXPORT_FORMATS

STALL = "stall: "  # opens the name of a feature's longest turn of the event loop


class Timer:
    """Seconds from each request until the window is idle again. Dialogs are answered at once."""

    def __init__(self, window):
        self.window, self.context, self.figures = window, window.context, {}

    def time(self, name, request, worked, until=None):
        """A request is a function, or the name of an action."""
        wait_for(lambda: settled(self.context))
        began = time.perf_counter()
        request = self.context.actions[request].trigger if isinstance(request, str) else request
        stall = longest_stall(request, until or (lambda: settled(self.context)))
        self.figures |= {name: time.perf_counter() - began, STALL + name: stall / 1000}
        assert worked() and not self.window.error_banner.isVisible(), name

    def choose(self, action):
        self.context.actions[action].trigger()
        wait_for(lambda: settled(self.context))

    @property
    def dialog(self):
        return [found for found in self.window.findChildren(QDialog) if found.isVisible()][-1]

    def time_saving(self, name, file):
        """Accept the dialog on show, and name this file in the next."""
        self.dialog.accept()
        saving, output = self.dialog, str(Path(os.environ["LEXREADER_HOME"], file))
        saving.hide()
        self.time(name, partial(saving.fileSelected.emit, output), partial(os.path.getsize, output))
        return Path(output)


def every_feature(window, path, query):
    timer = Timer(window)
    open_it(timer, path)
    read(timer, query)
    correct(timer)
    export(timer)
    use_library(timer, query)
    return timer.figures


def open_it(timer, path):
    context, times = timer.context, {}
    began = time.perf_counter()

    def done():
        decision = context.decision
        for name, there in (
            ("open and label", decision.view_model),
            ("open and label, with voices", decision.view_model and decision.view_model.has_voices),
            ("open and label, with brief", decision.key_sentences),
        ):
            if there:
                times.setdefault(name, time.perf_counter() - began)
        return settled(context) and decision.key_sentences

    opening = partial(context.controllers.documents.open_file, path)
    timer.time("open, until links and index are done too", opening, lambda: times, done)
    timer.figures = times | timer.figures


def read(timer, query):
    context, decision, tab = timer.context, timer.context.decision, timer.context.tab
    decision.turn_to(len(decision.text) // 2)
    point(timer)
    timer.time("copy with citation", "edit.pinpoint", QApplication.clipboard().text)
    QApplication.clipboard().clear()
    timer.time("open Find", tab.open_find, tab.find_bar.isVisible)
    timer.time("find in the decision", lambda: decision.search(query, None), lambda: decision.hits)
    timer.time("citations", "go.citations", tab.sidebar.citations.isVisible)
    timer.time("side by side", "sides.same", lambda: context.session.sides)
    context.session.turn_to(decision)
    timer.time("one side again", "sides.two", lambda: not context.session.sides)
    timer.time("brief", "brief.show", lambda: tab.brief.brief)
    timer.choose("brief.show")
    timer.time("only key sentences", "only.key-sentences", lambda: decision.is_skimmed)
    timer.time("everything again", "only.all", lambda: not decision.is_skimmed)


def correct(timer):
    decision = timer.context.decision
    point(timer)
    timer.time("correct a label", "label.outcome", lambda: decision.view_model.corrected)
    timer.time("correct a voice", "voice.party", lambda: decision.annotations.voices)
    timer.choose("result.correct")
    timer.time("correct the result", timer.dialog.main_button.click, lambda: decision.annotations.results)
    timer.choose("opinion.start")
    timer.time("start an opinion", timer.dialog.main_button.click, lambda: decision.annotations.opinions)
    timer.time("one opinion alone", "opinion.alone", lambda: decision.folding.alone is not None)
    timer.choose("only.all")


def point(timer):
    wait_for(lambda: settled(timer.context))
    decision = timer.context.decision
    decision.jump(Span(*decision.view_model.sentence_at(len(decision.text) // 2)[:2]))


def export(timer):
    for name, format in EXPORT_FORMATS.items():
        timer.choose("file.export")
        timer.dialog.format.setCurrentIndex(timer.dialog.format.findData(name))
        timer.time_saving(f"export {name}", f"export{format.extension}")
    timer.choose("file.share")
    timer.dialog.name.setText("Ana")
    shared = timer.time_saving("share", "sent.lexshare")
    timer.time("import", partial(timer.context.controllers.sharing.receive, shared), lambda: True)
    timer.choose("decision.reviewed")


def use_library(timer, query):
    window, training = timer.window, timer.context.controllers.training
    timer.time("links: leading authorities", "library.authorities", lambda: timer.dialog)
    timer.dialog.reject()
    timer.time("open the library", "go.library", lambda: window.library.view.list_model.rows)
    listed = window.library.view.list_model
    for name, meaning in (("search the library", False), ("search by meaning", True)):
        listed.sought = listed.sought._replace(typed=query, meaning=meaning)
        timer.time(name, listed.arrange, lambda: listed.found_by and listed.rows)
    window.views.setCurrentWidget(window.training)
    timer.time("train", window.training.view.setup_panel.train.click, lambda: training.report.value)
