"""The window as a screen reader meets it, through the real accessibility bus (AT-SPI)."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.gui.x11 import needs_x11, x11_display

SYSTEM_PYTHON = "/usr/bin/python3"
DECISION = """SUPREME COURT OF WESTMARCH (a fictional case)

LADY VALE

1. Mrs Wren left her violins in the respondent's warehouse, where a flood ruined them.

2. Counsel for the respondent submits that the clause is plain.

3. I cannot accept that argument. I would allow the appeal.

LORD PELL (dissenting)

4. I regret that I cannot agree. I would dismiss the appeal.
"""
FOCUS = "search --sync --onlyvisible --name {} windowfocus --sync sleep 0.3;"
# A name, what xdotool does, and a name on the bus that shows that it has taken effect.
STEPS = [
    ("opened", "", "Lord Pell"),
    ("go to", FOCUS.format("LexReader$") + " key g", "Paragraph or page"),
    ("sentence", FOCUS.format("^Go.To") + " key 2 Return sleep 0.5;" + FOCUS.format("LexReader$"), "¶ 2"),
    ("corrected", "key y sleep 0.5 key o", "Undo All"),
    ("next", "key s", "¶ 3"),
    ("back", "key shift+s", "¶ 2"),
    ("dissent", "key shift+j sleep 0.5 key s", "¶ 4"),
    ("brief", "key ctrl+shift+b", "Case brief"),
    ("find", "key ctrl+f", "Find within"),
    ("text again", "key Escape", "Text of the decision"),
    ("library", "key ctrl+l", "Search the library"),
    ("training", "key ctrl+t", "Teach LexReader"),
    ("export", "key ctrl+shift+l ctrl+e", "Format"),
    (
        "guide",
        FOCUS.format("^Export") + " key Escape sleep 0.5;" + FOCUS.format("LexReader$") + " key shift+F1",
        "Contents",
    ),
]
# Their parent or their rows have the name.
UNNAMED_ROLES = {
    "scroll bar",
    "filler",
    "panel",
    "layered pane",
    "table cell",
    "column header",
    "splitter",
    "split pane",
}


def has_bus():
    tools = shutil.which("dbus-run-session") and shutil.which(SYSTEM_PYTHON)
    return (
        tools and not subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"], capture_output=True).returncode
    )


pytestmark = needs_x11


@pytest.fixture(scope="module")
def told():
    if not has_bus():
        pytest.skip("needs dbus, at-spi2-core and python3-pyatspi")
    with x11_display() as variables, TemporaryDirectory() as folder:
        (decision := Path(folder, "wren.txt")).write_text(DECISION, "utf-8")
        variables.pop("AT_SPI_BUS_ADDRESS", None)
        variables |= {
            "LEXREADER_HOME": f"{folder}/home",
            "XDG_RUNTIME_DIR": folder,
            "GSETTINGS_BACKEND": "memory",
        }
        variables["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"
        reader = [SYSTEM_PYTHON, Path(__file__).with_name("screen_reader.py"), json.dumps(STEPS)]
        command = ["dbus-run-session", "--", *reader, sys.executable, "-m", "lexreader", decision]
        with (output := Path(folder, "told")).open("w") as file:  # the bus's daemons would hold a pipe open
            status = subprocess.run(command, env=variables, stdout=file, stderr=file, timeout=400).returncode
        lines = output.read_text().splitlines()
        assert status == 0, "\n".join(lines)
        return json.loads(next(line for line in lines if line.startswith("{")))


def test_every_control_has_a_name(told):
    unnamed = {
        (step, thing["role"], thing["description"])
        for step, seen in told.items()
        for thing in seen["things"]
        if (thing["focusable"] or "button" in thing["role"])
        and thing["role"] not in UNNAMED_ROLES
        and not thing["name"].strip()
    }
    assert not unnamed


def test_a_choice_says_what_it_is_for_and_nothing_is_read_as_markup(told):
    things = [thing for seen in told.values() for thing in seen["things"]]
    choices = [thing for thing in things if thing["role"] == "combo box"]
    assert {one["description"] for one in choices} == {
        "Find within",
        "Search within",
        "Order",
        "Format",
        "Text",
    }
    assert not [thing for thing in things if "<p" in thing["name"] + thing["description"]]


@pytest.mark.parametrize(("step", "name"), [("brief", "Case brief"), ("guide", "Page of the guide")])
def test_a_page_takes_the_focus_and_gives_its_text(told, step, name):
    assert any(one["name"] == name and one["focused"] and one["from_caret"] for one in told[step]["things"])


def test_controls_have_their_roles(told):
    roles = {(thing["name"], thing["role"]) for seen in told.values() for thing in seen["things"]}
    assert roles >= {
        ("Text of the decision", "text"),
        ("Library", "page tab"),
        ("Outcome", "check box"),
        ("Opinions", "list"),
        ("Search the library", "text"),
        ("Cancel", "push button"),
        ("Contents", "list"),
    }


def test_moving_to_a_sentence_tells_its_opinion_voice_and_label(told):
    (text,) = (thing for thing in told["back"]["things"] if thing["focused"] and thing["role"] == "text")
    assert "Counsel for the respondent" in text["from_caret"][:40]
    for words in ("Lady Vale (for the court)", "A party’s words", "Outcome", "your label"):
        assert words in told["back"]["heard"][-1]
    assert "Lord Pell (dissenting)" in told["dissent"]["heard"][-1]


def test_a_correction_is_announced(told):
    assert any("Outcome" in words for words in told["corrected"]["heard"])
