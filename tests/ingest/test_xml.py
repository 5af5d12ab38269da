import pytest

from lexreader.core.errors import UnreadableFile
from tests.ingest.samples import PARAGRAPHS, TEXT
from tests.ingest.views import emphasised, lines, notes, numbers

# Each says the same, in its publisher's way.
VOCABULARIES = {
    "Akoma Ntoso": """<akomaNtoso xmlns="urn:akn"><judgment>
        <meta><proprietary><hash>f00</hash></proprietary></meta><header><p><party>Court</party></p></header>
        <level><heading>Tenor</heading><paragraph><num>1.</num><content>
        <p>See <span style="font-style:italic">Quay</span>.<authorialNote marker="1">
        <p>Note.</p></authorialNote></p>
        </content></paragraph></level></judgment></akomaNtoso>""",
    "Formex": """<JUDGMENT><BIB.JUDGMENT><NO.CELEX>6</NO.CELEX></BIB.JUDGMENT>
        <CURR.TITLE><P>Head</P></CURR.TITLE><TITLE><TI><P>Court</P></TI></TITLE>
        <GR.SEQ><TITLE><TI><P>Tenor</P></TI></TITLE><NP.ECR><NO.P>1.</NO.P>
        <TXT>See <HT TYPE="ITALIC">Quay</HT>.<NOTE><P>Note.</P></NOTE></TXT></NP.ECR></GR.SEQ></JUDGMENT>""",
    "Rechtspraak": """<open-rechtspraak><rdf:RDF xmlns:rdf="urn:rdf"><id>f00</id></rdf:RDF>
        <uitspraak xmlns="urn:nl"><uitspraak.info><para>Court</para></uitspraak.info>
        <section><title>Tenor</title><paragroup><nr>1.</nr>
        <para>See <emphasis role="italic">Quay</emphasis>.<footnote-ref linkend="n"/></para>
        </paragroup></section>
        <footnote id="n" label="1"><para>Note.</para></footnote></uitspraak></open-rechtspraak>""",
    "German": """<!DOCTYPE dokument SYSTEM "http://example.invalid/rii.dtd"><dokument><doknr>X1</doknr>
        <gertyp>Court</gertyp><leitsatz/>
        <tenor><dl><dt><a>1.</a></dt><dd><p>See <em>Quay</em>.</p></dd></dl></tenor>
        <publisher>Ministry</publisher></dokument>""",
    "Austrian": """<risdok xmlns="urn:at"><nutzdaten><kzinhalt><absatz>Head</absatz></kzinhalt>
        <absatz>Court</absatz>
        <ueberschrift>Tenor</ueberschrift><absatz><gs>1.</gs><tab/><gs>See </gs><i>Quay</i><gs>.</gs></absatz>
        </nutzdaten></risdok>""",
    "unknown": """<case><court>Court</court><part><heading>Tenor</heading><item><num>1.</num>
        <text>See <cite><i>Quay</i></cite>.<footnote>Note.</footnote></text></item></part></case>""",
}


@pytest.mark.parametrize("name", VOCABULARIES)
def test_vocabularies(read, name):
    document = read(VOCABULARIES[name])
    marker = {"Formex": "(1)", "German": "", "Austrian": ""}.get(name, "1")
    assert document.format == "xml"
    assert lines(document, "paragraph") == ["Court", f"1. See Quay.{marker}"]
    assert lines(document, "heading") == ["Tenor"]
    assert notes(document) == ([(marker, f"{marker} Note.")] if marker else [])
    assert (numbers(document), emphasised(document)) == (["1"], ["Quay"])


def test_formex_quotation_marks_are_elements(read):
    order = '<ORDER><BIB.ORDER/><P>The <QUOT.START CODE="201E"/>fee<QUOT.END CODE="201C"/>.</P></ORDER>'
    assert read(order).text == "The „fee“."


@pytest.mark.parametrize(
    "content", [TEXT, "<![CDATA[" + "".join(f"<p>{text}</p>" for text in PARAGRAPHS) + "]]>"]
)
def test_a_whole_decision_in_one_element(read, content):
    assert read(f"<record><content>{content}</content></record>").text == TEXT


def test_slips_that_leave_the_text_certain(read):
    assert (
        read('\n<?xml version="1.0"?><a><b "id=1">A & B caf&eacute;\x02&lt;1&gt;</b></a>').text
        == "A & B café <1>"
    )


def test_other_damage_is_refused_with_its_line(read):
    with pytest.raises(UnreadableFile, match="line 3"):
        read('<?xml version="1.0"?>\n<a>\n<b>1 < 2</b></a>')


def test_nothing_outside_the_file_is_read(read, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "outside.dtd").write_text('<!ENTITY e "secret">')
    for declaration in (
        f'[<!ENTITY e SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]',
        f'SYSTEM "{(tmp_path / "outside.dtd").as_uri()}"',
        f'[<!ENTITY % p SYSTEM "{(tmp_path / "outside.dtd").as_uri()}"> %p;]',
    ):
        with pytest.raises(UnreadableFile, match="outside the file"):
            read(f'<?xml version="1.0"?><!DOCTYPE x {declaration}><x>It is &e;.</x>')


def test_internal_entities_expand_within_reason(read):
    assert read('<!DOCTYPE x [<!ENTITY c "Court">]><x>The &c;.</x>').text == "The Court."
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(UnreadableFile, match="expand"):
        read(f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]><x>&e10;</x>')


@pytest.mark.parametrize(
    ("content", "declared"),
    [
        (
            '<akomaNtoso><judgment><meta><identification><FRBRWork><FRBRdate date="2031-05-20"/>'
            '<FRBRauthor href="#c"/></FRBRWork></identification><references><TLCOrganization eId="c" '
            'showAs="Fictional Court"/></references><proprietary>'
            "<cite>[2031] FC 1</cite></proprietary></meta>"
            "<header><p><docketNumber>A 1/31</docketNumber></p></header></judgment></akomaNtoso>",
            ("Fictional Court", "2031-05-20", "A 1/31", "[2031] FC 1", None),
        ),
        (
            "<ORDER><BIB.ORDER><REF.CASE><NO.CASE>T-1/31</NO.CASE>"
            '</REF.CASE><NO.ECLI ECLI="ECLI:EU:T:2031:1"/>'
            '<AUTHOR>T</AUTHOR></BIB.ORDER><TITLE><P><DATE ISO="20310520">May</DATE></P></TITLE></ORDER>',
            ("General Court", "2031-05-20", "T-1/31", None, "ECLI:EU:T:2031:1"),
        ),
        (
            "<open-rechtspraak><RDF><Description>"
            "<identifier>ECLI:NL:X:2031:1</identifier><creator>Hof</creator>"
            "<date>2031-05-20</date><zaaknummer>31/1</zaaknummer></Description></RDF><para>Ja.</para>"
            "</open-rechtspraak>",
            ("Hof", "2031-05-20", "31/1", None, "ECLI:NL:X:2031:1"),
        ),
        (
            "<dokument><gertyp>LG</gertyp><gerort>Lindenau</gerort><entsch-datum>20310520</entsch-datum>"
            "<aktenzeichen>4 S 1/31</aktenzeichen><ecli/></dokument>",
            ("LG Lindenau", "2031-05-20", "4 S 1/31", None, None),
        ),
        (
            '<risdok><absatz ct="gericht">OGH</absatz>'
            '<absatz ct="entscheidungsdatum">20.05.2031</absatz></risdok>',
            ("OGH", "2031-05-20", None, None, None),
        ),
        ("<case><court>The court below</court><date>2030-01-01</date></case>", (None,) * 5),
    ],
)
def test_declared_metadata(read, content, declared):
    assert read(content).declared == declared
