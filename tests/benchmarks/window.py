"""The window's speed beside a bare PySide6 window: python -m tests.benchmarks.window

Every figure comes from a fresh process with an empty library. Without a display, Qt draws offscreen.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 3
LONG = 500_000
STEPS = 40


def main():
    from lexreader.gui.samples import SAMPLES

    corpus = Path(os.environ["LEXREADER_CORPUS"])
    files = corpus / "files"
    measure("launch", SAMPLES[0].path)  # an installed app has its bytecode compiled
    bare = measure("bare", runs=RUNS)
    print("| launch | first text, s | coloured, s | peak MB, window + parser |\n|---|---|---|---|")
    print(f"| bare PySide6 window | {bare['text']:.2f} | | {bare['memory']:.0f} |")
    for name, path in (
        ("a sample", SAMPLES[0].path),
        ("30-page PDF", files / "us-scotus-1.pdf"),
        ("213-page PDF", files / "us-scotus-2.pdf"),
    ):
        run = measure("launch", path, runs=RUNS)
        memory = f"{run['memory']:.0f} + {run['parser']:.0f}"
        print(f"| {name} | {run['text']:.2f} | {run['coloured']:.2f} | {memory} |")
    second = measure("second", files / "de-bverfg-1.pdf", files / "us-scotus-1.pdf")
    print(f"| 30-page PDF, in a window already open | {second['text']:.2f} | {second['coloured']:.2f} | |")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.txt")
        texts = sorted((corpus / "lexrosetta").glob("**/United_States*/texts/*"))
        path.write_text("\n\n".join(text.read_text("utf-8") for text in texts)[: LONG + LONG // 50], "utf-8")
        ours, plain = measure("long", path), measure("bare_long", path)
    print(f"\n| {ours['characters']:,.0f} characters, ms | LexReader | plain QTextEdit |\n|---|---|---|")
    for name in ours:
        if " " in name:
            print(f"| {name} | {ours[name]:.1f} | {f'{plain[name]:.1f}' if name in plain else ''} |")


def measure(probe, *paths, runs=1):
    results = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"LEXREADER_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
            if sys.platform == "linux" and not (
                os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            ):
                environment["QT_QPA_PLATFORM"] = "offscreen"
            command = [sys.executable, "-m", __spec__.name, probe, str(time.time()), *map(str, paths)]
            done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        if done.returncode:
            sys.exit(done.stderr)
        results.append(json.loads(done.stdout))
    return {name: median(result[name] for result in results) for name in results[0]}


# What follows runs in the measured process.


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
        wait_for(lambda: window.context.flows.idle)
        started = time.time()
        window.context.flows.opening.open_file(path)
        return first_screens(window, started)

    return in_the_window([first], script)


def long(started, path):
    def script(window):
        context, flows = window.context, window.context.flows
        wait_for(lambda: flows.idle)

        def opened():
            return flows.idle and context.tab.text.typesetter.finished

        results = {
            "longest stall while opening": longest_stall(lambda: flows.opening.open_file(path), opened)
        }
        decision, view = context.decision, context.tab.text
        results |= scrolling(view) | {"characters": len(decision.text)}
        stalls, waits = [], []
        for step in range(STEPS // 2):
            decision.turn_to(step * len(decision.text) // (STEPS // 2))
            decision.point_at(sum(view.places.in_view()) // 2)
            wait_for(lambda: flows.idle)
            before, began = decision.reading, time.perf_counter()
            relabel = context.actions["label.outcome"].trigger
            stalls.append(longest_stall(relabel, lambda old=before: decision.reading is not old))
            waits.append((time.perf_counter() - began) * 1000)
        return results | {
            "relabel: longest stall, median": median(stalls),
            "relabel: from the key to saved, decoded and repainted, median": median(waits),
        }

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


def in_the_window(paths, script):
    """Runs the script in the real command's window, in place of its event loop."""
    from lexreader.__main__ import main as lexreader
    from lexreader.gui import application

    results, show_window = {}, application.show_window

    def show_and_measure(flows):
        window = show_window(flows)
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
        for name, there in (("text", decision.document), ("coloured", decision.reading)):
            if there and name not in times:
                window.context.tab.text.viewport().repaint()
                times[name] = time.time() - started
        return "coloured" in times

    wait_for(note)
    return times


def scrolling(view):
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
    if len(sys.argv) == 1:
        main()
    else:
        probe, started, *paths = sys.argv[1:]
        print(json.dumps(globals()[probe](float(started), *paths)))
