"""Reading captions. Every court and case here is invented."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.document import DeclaredMetadata
from lexreader.ingest.prose.plain import read_text
from lexreader.text.metadata.reader import read_details


def read(language, caption):
    return tuple(v or "" for v in read_details(read_text(caption.replace(" / ", "\n\n")), language)[1:4])


# fmt: off
@pytest.mark.parametrize(("language", "caption", "expected"), [
    ("en", "IN THE HIGH COURT OF WESTMARCH / Case No: HC-2031-77 / "
           "Hearing: 2 May 2031 / Decided: May 20, 2031",
     ("High Court of Westmarch", "2031-05-20", "HC-2031-77")),
    ("en", "Oakes v Larch [2031] WHC 7 (20 May 2031) / On appeal from the Eastmere County Court",
     ("", "2031-05-20", "")),
    ("de", "Landgericht Lindenau / Urteil vom 6. Februar 2031 / Az.: 4 S 112/30",
     ("Landgericht Lindenau", "2031-02-06", "4 S 112/30")),
    ("fr", "Cour d’appel de Valmont, n° RG 30/01873 / Arrêt du 1er août 2031",
     ("Cour d’appel de Valmont", "2031-08-01", "30/01873")),
    ("cs", "sp. zn. 31 A 58/2030 / Krajský soud v Březině rozhodl takto: / V Březině dne 27. února 2031",
     ("Krajský soud v Březině", "2031-02-27", "31 A 58/2030")),
    ("pl", "Sygn. akt II CSK 12/30 / W Y R O K / Dnia 5 listopada 2031 r. / "
           "Sąd Okręgowy w Brzezinie w składzie:",
     ("Sąd Okręgowy w Brzezinie", "2031-11-05", "II CSK 12/30")),
    ("en", "JUDGMENT OF THE COURT / 20 May 2031 / In Case C\u2011999/31,",
     ("Court of Justice of the European Union", "2031-05-20", "C-999/31")),
    ("en", "Argued 2 May 2031 / No. 31-77 / Consolidated with / No. 31-78", ("", "", "31-77")),
    ("en", "Circuit Court for Eastmere / Case No. 30-C-9 / IN THE APPELLATE COURT / OF WESTMARCH / "
           "No. 31-911",
     ("Appellate Court of Westmarch", "", "31-911")),
    ("en", "IN THE WESTMARCH EMPLOYMENT AND / RENTS TRIBUNAL / No. 56,783-CA",
     ("Westmarch Employment and Rents Tribunal", "", "56,783-CA")),
    ("cs", "I.ÚS 999/30 ze dne 19. 12. 2031 / V Brně dne 19. prosince 2031",
     ("", "2031-12-19", "I.ÚS 999/30")),
    ("pl", "Sąd Okręgowy w składzie:", ("Sąd Okręgowy", "", "")),
    ("hr", "Broj: U-12/2030 / Brezje, 5. listopada 2031.", ("", "2031-10-05", "U-12/2030")),
    ("es", "Audiencia Provincial de Almenara / Sentencia núm. 214/2031 / En Almenara, a 3 de abril de 2031.",
     ("Audiencia Provincial de Almenara", "2031-04-03", "214/2031")),
    ("ru", "Дело № 2-17/2031 / 14 мая 2031 года / Озёрный районный суд",
     ("Озёрный районный суд", "2031-05-14", "2-17/2031")),
    ("ja", "令和12年（ワ）第25号 / 令和13年3月27日 判決 / 北浜地方裁判所",
     ("北浜地方裁判所", "2031-03-27", "令和12年（ワ）第25号")),
    ("zh", "湖山市中级人民法院 / 民事判决书 / （2031）湖01民终123号",
     ("湖山市中级人民法院", "", "（2031）湖01民终123号")),
])
def test_a_caption_is_read(language, caption, expected):
    assert read(language, caption) == expected


@pytest.mark.parametrize(("language", "caption"), [
    ("en", "Decided: 05/06/2031"),
    ("en", "Argued 2 May 2031 / Appeal from the District Court of Eastmere, No. 31-CV-7"),
    ("en", "Decided: 31 February 2031 / Case No: 322 of 20 31"),
    ("en", "The claimant was hurt on 2 May 2031 and sued in the Eastmere County Court under rule 12/3."),
    ("de", "Tenor / Die Berufung gegen das Urteil des Landgerichts Lindenau vom 6. Februar 2031, "
           "Az. 4 S 1/30, wird verworfen."),
    ("en", "The Court entered the following order: / AS LAID DOWN BY THE SUPREME COURT"),
    ("en", "Appeal from the Chancery Court for Eastmere / No. 30-0287-IV"),
    ("de", "Zustimmend: / LG Lindenau, U. v. 6.2.2031 / Gründe / Landgericht Lindenau"),
    ("de", "Das Landgericht ist der Auffassung, die Klage sei verspätet."),
    ("de", "Vorinstanz: / Amtsgericht Lindenau, 6. Februar 2031"),
])
def test_what_is_doubtful_or_another_courts_stays_blank(language, caption):
    assert read(language, caption) == ("", "", "")


@pytest.mark.parametrize(("language", "caption", "field", "expected"), [
    ("de", "ECLI:DE:BVerwG:2031:280731U7C3.30.0 / URTEIL / BVerwG 7 C 3.30 / Az: OVG 12 B 2.29", "number",
     "7 C 3.30"),
    ("de", "Gründe / Die Klage ist unbegründet. / Lindenau, den 18. Oktober 2031", "date", "2031-10-18"),
    ("en", "2 May 2031 / 20 May 2031 / JUDGMENT OF THE COURT", "date", "2031-05-20"),
    ("en", "Filed 7/20/31 / IN THE COURT OF APPEAL", "date", "2031-07-20"),
    ("en", "Argued: April 20, 2031 / Decided: 05/06/2031", "date", "2031-05-06"),
    ("en", "Declined to Follow by Yew Tools, Inc. v. Fir, 4th Cir., May 3, 2033 / 512 F.3d 81", "date", None),
    ("es", "Almenara, veintidós de enero de dos mil treinta y uno. / VISTOS:", "date", "2031-01-22"),
    ("lv", "ECLI:LV:AT:2030:77 / SPRIEDUMS / 18.02.2031.", "date", None),
    ("pl", "WYROK / z dnia 15 stycznia 2031 r.", "date", "2031-01-15"),
    ("zh", "湖山市中级人民法院 / 驳回上诉。 / 审判长 林某 / 二〇三一年五月二十六日", "date", "2031-05-26"),
    ("en", "Easter Term / [2031] WSC 18 / On appeal from: [2030] WCA 9", "citation", "[2031] WSC 18"),
    ("en", "Easter Term / On appeal from: [2030] WCA 9", "citation", None),
    ("en", "Oakes v Larch / County Court / Cases cited / Yew v Fir [2030] WCA 9", "citation", None),
    ("en", "Oakes v Larch / 512 F.3d 81", "citation", "512 F.3d 81"),
    ("nl", "HOGE RAAD / ECLI:NL:HR:2031:77", "citation", "ECLI:NL:HR:2031:77"),
])
def test_its_own_is_told_from_the_others(language, caption, field, expected):
    assert getattr(read_details(read_text(caption.replace(" / ", "\n\n")), language), field) == expected


@pytest.mark.parametrize(("language", "caption", "number"), [
    ("en", "IN THE SUPREME COURT / CIVIL APPEAL NO. 412 OF 2030 / (Arising out of SLP (C) No. 977 of 2029) / "
           "NEW DELHI; / MAY 20, 2031.", "412 OF 2030"),
    ("en", "FEDERAL COURT / File number: NSD 412 of 2030 / Date of judgment: 20 May 2031", "NSD 412 of 2030"),
    ("en", "DISTRICT COURT / No. 30 Civ. 9411(ABC) / May 20, 2031.", "30 Civ. 9411(ABC)"),
    ("en", "IN THE COURT OF APPEAL / ABCHCVAP2030/0025 / 2031: April 2; May 20.", "ABCHCVAP2030/0025"),
    ("en", "Supreme Court No. S-19911 / Superior Court No. 3XY-29-06026 CI / Filed May 20, 2031", "S-19911"),
    ("en", "Opinion No. 28911 / Case No. 2030-002019 / Filed May 20, 2031", "2030-002019"),
    ("en", "Case No. 30-911 / Given this twentieth day of May, two thousand and thirty-one.", "30-911"),
    ("en", "Appeal from: Oakes v Larch / File number: VID 41 of 2030 / Date of judgment: 20 May 2031",
     "VID 41 of 2030"),
    ("pt", "Agravo Nº 5009911-92.2030.4.02.0000 / PROCESSO ORIGINÁRIO: 5009977-97.2029.4.02.5110 / "
           "Lisboa, 20 de maio de 2031", "5009911-92.2030.4.02.0000"),
    ("nl", "RECHTBANK ZEEDAM / Zaaknummer: 30/4127 / Datum uitspraak: 20 mei 2031", "30/4127"),
    ("de", "Bundesgericht / 4A_911/2030 / Urteil vom 20. Mai 2031", "4A_911/2030"),
    ("fr", "Pourvoi n° 30-14.127 / Ainsi prononcé le vingt mai deux mille trente et un.", "30-14.127"),
    ("it", "TRIBUNALE DI VALDORO / R.G. n. 4127/2030 / Così deciso in Valdoro, il 20 maggio 2031.",
     "4127/2030"),
    ("es", "EXPEDIENTE N°95911-2030 / Almenara, veinte (20) de mayo de 2031.", "95911-2030"),
    ("pt", "Processo n.º 412/30.5T8ABC.L1 / Lisboa, vinte de maio de dois mil e trinta e um",
     "412/30.5T8ABC.L1"),
    ("ro", "Dosar nr. 412/2/2030 / Şedinţa publică din 20 mai 2031", "412/2/2030"),
    ("da", "HØJESTERETS DOM / afsagt tirsdag den 20. maj 2031 / Sag BS-4127/2030-HJR", "BS-4127/2030-HJR"),
    ("no", "HR-2031-911-A / DOM / avsagt 20. mai 2031", "HR-2031-911-A"),
    ("fi", "Diaarinumero: S2030/412 / Antopäivä: 20.5.2031", "S2030/412"),
    ("id", "PUTUSAN / Nomor 412/Pdt.G/2030/PN Abc / Diputuskan tanggal 20 Mei 2031", "412/Pdt.G/2030/PN Abc"),
    ("vi", "Bản án số: 41/2031/DS-PT / Ngày 20 tháng 5 năm 2031", "41/2031/DS-PT"),
    ("mt", "Rikors numru 412/2030 / Seduta ta’ 20 ta’ Mejju 2031", "412/2030"),
    ("az", "İş № 2-412/2030 / QƏRAR / 20 may 2031-ci il", "2-412/2030"),
    ("kk", "№ 6001-30-4127 / ҚАУЛЫ / 2031 жылғы 20 мамыр", "6001-30-4127"),
    ("ko", "사건 2030다41277 / 판결선고 2031. 5. 20.", "2030다41277"),
    ("ar", "الطعن رقم 41 لسنة 2030 / جلسة ٢٠ مايو ٢٠٣١", "41/2030"),
])
def test_the_forms_of_many_countries(language, caption, number):
    assert read(language, caption)[1:] == ("2031-05-20", number)
# fmt: on


def test_markup_comes_before_the_words():
    declared = DeclaredMetadata("Fen Court", "2031-05-20", "FC 1/31", None, "ECLI:ZZ:FC:2031:1")
    document = replace(read_text("County Court\n\nDecided: 2 May 2031"), declared=declared)
    assert read_details(document, "en")[1:] == (*declared[:3], declared.ecli)


@given(
    st.lists(
        st.sampled_from([*"v.,:/-()[]№ \n\n", "and", "Court", "No.", "31", "2031", "May", "Between"]),
        min_size=1,
    )
)
def test_any_caption_gives_a_title(pieces):
    assert read_details(read_text("A" + " ".join(pieces)), "en").title
