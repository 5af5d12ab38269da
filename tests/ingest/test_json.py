"""Publishers' JSON opens as the decision that it holds."""

import json

import pytest

import lexreader
from lexreader.core.document import DeclaredMetadata
from lexreader.core.errors import UnreadableFile
from tests.ingest.samples import PARAGRAPHS, PUBLISHERS_JSON, TEXT
from tests.ingest.views import notes, numbers

JUDILIBRE, CAP, COURTLISTENER = PUBLISHERS_JSON


@pytest.mark.parametrize(
    ("record", "title", "declared"),
    [
        (JUDILIBRE, None, ("Cour de cassation", "2031-05-20", "30-12.345", None, "ECLI:FR:CCASS:2031:X1")),
        (CAP, "Ferry Co. v. Board", ("Fictional Court", "2031-05-20", "No. 12", "7 Fict. 209", None)),
        (COURTLISTENER, "Ferry Co. v. Board", (None, "2031-05-20", None, "7 Fict. 209", None)),
        (
            {"results": [JUDILIBRE | {"decision_date": "2031-13", "ecli": 5}]},
            None,
            ("Cour de cassation", None, "30-12.345"),
        ),
        ({"casebody": {"data": "".join(f"<p>{text}</p>" for text in PARAGRAPHS)}}, None, ()),
        ({"plain_text": TEXT, "html_with_citations": '<pre class="inline">Other</pre>'}, None, ()),
    ],
)
def test_the_decision_and_what_is_declared_of_it(read, record, title, declared):
    document = read(json.dumps(record, indent=1))
    assert (document.format, document.text, numbers(document)) == ("json", TEXT, list("1234"))
    assert (document.title, document.declared) == (title, DeclaredMetadata(*declared))


def test_harvards_markup(read):
    opinion = (
        "<opinion><author>Pell, J.</author><p>The fee <page-number>*210</page-number>was due."
        '<footnotemark>1</footnotemark></p><footnote label="1"><p>In May.</p></footnote></opinion>'
    )
    document = read(json.dumps({"xml_harvard": opinion}))
    assert document.text == "Pell, J.\nThe fee was due.1\n1 In May."
    assert (notes(document), document.report_page_at(20)) == ([("1", "1 In May.")], "210")


def test_an_export_opens_as_its_decision(read, tmp_path):
    (tmp_path / "ferry.txt").write_text(TEXT, "utf-8")
    lexreader.save(lexreader.segment(tmp_path / "ferry.txt"), tmp_path / "ferry.json")
    document = read((tmp_path / "ferry.json").read_bytes())
    assert (document.format, document.text, numbers(document)) == ("json", TEXT, list("1234"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "settings", "text": "Allowed."}', "holds no decision"),
        ("[1, 2, 3]", "holds no decision"),
        ('[{"a": 1}, {"a": 2}]', "holds no decision"),
        ('// saved today\n{"text": "A"}', "damaged at line 1"),
        ("{}", "holds no decision"),
        (json.dumps({"results": [JUDILIBRE, JUDILIBRE]}), "several decisions"),
        (f"{json.dumps(CAP)}\n{json.dumps(CAP)}\n", "several decisions"),
        (json.dumps(COURTLISTENER | {"sub_opinions": ["https://example.org/1/"]}), "does not hold its text"),
        (json.dumps(CAP | {"casebody": {"data": None}}), "does not hold its text"),
        (json.dumps(CAP)[:-1], "cut short"),
        ('{"text": "A",\n "zones": nope}', "damaged at line 2"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_other_json_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)
