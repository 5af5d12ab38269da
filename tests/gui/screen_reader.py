"""Stands in for a screen reader: screen_reader.py STEPS COMMAND...

Runs under the system's Python, which has pyatspi, inside a D-Bus session of its own. It starts the command,
presses each of the JSON list of steps, and prints what the accessibility bus told of each.
"""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib


def listen(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        GLib.MainContext.default().iteration(False) or time.sleep(0.02)


def showing(parent):
    """Rows of a list beyond the first 40 are left out."""
    parent.clear_cache()
    for child in (parent[index] for index in range(min(parent.childCount, 40))):
        if child and child.getState().contains(pyatspi.STATE_SHOWING):
            yield child
            yield from showing(child)


def described(thing):
    states, interfaces = thing.getState(), pyatspi.listInterfaces(thing)
    text = thing.queryText() if "Text" in interfaces else None
    return {
        "role": thing.getRoleName(),
        "name": thing.name,
        "description": thing.description,
        "focusable": states.contains(pyatspi.STATE_FOCUSABLE),
        "focused": states.contains(pyatspi.STATE_FOCUSED),
        "from_caret": text.getText(max(text.caretOffset, 0), -1)[:80] if text else "",
    }


def look():
    return [described(thing) for app in pyatspi.Registry.getDesktop(0) if app for thing in showing(app)]


def wait_for(words):
    deadline = time.monotonic() + 45
    while not any(words in thing["name"] + thing["description"] for thing in look()):
        if time.monotonic() > deadline:
            raise SystemExit(f"Nothing is named {words!r}: {[thing['name'] for thing in look()]}")
        listen(0.5)


def main(steps, command):
    heard, report = [], {}
    pyatspi.Registry.registerEventListener(lambda event: heard.append(event.any_data), "object:announcement")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as app:
        try:
            for name, keys, awaited in steps:
                heard.clear()
                for words in filter(None, keys.split(";")):
                    subprocess.run(
                        ["xdotool", *words.split()], check=True, timeout=30, stdout=subprocess.DEVNULL
                    )
                listen(0.4)
                wait_for(awaited)
                listen(0.2)
                report[name] = {"things": look(), "heard": list(heard)}
        finally:
            app.terminate()
            print(json.dumps(report), flush=True)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]), sys.argv[2:])
