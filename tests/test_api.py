import json

import pytest

import lexreader
from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.cli.main import run_command
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.paths import RESOURCES

SAMPLE = RESOURCES / "samples" / "en-harlow-v-brightwater.html"
WORDS = "The principle is well settled."


@pytest.fixture
def corrected(tmp_path):
    """A copy of the sample, with a correction and a note in the library."""
    (path := tmp_path / "case.html").write_bytes(SAMPLE.read_bytes())
    shown = lexreader.segment(path)
    words = Span(start := shown.text.index(WORDS), start + len(WORDS))
    with Library() as library:
        decision = annotate.relabel(library, library.open(shown.document), shown, words, lexreader.Part.ANNEX)
        annotate.add_highlight(library, decision, words, "Rule", "Learn this.")
    return path


def by_user(segmentation):
    return [(segmentation.text[s.start : s.end], s.part) for s in segmentation.sentences if s.by == "user"]


def state_of(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def test_a_file_and_its_text_are_labelled_without_touching_the_users_folder(home):
    labelled = lexreader.segment(SAMPLE)
    assert labelled.source == str(SAMPLE)
    assert lexreader.Label.OUTCOME in {s.label for s in lexreader.segment_text(labelled.text).sentences}
    assert not list(home.iterdir())


def test_stored_corrections_apply_and_the_library_is_only_read(corrected, home):
    before = state_of(home)
    assert by_user(lexreader.segment(corrected)) == [(WORDS, "annex")]
    assert by_user(lexreader.segment(corrected, library=False)) == []
    corrected.write_bytes(corrected.read_bytes().replace(b"a cellist", b"a concert cellist"))
    assert by_user(lexreader.segment(corrected)) == [(WORDS, "annex")]
    assert state_of(home) == before


def test_the_command_line_applies_them_too_and_keeps_notes_private_by_default(corrected, capfd):
    def record(*options):
        assert run_command(["segment", str(corrected), *options]) == 0
        return capfd.readouterr().out

    assert '"user"' in record() and "Learn this." not in record()
    assert '"user"' not in record("--no-library")
    first, second = map(json.loads, record(str(SAMPLE), "--highlights", "--jobs", "1").splitlines())
    assert first["highlights"] == second["highlights"] and first["highlights"][0]["note"] == "Learn this."


def test_a_damaged_library_is_reported_and_left_alone(corrected, home):
    (store := home / "library" / "library.sqlite").write_bytes(b"damaged" * 999)
    with pytest.raises(StoreError, match="could not be read"):
        lexreader.segment(corrected)
    assert store.read_bytes() == b"damaged" * 999


def test_export_takes_a_path_or_a_result(corrected, tmp_path):
    lexreader.save(corrected, tmp_path / "a.md", highlights=True, title="Ferries")
    lexreader.save(lexreader.segment(corrected), tmp_path / "b.md", parts=[lexreader.Part.ANNEX])
    whole, extract = ((tmp_path / name).read_text(encoding="utf-8") for name in ("a.md", "b.md"))
    assert whole.startswith("# Ferries") and "Learn this." in whole
    assert WORDS in extract and "cellist" not in extract and "Learn this." not in extract


def test_citations_are_typed():
    names = [authority.case_name for authority in lexreader.citations(lexreader.segment(SAMPLE))]
    assert "Tennant v Northgate Garages" in names


def test_an_unreadable_file_names_its_cause(tmp_path):
    with pytest.raises(lexreader.UnreadableFile, match="no such file"):
        lexreader.segment(tmp_path / "gone.pdf")


def test_the_source_is_known_after_a_change_of_folder(tmp_path, monkeypatch):
    (tmp_path / "cases").mkdir()
    (source := tmp_path / "cases" / "a.txt").write_text(WORDS)
    monkeypatch.chdir(tmp_path)
    decision = lexreader.segment("cases/a.txt")
    monkeypatch.chdir("cases")
    with pytest.raises(lexreader.ExportError, match="is an original"):
        lexreader.save(decision, "a.txt", "md")
    assert source.read_text() == WORDS and WORDS not in repr(decision)


def test_voices_come_on_request_and_change_no_label():
    text = "The appellant submits that the notice was void.\n\nWe do not agree.\n\nThe appeal is dismissed."
    plain, voiced = lexreader.segment_text(text), lexreader.segment_text(text, voices=True)
    assert {sentence.voice for sentence in plain.sentences} == {None}
    assert (voiced.sentences[0].voice, voiced.sentences[-1].voice) == ("party", lexreader.Voice.COURT)
    assert voiced.segments == plain.segments and plain.result.kind is lexreader.ResultKind.DISMISSED
