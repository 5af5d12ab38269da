"""Looks for input on which the parsers' time grows faster than its length.

python -m tests.stress.growth COUNT [FIRST]

Each trial repeats a few tokens of a sound file many times. One that is slow is run again at twice the length.
"""

import random
import re
import sys
import tempfile
import time
from pathlib import Path

from lexreader.app.citations import citations_in
from lexreader.app.export import content_of, render
from lexreader.app.segment import segment
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.formats import read_file
from lexreader.model.storage import shipped_model
from lexreader.text.metadata.reader import read_details
from tests.ingest.samples import zipped
from tests.stress.mutating import members_of
from tests.stress.originals import DECISIONS

_KINDS = ("txt", "txt", "txt", "html", "html", "xml", "rtf", "docx", "odt", "pdf", "json")
_LENGTH = 40_000
_SLOW = 0.3  # CPU seconds
_TOO_STEEP = 3  # times as long, for twice the length
_TOKEN = re.compile(rb"<(\w[\w:]*)[^<>]*>[^<>]*</\1>|<[^<>]*>|\\[a-z]+-?\d* ?|BT .*? ET\n|\w+|[^\x80-\xff]")
_TYPED = (
    *" \n\t.,;:-–([<&§¶\"'*_1aAI",
    "\u0301",
    "。",
    "א",
    "v ",
    "No. ",
    "of ",
    "\n\n",
    "1. ",
    "A. ",
    "at ",
)


def pumped(number, length):
    chance = random.Random(number)
    kind = _KINDS[number % len(_KINDS)]
    data = DECISIONS[kind][0]
    name = {"docx": "word/document.xml", "odt": "content.xml"}.get(kind)
    members = members_of(data) if name else {name: data}
    content = members[name]
    tokens = [t for t in _TOKEN.finditer(content) if kind != "pdf" or t[0].startswith(b"BT ")]
    first = chance.randrange(len(tokens))
    at, unit = tokens[first].start(), b"".join(t[0] for t in tokens[first : first + chance.randint(1, 4)])
    if kind == "txt" and chance.random() < 0.7:
        unit = "".join(chance.choices(_TYPED, k=chance.randint(1, 3))).encode()
    times = length * (1 if kind == "txt" else 3) // len(unit)
    content = content[:at] + unit * times + content[at:]
    return f"{kind} {unit[:80]}", zipped(members | {name: content}) if name else content


def seconds_for(content, path):
    path.write_bytes(content)
    start = time.process_time()
    try:
        shown = segment(read_file(path), shipped_model())
    except UnreadableFile:
        return time.process_time() - start
    citations_in(shown)
    read_details(shown.document, shown.language)
    for format in ("md", "html"):
        render(content_of(shown), format)
    return time.process_time() - start


def main(count, first=0):
    steep = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pumped")
        seconds_for(DECISIONS["txt"][0], path)
        for number in range(first, first + count):
            what, content = pumped(number, _LENGTH)
            if (once := seconds_for(content, path)) > _SLOW:
                twice = seconds_for(pumped(number, 2 * _LENGTH)[1], path)
                steep += twice > _TOO_STEEP * once
                print(f"{number}: {once:.1f} s, then {twice:.1f} s: {what}", flush=True)
    print(f"{steep} of {count} grew too steeply.")
    return steep > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
