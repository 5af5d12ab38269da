"""What runs in the measured process: PROBE STARTED ARGUMENT..., printing its figures as JSON.

It imports next to nothing of its own, since that would count as part of a launch.
"""

import sys
import time
from pathlib import Path

STEPS = 40
NEW_COLOUR = "relabel: from the key until the sentence is saved and repainted, median"
ALL_COLOURS = "relabel: until all the others are decoded and repainted, median"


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


def launch_to_brief(started, path):
    """As a launch, and on until the brief has its key sentences."""

    def script(window):
        times, context = first_screens(window, started), window.context
        context.actions["brief.show"].trigger()
        wait_for(lambda: context.decision.key_sentences)
        composing = context.decision.brief
        wait_for(lambda: context.decision.brief is not composing)
        return times | {"brief": time.time() - started}

    return in_the_window([path], script)


def launch_to_rest(started, path):
    """As a launch, and on until all the background's work is done."""

    def script(window):
        times = first_screens(window, started)
        wait_for(lambda: settled(window.context) and window.context.decision.key_sentences)
        return times | {"at rest": time.time() - started}

    return in_the_window([path], script)


def first_page(started, path):
    return in_the_window([path], lambda window: first_screens(window, started, "text"))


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
        stalls, firsts, waits = [], [], []
        for step in range(STEPS // 2):
            decision.turn_to(step * len(decision.text) // (STEPS // 2))
            wait_for(lambda: settled(context))
            decision.point_at(sum(view.places.in_view()) // 2)
            wait_for(lambda: controllers.idle)
            before, began = decision.view_model, time.perf_counter()
            relabel = context.actions["label.outcome"].trigger
            stall = longest_stall(relabel, lambda: not decision.unsaved_edits)
            firsts.append((time.perf_counter() - began) * 1000)
            stalls.append(max(stall, wait_for(lambda old=before: decision.view_model is not old)))
            waits.append((time.perf_counter() - began) * 1000)
        results["relabel: longest stall, median"] = median(stalls)
        results[NEW_COLOUR] = median(firsts)
        results[ALL_COLOURS] = median(waits)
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
    began = time.perf_counter()
    stall = longest_stall(
        lambda: view.setPlainText(text), lambda: view.document().lastBlock().layout().lineCount()
    )
    results = {"longest stall while opening": stall, "shown": time.perf_counter() - began} | scrolling(view)
    application.quit()
    return results


def features(started, path, query):
    from benchmarks.gestures import every_feature

    return in_the_window([], lambda window: every_feature(window, path, query))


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


def first_screens(window, started, last="coloured"):
    decision, times = window.context.decision, {}

    def note():
        if decision.problem:
            raise RuntimeError(decision.problem)
        for name, there in (("text", decision.document), ("coloured", decision.view_model)):
            if there and name not in times:
                window.context.tab.text.viewport().repaint()
                times[name] = time.time() - started
        return last in times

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
    views = [
        tab.text for side in context.window.reader.sides if hasattr(tab := side.stack.currentWidget(), "text")
    ]
    return context.controllers.idle and all(view.at_rest for view in views if view.isVisible())


def wait_for(condition):
    return longest_stall(lambda: None, condition)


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
