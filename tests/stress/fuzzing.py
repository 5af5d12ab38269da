"""Coverage-guided fuzzing of one parser. It needs atheris.

python -m tests.stress.fuzzing PARSER SECONDS FOLDER

The parsers are called without the catch-all of `read_file`. FOLDER keeps the corpus for the next run, and
one input for each place at which something other than a LexReaderError was raised, or time ran out.
"""

import ast
import random
import re
import sys
import time
import traceback
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

import atheris
from lxml import etree

with atheris.instrument_imports(include=["lexreader.ingest"]):
    import lexreader.ingest.html.reader
    import lexreader.ingest.json_decisions
    import lexreader.ingest.office.doc
    import lexreader.ingest.office.docx
    import lexreader.ingest.office.odt
    import lexreader.ingest.office.rtf
    import lexreader.ingest.prose.plain
    import lexreader.ingest.xml.reader
    from lexreader.ingest.draft import assemble
    from lexreader.ingest.formats import read_bytes
    from lexreader.ingest.pdf.ocr.hocr import OcrPage
    from lexreader.ingest.pdf.ocr.mending import steady_sizes
    from lexreader.ingest.pdf.structure.blocks import blocks_of

from lexreader.core.errors import LexReaderError
from tests.ingest.test_xml import VOCABULARIES
from tests.stress.mutating import members_of, mutated
from tests.stress.originals import DECISIONS, HOCR
from tests.stress.trials import check_offsets

_SLOW = 2  # CPU seconds, for at most 100 kB
_SOURCES = {
    "rtf": "office/[rfl]*.py",
    "doc": "office/fields.py",
    "docx": "office/docx*.py",
    "odt": "office/odt*.py",
    "html": "html/*.py",
    "xml": "xml/*.py",
    "json": "json_decisions.py",
    "txt": "prose/*.py",
    "hocr": "pdf/*/[hf]o*.py",
}
_SHORT_RTF = (
    rb"{\rtf1\ansi{\fonttbl{\f0\fcharset238 Times;}{\f1 Symbol;}}{\stylesheet{\s1\outlinelevel0 Title;}}"
    rb"{\*\listtable{\list{\listlevel\levelnfc1{\leveltext\'02\'00.;}}\listid1}}"
    rb"{\*\listoverridetable{\listoverride\listid1{\lfolevel\listoverridestart}\ls1}}"
    rb"\pard\ls1 The fee\u8217? \chftn{\footnote Due.}{\field{\*\fldinst SYMBOL 97}}\par\intbl 1\cell\row}"
)
_NUMBERS = ("0", "1", "2", "9", "-1", "3999", "55296", "1114112", "9" * 30, "9" * 5000, "²", "")


def _unpacked(archive):
    """The parts as one tree, since no mutation of deflated bytes gets past their checksum."""
    parts = etree.Element("parts")
    for name, content in members_of(archive).items():
        if name.endswith((".xml", ".rels")):
            etree.SubElement(parts, "part", name=name).append(etree.fromstring(content))
    return etree.tostring(parts)


def _read_parts(data):
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, part in {part.get("name") or "?": part for part in etree.fromstring(data)}.items():
            archive.writestr(name, b"".join(map(etree.tostring, part)))
    return read_bytes(packed.getvalue())


def _read_hocr(data):
    pages = [OcrPage(data).as_page(number, (2200, 1700), 200, 0) for number in (1, 2)]
    steady_sizes(pages)
    return assemble(blocks_of(pages), "pdf")


def _seeds(parser):
    if parser in ("docx", "odt"):
        return [_unpacked(archive) for archive in DECISIONS[parser]]
    if parser == "rtf":  # the fixture is mostly style definitions, which are slow to read
        return [_SHORT_RTF]
    more = {"hocr": [HOCR], "xml": [text.encode() for text in VOCABULARIES.values()]}
    return DECISIONS.get(parser, []) + more.get(parser, [])


@cache
def _words(parser):
    """The names that the parser looks for. Coverage cannot lead to a key of a dictionary."""
    folder = Path(lexreader.ingest.__file__).parent
    trees = [
        ast.parse(path.read_text("utf-8")) for path in [*folder.glob(_SOURCES[parser]), folder / "markup.py"]
    ]
    texts = [node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    short = " ".join(text for text in texts if isinstance(text, str) and len(text) < 40)
    return sorted(set(re.findall(r"[A-Za-z][A-Za-z.-]*", short)))


def _graft(data, words, chance):
    """The XML stays well-formed."""
    root = etree.fromstring(data)
    element = chance.choice(list(root.iter("*")))
    name = element.tag[: element.tag.find("}") + 1] + chance.choice(words)
    value = chance.choice(chance.choice((words, _NUMBERS)))
    match chance.randrange(4):
        case 0:
            element.tag = name
        case 1:
            element.set(chance.choice([name, name.rpartition("}")[2], *element.keys()]), value)
        case _:
            element.insert(chance.randint(0, len(element)), etree.Element(name))
            element[-1].text = value
    return etree.tostring(root)


def _splice(data, words, chance):
    word, other, number = chance.choice(words), chance.choice(words), chance.choice(_NUMBERS)
    if data.startswith(b"{"):
        new = chance.choice(
            (f"\\{word}{number} ", f"{{\\{word} {other}}}", f"{{\\*\\{word}\\{other} {number}}}")
        )
    else:
        new = chance.choice(
            (f"<{word}>", f"</{word}>", f'<p {word}="{other}">', f'<a {word}="{number}">', word)
        )
    at = chance.choice([0] + [found.start() for found in re.finditer(rb"[\\<{} ]", data)])
    return data[:at] + new.encode() + data[at:]


def _mutate(parser, data, longest, chance):
    if not data:
        return chance.choice(_seeds(parser))
    if parser == "doc":  # a shift would end it at its first check
        at = chance.choice([found.start() for found in re.finditer(rb"[^\0\xff]", data)] or [0])
        return data[:at] + atheris.Mutate(data[at : at + 4], 4).ljust(4, b"\0") + data[at + 4 :]
    is_tree = parser in ("docx", "odt", "xml", "hocr")
    with suppress(etree.XMLSyntaxError, ValueError):
        match chance.randrange(3):
            case 0:
                return (_graft if is_tree else _splice)(data, _words(parser), chance)
            case 1:
                return mutated(data, chance)
    return atheris.Mutate(data, longest)


def main(parser, seconds, folder):
    read = {"docx": _read_parts, "odt": _read_parts, "hocr": _read_hocr}.get(parser, read_bytes)
    corpus = Path(folder, parser)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(_seeds(parser)):
        (corpus / f"seed-{number}").write_bytes(seed)
    faults = set()

    def keep(fault, data):
        if fault not in faults:
            faults.add(fault)
            Path(folder, f"{parser}-{fault}").write_bytes(data)
            print("FAULT", fault, flush=True)

    def attempt(data):
        start = time.process_time()
        try:
            check_offsets(read(data))
        except (LexReaderError, etree.XMLSyntaxError):  # the second is from `_read_parts`
            pass
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            *_, last = (
                frame for frame in frames if Path(__file__).parents[2] in Path(frame.filename).parents
            )
            keep(f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}", data)
        if time.process_time() - start > _SLOW:
            keep("slow", data)

    limits = [f"-max_total_time={seconds}", "-max_len=100000", "-timeout=30", "-rss_limit_mb=1500"]
    atheris.Setup(
        [
            sys.argv[0],
            str(corpus),
            f"-artifact_prefix={folder}/",
            "-verbosity=0",
            "-print_final_stats=1",
            *limits,
        ],
        attempt,
        custom_mutator=lambda data, longest, seed: _mutate(parser, data, longest, random.Random(seed))[
            :longest
        ],
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
