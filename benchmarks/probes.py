"""What runs in the measured process: PROBE STARTED ARGUMENT..., printing its figures as JSON.

It imports next to nothing of its own, since that would count as part of a launch.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path

STEPS = 40


def bare(started):
    from PySide6.QtWidgets import QApplication, QTextEdit

    application, view = QApplication([]), QTextEdit("A bare window.")
    view.resize(1240, 900)
    painted = paint_times(view.viewport())
    view.show()
    wait_for(lambda: painted)
    application.quit()
    return {"text": painted[0] - started} | peak_memory()


def launch(started, path):
    return in_the_window([path], lambda window: first_screens(window, started))


def second(started, first, path):
    def script(window):
        wait_for(lambda: window.context.controllers.idle)
        started = time.time()
        window.context.controllers.documents.open_file(path)
        return first_screens(window, started)

    return in_the_window([first], script)


def long(started, path):
    from statistics import median

    def script(window):
        context, controllers = window.context, window.context.controllers
        wait_for(lambda: controllers.idle)
        opening = longest_stall(lambda: controllers.documents.open_file(path), lambda: settled(context))
        results = {"longest stall while opening": opening}
        decision, view = context.decision, context.tab.text
        results |= scrolling(view) | {"characters": len(decision.text)}
        stalls, waits = [], []
        for step in range(STEPS // 2):
            decision.turn_to(step * len(decision.text) // (STEPS // 2))
            decision.point_at(sum(view.places.in_view()) // 2)
            wait_for(lambda: controllers.idle)
            before, began = decision.view_model, time.perf_counter()
            relabel = context.actions["label.outcome"].trigger
            stalls.append(longest_stall(relabel, lambda old=before: decision.view_model is not old))
            waits.append((time.perf_counter() - began) * 1000)
        results["relabel: longest stall, median"] = median(stalls)
        results["relabel: from the key to saved, decoded and repainted, median"] = median(waits)
        decision.turn_to(len(decision.text) // 2)
        for name, action in (("zoom", "view.zoom-in"), ("fold", "fold.this")):
            wait_for(lambda: settled(context))
            decision.point_at(decision.in_view.start)
            stall = longest_stall(context.actions[action].trigger, lambda: settled(context))
            results[f"{name} half way down: longest stall"] = stall
        return results

    return in_the_window([], script)


def bare_long(started, path):
    from PySide6.QtWidgets import QApplication, QTextEdit

    application, view, text = QApplication([]), QTextEdit(readOnly=True), Path(path).read_text("utf-8")
    view.resize(680, 650)
    view.show()
    stall = longest_stall(
        lambda: view.setPlainText(text), lambda: view.document().lastBlock().layout().lineCount()
    )
    results = {"longest stall while opening": stall} | scrolling(view)
    application.quit()
    return results


def features(started, path, query):
    """Seconds from each request until the window is idle again. Dialogs are answered at once."""
    from PySide6.QtWidgets import QDialog

    from lexreader.export.formats import EXPORT_FORMATS

    def script(window):
        context, controllers, times = window.context, window.context.controllers, {}

        def timed(name, request, worked):
            wait_for(lambda: settled(context))
            began = time.perf_counter()
            longest_stall(request, lambda: controllers.idle)
            times[name] = time.perf_counter() - began
            assert worked() and not window.error_banner.isVisible(), name

        def dialog():
            return [found for found in window.findChildren(QDialog) if found.isVisible()][-1]

        def choose(action):
            return context.actions[action].trigger

        timed(
            "open and label",
            lambda: controllers.documents.open_file(path),
            lambda: context.decision.view_model,
        )
        decision, tab = context.decision, context.tab
        decision.point_at(decision.in_view.end // 2)
        timed("correct", choose("label.outcome"), lambda: decision.view_model.corrected)
        timed("find in the decision", lambda: decision.search(query, None), lambda: decision.hits)
        timed("citations", choose("go.citations"), tab.sidebar.citations.isVisible)
        timed("brief", choose("brief.show"), lambda: tab.brief.brief)
        for name, format in EXPORT_FORMATS.items():
            choose("file.export")()
            dialog().format.setCurrentIndex(dialog().format.findData(name))
            dialog().accept()
            saving, output = dialog(), f"{os.environ['LEXREADER_HOME']}/export{format.extension}"
            saving.hide()
            timed(
                f"export {name}", partial(saving.fileSelected.emit, output), partial(os.path.getsize, output)
            )
        choose("decision.reviewed")()

        view = window.library.come_forward()
        view.list_model.sought = view.list_model.sought._replace(typed=query)
        timed(
            "search the library",
            view.list_model.arrange,
            lambda: view.list_model.found_by and view.list_model.rows,
        )
        window.views.setCurrentWidget(window.training)
        timed(
            "train", window.training.view.setup_panel.train.click, lambda: controllers.training.report.value
        )
        return times

    return in_the_window([], script)


def in_the_window(paths, script):
    """Runs the script in the real command's window, in place of its event loop."""
    from lexreader.__main__ import main as lexreader
    from lexreader.gui import application

    results, show_window = {}, application.show_window

    def show_and_measure(controllers):
        window = show_window(controllers)
        results.update(script(window) | peak_memory())
        window.close()
        raise SystemExit

    application.show_window = show_and_measure
    try:
        lexreader(paths)
    except SystemExit:
        return results


def first_screens(window, started):
    decision, times = window.context.decision, {}

    def note():
        if decision.problem:
            raise RuntimeError(decision.problem)
        for name, there in (("text", decision.document), ("coloured", decision.view_model)):
            if there and name not in times:
                window.context.tab.text.viewport().repaint()
                times[name] = time.time() - started
        return "coloured" in times

    wait_for(note)
    return times


def scrolling(view):
    from statistics import median

    from PySide6.QtWidgets import QApplication

    bar, steps = view.verticalScrollBar(), []
    for step in range(STEPS * 2):  # a jump, then a turn of the wheel
        began = time.perf_counter()
        bar.setValue(bar.value() + 80 if step % 2 else bar.maximum() * step // (STEPS * 2))
        QApplication.processEvents()
        steps.append((time.perf_counter() - began) * 1000)
    return {
        "scroll step, median": median(steps[1::2]),
        "scroll jump, median": median(steps[::2]),
        "scroll, slowest": max(steps),
    }


def longest_stall(begin, finished):
    """The longest turn of the event loop, in milliseconds, with `begin` as the first."""
    from PySide6.QtWidgets import QApplication

    longest, over, turn = 0.0, False, begin
    while True:
        began = time.perf_counter()
        turn()
        longest = max(longest, time.perf_counter() - began)
        if over:
            return longest * 1000
        over, turn = finished(), QApplication.processEvents
        time.sleep(0.0005)


def settled(context):
    return context.controllers.idle and (not context.tab_in_front or context.tab.text.builder.finished)


def wait_for(condition):
    longest_stall(lambda: None, condition)


def paint_times(widget):
    from PySide6.QtCore import QEvent, QObject

    times = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                times.append(time.time())
            return False

    widget.installEventFilter(Watch(widget))
    return times


def peak_memory():
    """In MB, where there is a /proc. getrusage would count the parent's peak against a child."""

    def peak(process):
        return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    if sys.platform != "linux":
        return {"memory": float("nan"), "parser": float("nan")}
    children = [
        pid for task in Path("/proc/self/task").glob("*/children") for pid in task.read_text().split()
    ]
    return {"memory": peak("self"), "parser": sum(map(peak, children))}


if __name__ == "__main__":
    probe, started, *arguments = sys.argv[1:]
    figures = globals()[probe](float(started), *arguments)
    import json

    print(json.dumps(figures))
