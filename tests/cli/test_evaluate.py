import json

import pytest

import lexreader
from lexreader.__main__ import main
from lexreader.paths import RESOURCES


def record(**span):
    return json.dumps(
        {
            "id": 1,
            "text": "The appeal fails.",
            "spans": [{"start": 0, "end": 5, "labels": ["outcome"]} | span],
        }
    )


def test_it_scores_each_context_against_the_given_labels(tmp_path, capsys):
    decision = lexreader.segment(min((RESOURCES / "samples").glob("*.html")))
    text = decision.text
    own = lexreader.segment_text(text).segments
    lines = [
        {"id": name, "context": name, "text": text, "spans": spans}
        for name, spans in (
            ("same", [{"start": s.start, "end": s.end, "labels": [s.label]} for s in own]),
            (
                "other",
                [
                    {"start": s.start, "end": s.end - 1, "labels": ["heading"]}
                    for s in own
                    if s.label != "heading"
                ],
            ),
        )
    ]
    path = tmp_path / "labelled.jsonl"
    path.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-8")
    assert main(["evaluate", str(path), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert [figures["contexts"][name]["accuracy"] for name in ("same", "other")] == [1, 0]
    assert figures["accuracy"] == 0.5
    assert main(["evaluate", str(path)]) == 0
    assert "| mean    | 2         | 0.500 " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no labelled text"),
        ('{"id": 1', "Line 1"),
        ('{"id": 1}', '"spans"'),
        (record(end=99), "17 characters"),
        (record(labels=["verdict"]), "'verdict'"),
        (record(part="history"), "no part of outcome"),
        (record(start="0"), '"start"'),
    ],
)
def test_a_bad_file_gets_one_sentence(tmp_path, capsys, content, cause):
    path = tmp_path / "labelled.jsonl"
    path.write_text(content, encoding="utf-8")
    assert main(["evaluate", str(path)]) == 1
    error = capsys.readouterr().err
    assert cause in error
    assert error.count("\n") == 1
