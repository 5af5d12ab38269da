import gzip
import hashlib
import os
import random
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.ingest import formats, limits
from lexreader.ingest.formats import FORMATS, Holds, read_file
from lexreader.ingest.office import package
from lexreader.ingest.prose.plain import read_text
from tests.ingest import revised_judgment
from tests.ingest.samples import FIXTURES, PARAGRAPHS, TEXT, WRITERS, docx, paragraph, zipped
from tests.ingest.views import lines
from tests.stress.originals import DECISIONS

SAMPLES = {name: write(PARAGRAPHS) for name, write in WRITERS.items()}
SAMPLES |= {"revised.docx": revised_judgment.DOCX} | {
    path.name: path.read_bytes() for path in FIXTURES.iterdir()
}
DOC = SAMPLES["revised-fictional.doc"]
CZECH = "Stížnost se zamítá, řízení končí."


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_document_under_any_name(read, name):
    document = read(SAMPLES[name])
    assert document.format == name
    assert replace(document, format="txt", source=None) == read_text(TEXT)


def test_the_source_is_the_path_as_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.pdf").write_bytes(SAMPLES["docx"])
    assert read_file("./a.pdf").source == "./a.pdf"


def test_the_manual_lists_every_format_and_limit():
    manual = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text("utf-8")
    extensions = [f"`{extension}`" for each in FORMATS for extension in each.extensions]
    sizes = [f"{size // 10**6} MB" for size in (limits.MAX_FILE_BYTES, limits.MAX_INFLATED_BYTES)]
    counts = [
        f"{n:,}" for n in (limits.MAX_PAGES, limits.MAX_CHARACTERS, limits.MAX_TAGS, limits.MAX_NESTING)
    ]
    assert [fact for fact in extensions + sizes + counts if fact not in manual] == []


@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("form", ["{}", "<html><p>{}</p></html>", '<?xml version="1.0"?><a>{}</a>'])
def test_encodings(read, encoding, form):
    assert read(form.format(CZECH).encode(encoding)).text == CZECH


@pytest.mark.parametrize(
    "form",
    [
        '<html><head><!-- <meta charset="koi8-r"> --><meta charset="{}"></head><p>{}</p></html>',
        '<html><meta http-equiv="Content-Type" content="text/html; charset={}"><p>{}</p></html>',
        '<?xml version="1.0" encoding="{}"?><a>{}</a>',
    ],
)
@pytest.mark.parametrize(
    ("declared", "actual", "stray", "text"),
    [
        ("utf-8", "utf-8", b"\xa9", CZECH),
        ("windows-1250", "cp1250", b"\x81", CZECH),
        ("iso-8859-2", "iso8859-2", b"", "Ší"),
        ("iso-8859-1", "cp1252", b"", "“Kläger” 5 €"),
        ("windows-1251", "utf-8", b"", "Жалоба отклонена."),
        ("utf-16", "utf-8", b"", CZECH),
        ("no-such", "utf-8", b"", CZECH),
    ],
)
def test_the_declared_encoding_holds_unless_the_file_was_saved_again(
    read, form, declared, actual, stray, text
):
    content = form.format(declared, text + "@").encode(actual).replace(b"@", stray)
    assert read(content).text == text + ("\ufffd" if stray else "")


def test_a_document_knows_its_files_digest(read):
    assert read(b"Allowed.").file_digest == hashlib.sha256(b"Allowed.").hexdigest()


def test_a_format_says_what_it_can_hold(read):
    given = {}
    for content in (each for contents in DECISIONS.values() for each in contents):
        document = read(content)
        structure = document.emphases or document.note_references or document.tables()
        parts = {
            Holds.STRUCTURE: structure,
            Holds.PAGES: document.pages,
            Holds.METADATA: any(document.declared),
        }
        for holds in filter(parts.get, parts):
            given[document.format] = given.get(document.format, Holds.NOTHING_MORE) | holds
    for format in FORMATS:
        assert (format.name, format.holds) == (format.name, given.get(format.name, Holds.NOTHING_MORE))


@pytest.mark.parametrize(
    "text",
    [
        "[1] One.",
        "[2031]",
        "{¶ 1} One.",
        '["Sic"] he said.',
        "<Name withheld> appeals.",
        "<a v b> is cited.",
        "BVerfGE 33, 247 <253>",
        "See %PDF here.",
    ],
)
def test_text_that_resembles_markup_stays_text(read, text):
    assert read(text).text == text


def test_stray_control_characters_do_not_make_a_file_binary(read):
    assert read("Appeal\x02 allowed.\uffff\x1a").text == "Appeal allowed."


def _with_flag(data, offset, bits):
    return data[:offset] + bytes([data[offset] | bits]) + data[offset + 1 :]


def _with_stream_renamed(name):
    at, encoded = DOC.index("WordDocument".encode("utf-16-le")), name.encode("utf-16-le")
    return DOC[:at] + encoded.ljust(64, b"\0") + bytes([len(encoded) + 2]) + DOC[at + 65 :]


_FIB = DOC.index(b"\xec\xa5")
REFUSALS = {
    "empty": (b"", "empty"),
    "blank": (b" \r\n ", "no text"),
    "blank page": (b"<html><script>load()</script></html>", "no text"),
    "binary": (bytes(range(256)) * 9, "not a document"),
    "image": (b"\x89PNG\r\n\x1a\n" + bytes(50), "image"),
    "drawing": (b'<?xml version="1.0"?><svg><text>A</text></svg>', "image"),
    "gzip": (gzip.compress(TEXT.encode(), mtime=0), "archive"),
    "zip": (zipped({"a.txt": "text"}), "archive"),
    "spreadsheet": (zipped({"_rels/.rels": "<a/>", "xl/workbook.xml": "<a/>"}), "spreadsheet"),
    "WordPerfect": (b"\xffWPC" + bytes(50), "WordPerfect.*save it as DOCX"),
    "Word XML": (
        b'<?xml version="1.0"?><wordDocument><delText>a</delText></wordDocument>',
        "save it as DOCX",
    ),
    "Word 95": (DOC[: _FIB + 2] + b"\x68\x00" + DOC[_FIB + 4 :], "Word 95"),
    "encrypted DOC": (_with_flag(DOC, _FIB + 11, 1), "encrypted"),
    "encrypted DOCX": (_with_stream_renamed("EncryptedPackage"), "encrypted"),
    "Excel 97": (_with_stream_renamed("Workbook"), "Excel"),
    "endless field": (
        docx(paragraph('<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + paragraph("Ruling.")),
        "field",
    ),
    "encrypted ODT": (
        zipped({"content.xml": "?", "META-INF/manifest.xml": "<m><f><encryption-data/></f></m>"}),
        "encrypted",
    ),
    "deep HTML": (b"<div>" * 50_000 + b"a" + b"</div>" * 50_000, "nested"),
    "deep XML": (b"<x>" * 50_000 + b"a" + b"</x>" * 50_000, "nested"),
    "fairly deep XML": (b"<x>" * 1_500 + b"a" + b"</x>" * 1_500, "nested"),
    "deep RTF": (b"{\\rtf1" + b"{" * 50_000 + b"a" + b"}" * 50_001, "nested"),
    "deep DOCX": (docx("<w:sdt>" * 50_000 + "</w:sdt>" * 50_000), "nested"),
    "long text": (b"word " * (limits.MAX_CHARACTERS // 5 + 1), "characters, which is the limit"),
} | {
    f"half of {name}": (data[: len(data) // 2], "cut short")
    for name, data in SAMPLES.items()
    if name != "txt"
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_cause(read, name):
    content, cause = REFUSALS[name]
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(UnreadableFile, match="no such file"):
        read_file(tmp_path / "absent.txt")
    with pytest.raises(UnreadableFile, match="folder"):
        read_file(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UnreadableFile, match="pipe"):
        read_file(tmp_path / "pipe")


def test_no_permission(read, monkeypatch):
    def refuse(path):
        raise PermissionError

    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(UnreadableFile, match="permission"):
        read(TEXT)


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (formats, "MAX_FILE_BYTES", "larger than"),
        (package, "MAX_INFLATED_BYTES", "unpacks to more than"),
        (limits, "MAX_CHARACTERS", "characters"),
        (limits, "MAX_TAGS", "tags"),
    ],
)
def test_limits(read, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 20)
    with pytest.raises(UnreadableFile, match=cause):
        read(SAMPLES["docx"])


def test_an_archive_that_understates_its_size_is_not_inflated(read):
    data = docx(paragraph("a" * 1_000_000))
    size = zipfile.ZipFile(BytesIO(data)).getinfo("word/document.xml").file_size
    with pytest.raises(UnreadableFile, match="damaged"):
        read(data.replace(size.to_bytes(4, "little"), (500).to_bytes(4, "little")))


def mutated(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.8:
        archive = zipfile.ZipFile(BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice([name for name in members if name.endswith(".xml")])
        return zipped(members | {name: mutated(members[name], chance)})
    changed = bytearray(data)
    for _ in range(chance.choice((1, 1, 3, 20))):
        at = chance.randrange(len(changed))
        swaps = (chance.randbytes(1), b"9", bytes(changed[at : at + 1]) * 2, b"")
        changed[at : at + 1] = chance.choice(swaps[:2] if data.startswith(b"\xd0") else swaps)
    return bytes(changed[: chance.randrange(len(changed))] if chance.random() < 0.15 else changed)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_a_sound_document_or_one_sentence(read, name):
    chance = random.Random(name)
    for _ in range(int(os.environ.get("LEXREADER_MUTATIONS", 25))):
        try:
            document = read(mutated(SAMPLES[name], chance))
        except UnreadableFile as error:
            assert str(error).endswith(".")
            assert "\n" not in str(error)
        else:
            assert document.text.split("\n") == lines(document)
            assert all(lines(document))
            document.text.encode()
