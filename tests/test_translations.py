"""Each catalogue is whole and current, and the window has room for its words."""

import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache, partial
from gettext import GNUTranslations
from pathlib import Path

import pytest
from babel.messages import Message
from babel.numbers import format_decimal, format_percent

import translations
from lexreader.cli.main import COMMANDS
from lexreader.core.annotations import shown_category
from lexreader.core.labels import Label, Part
from lexreader.gui.actions import Menu
from lexreader.gui.menus import MENUS
from lexreader.i18n import CATALOGUES, ENGLISH, _, local_number, ngettext
from tests.languages import speak
from translations import TRANSLATED, fault_in, forms

UPDATE = "run python build/translations.py"
each_language = pytest.mark.parametrize("code", TRANSLATED)
template = cache(translations.messages)
catalogue = cache(translations.catalogue)


def keys(messages):
    return {(message.context, *forms(message.id)) for message in messages if message.id}


def run(*arguments, language=ENGLISH):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"LANGUAGE": language, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


@each_language
def test_the_catalogue_has_the_messages_of_the_source_and_no_others(code):
    assert keys(catalogue(code)) == keys(template()), UPDATE


@each_language
def test_every_message_is_translated(code):
    assert not [one.id for one in catalogue(code) if one.id and (one.fuzzy or not all(forms(one.string)))]


@each_language
def test_the_compiled_catalogue_is_current(code):
    assert (CATALOGUES / f"{code}.mo").read_bytes() == translations.compiled(catalogue(code)), UPDATE


@each_language
def test_placeholders_are_kept(code):
    translated = (one for one in catalogue(code) if one.id and all(forms(one.string)))
    assert not {one.id: fault for one in translated if (fault := fault_in(one))}


@pytest.mark.parametrize(
    ("english", "translated", "sound"),
    [
        ("Opened {title}.", "{title} geöffnet.", True),
        ("Opened {title}.", "{Titel} geöffnet.", False),
        ("Opened {title}.", "Geöffnet.", False),
        ("Opened {title}.", "{title geöffnet.", False),
        ("{share:.0%} sure", "{share} sicher", False),
        ("Open", "Ö&ffnen", False),
        (("{count} note", "{count} notes"), ("Eine Notiz", "{count} Notizen"), True),
        (("{count} note", "{count} notes"), ("{count} Notiz", "Notizen"), False),
    ],
)
def test_a_faulty_translation_is_noticed(english, translated, sound):
    assert (fault_in(Message(english, translated)) is None) == sound


def menus(items, title="the menu bar"):
    yield title, [item.title if isinstance(item, Menu) else item.text for item in items if item]
    for item in items:
        if isinstance(item, Menu):
            yield from menus(item.items, item.title)


@pytest.mark.parametrize("code", [ENGLISH, *TRANSLATED])
def test_no_two_entries_of_a_menu_share_a_mnemonic(code):
    messages = [] if code == ENGLISH else sorted(catalogue(code), key=lambda one: one.context is None)
    translated = {one.id: one.string for one in messages if one.string}
    for title, entries in menus(MENUS):
        marked = (re.search(r"&(\w)", translated.get(entry, entry)) for entry in entries)
        letters = Counter(found[1].lower() for found in marked if found)
        assert not [letter for letter, count in letters.items() if count > 1], title


@each_language
def test_the_parts_have_different_names(code):
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        compiled = GNUTranslations(file)
    names = {kind.display_name for kind in (*Label, *Part)}
    assert len(set(map(compiled.gettext, names))) == len(names)


def test_a_label_and_its_only_part_have_one_name():
    assert Part.ARGUMENTATION.display_name == Label.ANALYSIS.display_name
    assert Part.RULING.display_name == Label.OUTCOME.display_name


def test_only_the_given_categories_are_translated(monkeypatch):
    monkeypatch.setattr("lexreader.core.annotations._", str.upper)
    assert [shown_category(name) for name in ("Issue", "Outcome")] == ["ISSUE", "Outcome"]


@pytest.mark.parametrize("format", ["json", "csv", "akn"])
def test_data_is_the_same_in_every_language(format):
    sample = str(CATALOGUES.with_name("samples") / "en-harlow-v-brightwater.html")
    command = "-m", "lexreader", "segment", sample, "--voices", "--format", format
    english, czech = run(*command), run(*command, language="cs")
    assert english.returncode == 0
    without_provenance = partial(re.sub, '<note eId="provenance">.*|checksum \\w+', "")
    assert without_provenance(english.stdout) == without_provenance(czech.stdout)


def test_a_legend_is_in_the_users_language_and_the_text_in_its_own():
    sample = str(CATALOGUES.with_name("samples") / "en-harlow-v-brightwater.html")
    page = run("-m", "lexreader", "segment", sample, "--format", "html", language="de").stdout
    legend = re.search('<nav lang="de".*</nav>', page, re.S)[0]
    assert '<html lang="en">' in page
    assert catalogue("de")["Outcome"].string in legend and "Outcome" not in legend


def test_in_a_pseudo_language_no_text_is_cut_off_or_left_english():
    tour = run("-m", "tests.gui.language_tour", "pseudo")
    assert tour.returncode == 0, tour.stdout + tour.stderr
    assert int(re.search(r"(\d+) dialogs", tour.stdout)[1]) >= 20


@each_language
def test_numbers_have_the_signs_of_the_language(code, monkeypatch):
    speak(code, monkeypatch)
    expected = [
        format_decimal(1234567.5, locale=code).replace("\u202f", "\xa0"),
        format_percent(0.25, locale=code).replace("\u202f", "\xa0"),
    ]
    assert [local_number(1234567.5, ",.1f"), local_number(0.25, ".0%")] == expected
    assert expected[1] in _("{share:.0%} sure").format(share=0.25)
    assert local_number(12345) in ngettext("{count:,} hit", "{count:,} hits", 12345).format(count=12345)
    assert _("{title}: {count:,}").format(title="1,5. %", count=1) == "1,5. %: 1"


@each_language
def test_argparses_messages_keep_their_placeholders(code):
    placeholders = partial(re.findall, r"%\(\w+\)[sr]|%s")
    for one in catalogue(code):
        if isinstance(one.id, str) and one.id:
            assert sorted(placeholders(one.string)) == sorted(placeholders(one.id))


def test_the_help_of_the_users_commands_is_translated():
    program = """
import contextlib, sys
from lexreader import i18n
i18n._catalogue().gettext = lambda message: f"⟦{message}⟧"
from lexreader.cli.main import run_command
for command in ("", *sys.argv[1:]):
    with contextlib.suppress(SystemExit):
        run_command([*command.split(), "--help"])
"""
    commands = sorted(COMMANDS.keys() - {"experiments", "rebuild", "rebuild-voices"})
    shown = run("-c", program, *commands).stdout
    assert shown.count("⟦usage: ⟧") == len(commands) + 1
    outside = re.sub(r"(?s)⟦.*?⟧|\n  lexreader [^\n]*", " ", shown)
    assert not re.findall(r"\b(?:the|a|an|of|to|in|for|your|options|default)\b(?<!-in)", outside)
