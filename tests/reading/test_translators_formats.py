import io
import zipfile

import pytest
from helpers import frequencies

import compound_finder as cf
from compound_finder.core.errors import UnreadableFileError
from compound_finder.reading.formats import READERS
from compound_finder.reading.messages import message_paragraphs
from compound_finder.reading.request import OpenFile, ReadOptions


def read(suffix, content, **options):
    """The paragraphs, with a bar between them."""
    data = content if isinstance(content, bytes) else content.encode()
    documents = READERS[suffix](OpenFile(io.BytesIO(data), "a", ReadOptions(**options)))
    return "".join(document.text for document in documents).replace("\n\n", "|")


def tmx(segment, language="EN-GB"):
    german = '<tuv xml:lang="de"><seg>Pumpe</seg></tuv>'
    return (
        f'<tmx><body><tu>{german}<tuv xml:lang="{language}"><note>n</note><seg>{segment}</seg></tuv></tu></body></tmx>'
    )


def xliff(units, source="en", target="de"):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file source-language="{source}" target-language="{target}"><body>{units}</body></file></xliff>'
    )


def po(entries, language="de", header=""):
    return f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"{header}\\n"\n\n{entries}\n'


def srt(*cues):
    return "".join(f"{n}\r\n00:00:0{n},000 --> 00:00:0{n},800\r\n{c}\r\n\r\n" for n, c in enumerate(cues))


def flat_odt(body):
    prefixes = {"o": "office", "t": "text", "s": "style", "d": "drawing", "p": "presentation"}
    spaces = " ".join(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for p, name in prefixes.items())
    return f"""<o:document {spaces}><o:styles>
    <s:style s:name="Up" s:family="text"><s:text-properties s:text-position="super 58%"/></s:style>
    <s:style s:name="Off" s:family="text"><s:text-properties t:display="none"/></s:style>
    <s:style s:name="P1" s:family="paragraph" s:parent-style-name="Preformatted_20_Text"/>
    </o:styles><o:body><o:text>{body}</o:text></o:body></o:document>"""


def package(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Sa&ve the _oil ~pump (&S)", "Save the oil pump"),
        ("Pass_word for R&D, AT&T and file_name", "Password for R&D, AT&T and file_name"),
        ("&notes and &notice; in caf&eacute;s", "notes and … in cafés"),
        ("oil%spump %(n)5.2f {0} ${x} %1$s %NAME% tank", "oil … pump … … … … … tank"),
        ("a 50% share, 5%% more", "a 50% share, 5% more"),
        ("<b>oil</b> pump<sup>2</sup><p>tank <file> size", "oil pump|tank … size"),
        ("an oil\npump\nWater tank\tsize", "an oil pump|Water tank|size"),
        ("{n, plural, one {# oil pump} other {pumps}}", "… oil pump|pumps … …"),
    ],
)
def test_messages(message, expected):
    assert "|".join(message_paragraphs(message)) == expected


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("oil <bpt>{\\b </bpt>p<ept>}</ept>ump", "oil pump"),
        ("oil<ph>&lt;br/&gt;</ph>pump <ph>{1}</ph> tank", "oil pump … tank"),
        ("wind tur<ph/>bine, water<ph/>pump", "wind turbine, water … pump"),
        ("oil <hi>pump</hi><ph>{\\footnote <sub>A note</sub>}</ph>.", "oil pump … .|A note"),
        ("the Oil\n\t\tPump", "the Oil Pump"),
    ],
)
def test_tmx_codes(segment, expected):
    assert read(".tmx", tmx(segment)) == expected


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-2"])
def test_a_declared_encoding_holds(encoding):
    data = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">{tmx("złoty")}'
    assert read(".tmx", data.encode(encoding)) == read(".xml", data.encode(encoding)) == "złoty"


def test_no_other_file_is_loaded(write):
    entity = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{write("other.txt", "oil pump").as_uri()}">]>'
    with pytest.raises(UnreadableFileError, match="segments are empty"):
        read(".tmx", entity + tmx("&x;"))


def test_xliff_with_an_english_target():
    units = """<trans-unit><source>Pumpe</source><target><mrk mtype="seg">oil <mrk mtype="x-sdl-deleted">can </mrk><g
    >pump</g></mrk><mrk mtype="seg">tank</mrk></target><alt-trans><target>hint</target></alt-trans></trans-unit>
    <trans-unit><source>Rohr</source><target state="needs-translation">Rohr</target></trans-unit>"""
    assert read(".sdlxliff", xliff(units, "de", "en-US")) == "oil pump|tank"


def test_xliff_2():
    job = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" xmlns:m="m" srcLang="en" trgLang="fr"><file><unit>
    <m:matches><m:match><source>hint</source></m:match></m:matches>
    <originalData><data id="d">&lt;br/&gt;</data></originalData>
    <segment><source><pc>oil</pc><ph dataRef="d"/>pu<sm/>mp</source><target>pompe</target></segment>
    <segment><source>tank</source></segment></unit></file></xliff>"""
    assert read(".xlf", job) == "oil pump|tank"


def test_po_sides():
    entries = 'msgctxt "c"\nmsgid "oil "\n"pump"\nmsgid_plural "pumps"\nmsgstr[0] "x"\n\n#~ msgid "old"\n#~ msgstr "y"'
    assert read(".po", po(entries)) == "oil pump|pumps"
    entries = 'msgid "Münze"\nmsgstr "złoty"\n\n#, fuzzy\nmsgid "a"\nmsgstr "guess"\n\nmsgid "Rohr"\nmsgstr ""'
    header = 'X-Source-Language: de\\n"\n"Content-Type: text/plain; charset=ISO-8859-2'
    assert read(".po", po(entries, "en_GB", header).encode("iso-8859-2")) == "złoty"


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["{\\an8}The <i>oil</i>", "pump &amp; tank"], "The oil pump & tank"),
        (["The oil...", "...pump"], "The oil pump"),
        (["- the oil\r\n- pump it", "MAN 2: [door slams] tank"], "the oil|pump it|tank"),
        (["Ann Lee: the oil", "Ann Lee: pump", "Bo: tank"], "the oil pump|tank"),
        (["♪ oil pump ♪", "Water tank"], "oil pump|Water tank"),
    ],
)
def test_srt(cues, expected):
    assert read(".srt", srt(*cues)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_vtt(line_end):
    source = (
        "WEBVTT title\n\nSTYLE\n::cue { color: red }\n\nfirst cue\n00:01.000 --> 00:02.000 line:0\n \n"
        "the<00:01.100><c> old</c><00:01.500> oil\n\nNOTE check this\n\n"
        "second cue\n00:02.000 --> 00:03.000\nthe old oil\npump\n\n00:03.000 --> 00:04.000\n<v.loud Bo>water\n\n"
        "00:14.000 --> 00:15.000\ntank\n"
    )
    assert read(".vtt", source.replace("\n", line_end)) == "the old oil pump|water|tank"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<t:h>oil<t:s/>pu<t:bookmark/>mp<t:tab/>tank\n size</t:h>", "oil pump|tank size"),
        (
            "<t:p>oil<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>Note</t:p></t:note-body></t:note>"
            "<o:annotation><t:p>Why?</t:p></o:annotation> pump<d:frame><t:p>Box</t:p></d:frame></t:p>",
            "oil pump|Note|Box",
        ),
        ("<t:tracked-changes><t:deletion><t:p>old</t:p></t:deletion></t:tracked-changes><t:p>new</t:p>", "new"),
        ('<t:p>2<t:span t:style-name="Up">nd</t:span> pump<t:span t:style-name="Up">12</t:span></t:p>', "2nd pump"),
        ('<t:p>oil <t:span t:style-name="Off">can </t:span>pump</t:p><t:p t:style-name="P1">ls</t:p>', "oil pump"),
        ('<d:frame p:class="footer"><t:p>Firm</t:p></d:frame><p:notes><t:p>Say</t:p></p:notes>', "Say"),
    ],
)
def test_opendocument(body, expected):
    assert read(".fodt", flat_odt(body)) == expected
    assert read(".odt", package({"content.xml": flat_odt(body)})) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"{\header Page}oil{\super\chftn{\*\footnote\chftn Note}} pump\par tank\cell size", "oil pump|tank|size|Note"),
        (r"oil {\v can }{\deleted tin }\v x\v0 pump{\super 12} 2{\super nd}", "oil pump 2nd"),
        (r'{\field{\*\fldinst{HYPERLINK "a.html"}}{\fldrslt{\ul oil}}} pump', "oil pump"),
        (r"\ansicpg1250 z\'b3oty caf\u233? \u-10179?\u-8704?", "złoty café 😀"),
        (r"\mac caf\'8e", "café"),
        (r"{\listtext 1.}oil {\pict\bin2 }{}pump", "oil pump"),
        (r"oil{\shp{\*\shpinst{\shptxt Box}}{\shprslt{\*\do{\dptxbxtext Box}}}} pump", "oil pump|Box"),
    ],
)
def test_rtf(body, expected):
    assert read(".rtf", r"{\rtf1\ansi " + body + "}") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_rtf_with_unescaped_letters(encoding):
    assert read(".rtf", r"{\rtf1\ansi\ansicpg1250 złoty}".encode(encoding)) == "złoty"


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        (".tmx", tmx("pompe", "fr"), "no English side: its languages are de, fr"),
        (".tmx", "<map/>", "not TMX"),
        (".xlf", xliff("<trans-unit><source>Rohr</source></trans-unit>", "de", "en"), "not yet translated"),
        (".po", po('msgid "menu.open"\nmsgstr "Öffnen"'), "originals are keys"),
        (".po", po('msgid "Die Pumpe wurde gestern wieder vollständig repariert"\nmsgstr "x"', "fr"), "another lang"),
        (".po", po('msgid "oil pu'), "cut short"),
        (".srt", "Plain prose.", "not SRT"),
        (".srt", srt("oil") + "2\n00:03 --> 00:04\npump", "00:03 --> 00:04"),
        (".rtf", r"{\rtf1 oil", "cut short"),
        (".odt", package({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
    ],
)
def test_refusals_name_the_cause(suffix, content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(suffix, content)


def test_a_compound_runs_over_cues_but_not_over_a_placeholder(write):
    film = write("a.srt", srt("They repaired the wind", "turbine."))
    catalogue = write("a.pot", 'msgid "We sold the oil %s pump."\nmsgstr ""\n')
    assert frequencies(cf.Corpus.from_paths([film, catalogue]), min_count=1) == {"wind turbine": 1}
