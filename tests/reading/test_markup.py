import gzip
import io
import zipfile

import pytest
from helpers import texts_of

import compound_finder as cf
from compound_finder.reading.formats import READERS, format_of
from compound_finder.reading.markup import xml
from compound_finder.reading.request import OpenFile, ReadOptions


def read(name, content, **options):
    """The paragraphs, with a bar between them."""
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    documents = READERS[format_of(name)[0]](OpenFile(stream, name, ReadOptions(**options)))
    return "".join(document.text for document in documents).replace("\n\n", "|")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<p>An <var>oil</var> <x-part>pump</x-part> <label>seal</label>", "An oil pump seal"),
        ('<p hidden>a</p><p style="DISPLAY: none">b</p><p>oil <span hidden>c</span>pump', "oil pump"),
        ('<p hidden="until-found">oil</p>', "oil"),
        ('<div class="navfooter">Next</div><div role="navigation">Up</div><p>oil</p><footer>Legal</footer>', "oil"),
        ('<section id="navigation"><h2>Navigation</h2><p>By stars</section>', "Navigation|By stars"),
        ('<div id="menu"><a href="a">Home</a> <a href="b">Shop</a></div>oil', "oil"),
        ('<div class="toc"><main>oil</main></div>', "oil"),
        ("<article>oil<footer>pump</footer></article>", "oil|pump"),
        ('<title>Oil - Site</title><h1>Oil<a class="headerlink" href="#o">#</a></h1>', "Oil"),
        ('oil<sup><a href="#n">a</a></sup> pump<a href="#m"><sup>[2]</sup></a>', "oil pump"),
        ("the 2<sup>nd</sup> m<sup>2</sup> of CO<sub>2</sub> gas<sup>1,2</sup>", "the 2nd m² of CO2 gas"),
        ("two <code>int</code>s, <del>oil</del><ins>gas</ins> pump", "two …, gas pump"),
        ("oil<br>\npump<br><br>seal", "oil\npump|seal"),
        ('<a href="a">oil</a><a href="b">pump</a>', "oil|pump"),
        ('See <a class="xref" href="b" title="2. Pumps">Section 2, Pumps</a>.', "See …."),
        ('<script src="a"/><p>oil', "oil"),
        ("oil&#xD801; pump", "oil\ufffd pump"),
    ],
)
def test_html(content, expected):
    assert read("a.html", content) == expected


@pytest.mark.parametrize(
    ("name", "start", "encoding", "word"),
    [
        ("a.html", '<meta charset="iso-8859-2">', "iso-8859-2", "złoty"),
        ("a.html", '<meta charset="iso-8859-1">', "cp1252", "œuvre’s"),
        ("a.html", '<meta charset="iso-8859-2">', "utf-8-sig", "złoty"),
        ("a.html", "", "utf-8", "złoty"),
        ("a.html", "", "cp1252", "café’s"),
        ("a.xhtml", '<?xml version="1.0" encoding="iso-8859-2"?>', "iso-8859-2", "złoty"),
        ("a.xml", '<?xml version="1.0" encoding="iso-8859-2"?>', "iso-8859-2", "złoty"),
        ("a.xml", '<?xml version="1.0" encoding="utf-16"?>', "utf-16", "złoty"),
    ],
)
def test_a_declared_encoding_holds(name, start, encoding, word):
    assert read(name, f"{start}<p>The {word} coin</p>".encode(encoding)) == f"The {word} coin"


@pytest.mark.parametrize("name", ["a.html", "a.xml"])
def test_a_given_encoding_goes_before_a_declared_one(name):
    content = '<?xml version="1.0" encoding="iso-8859-1"?><p>złoty</p>'.encode("iso-8859-2")
    assert read(name, content, encoding="iso-8859-2") == "złoty"


def test_xml_in_an_undeclared_encoding_names_the_option():
    with pytest.raises(cf.CompoundFinderError, match="`encoding`"):
        read("a.xml", "<p>café owner</p>".encode("cp1252"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<!DOCTYPE p [<!ENTITY a "oil"><!ENTITY b "<b>&a;</b> pump">]><p>An &b;, &b;</p>', "An oil pump, oil pump"),
        ('<!DOCTYPE p SYSTEM "p.dtd"><p>caf&eacute; &product; owner</p>', "café … owner"),
        ("<rss><text><![CDATA[<p>An <b>oil</b> pump</p><p>seal</p>]]></text></rss>", "An oil pump|seal"),
        ("<s><w>oil</w><w>pump</w><c>.</c></s>", "oil pump."),
        ("<html><body><nav>Up</nav><p><span>oil</span> <span>pump</span></p></body></html>", "oil pump"),
        (
            "<task><prolog><author>Al</author></prolog><p>An oil<fn>Not gas.</fn> <indexterm>x</indexterm>pump"
            '<draft-comment>y</draft-comment></p><p><ph>oil</ph> <my class="+ topic/ph a/my ">pump</my></p>'
            '<p>oil <keyword keyref="k"/> seal</p></task>',
            "An oil pump|Not gas.|oil pump|oil … seal",
        ),
        (
            '<article><p>oil pump<sup><xref ref-type="bibr">1</xref>,<xref>2</xref></sup> by <xref ref-type="bibr">Li'
            "</xref></p><p><sc>oil</sc> <bold>seal</bold></p><ref-list><ref>Pump J</ref></ref-list></article>",
            "oil pump by …|oil seal",
        ),
        (
            "<article><info><title>Oil</title><author>Al</author></info><para>oil<footnote><para>Not gas.</para>"
            "</footnote> pump<indexterm><primary>x</primary></indexterm> in <filename>a b</filename></para></article>",
            "Oil|oil pump in …|Not gas.",
        ),
        (
            '<TEI><p>oil<lb/>pu\n<pb break="no"/><fw>12</fw>\n<lb break="no"/>mp<note>Old.</note> <choice>\n<sic>seel'
            "</sic>\n<corr>seal</corr>\n</choice>s <del>a</del><app><rdg>b</rdg><lem>c</lem></app></p></TEI>",
            "oil pump seals c|Old.",
        ),
        ('<TEI><p>tur-<lb break="no"/>bine</p></TEI>', "tur-\nbine"),
    ],
)
def test_xml(content, expected):
    assert read("a.xml", content) == expected


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(cf.CompoundFinderError, match="broken XML"):
        read("a.xml", f'<!DOCTYPE p [<!ENTITY e0 "oil">{entities}]><p>&e9;</p>')


def test_no_dtd_is_loaded(write):
    dtd = write("a.dtd", '<!ENTITY e "secret">').as_uri()
    assert read("a.xml", f'<!DOCTYPE p SYSTEM "{dtd}" [<!ENTITY % d SYSTEM "{dtd}">%d;]><p>a &e;</p>') == "a …"


def test_the_root_can_call_for_another_reader(monkeypatch):
    monkeypatch.setitem(xml.READERS_BY_ROOT, "other", READERS[".txt"])
    assert read("a.xml", "<Other>oil</Other>") == "<Other>oil</Other>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("A <script> tag\n\noil\n\n```\n<script></script>\n```", "A … tag|oil"),
        ("<style> is a tag\n\noil", "… is a tag|oil"),
        ("<script>\nlet a\n</script>\n\noil", "oil"),
        ("the oil <name> pump, <b>seal</b>", "the oil … pump, seal"),
        ("".join("  " * n + "- a\n" for n in range(30)) + "\noil", "a|" * 30 + "oil"),
        ("oil[^1] pump\n\n[^1]: Gas\n\n[^2]: Seal", "oil pump|Gas|Seal"),
        ("# Oil {#oil}\n\n> [!NOTE]\n> pump\n\n:::tip\nseal\n:::", "Oil|pump|seal"),
        ("!!! note\n\n    oil pump", "Note|oil pump"),
        (r"pay $5 or $6 for $\alpha x$ oil {{ site.name }}", "pay $5 or $6 for … oil …"),
        ("---\r\n# comment\r\ntitle: a\r\n---\r\noil", "oil"),
    ],
)
def test_markdown(content, expected):
    assert read("a.md", content) == expected


def test_markdown_too_deep_to_parse_is_refused():
    with pytest.raises(cf.CompoundFinderError, match="nested too deeply"):
        read("a.md", ">" * 300 + " oil")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (":orphan:\n\nOil\n===\n\n*oil* pump [1]_ ``a b``::\n\n  code\n\n.. [1] Gas\n.. c", "Oil|oil pump …:|Gas"),
        ("An |p| seal\n\n.. |p| replace:: oil pump", "An oil pump seal"),
        (":term:`oil` pump, :func:`a.b`, :ref:`gas seal <x>`", "oil pump, …, gas seal"),
        (".. py:function:: f(a)\n   :noindex:\n\n   oil pump\n\n.. toctree::\n\n   intro", "oil pump"),
        (".. versionadded:: 2.0 oil\n   pump\n\n.. code-block:: c\n   :linenos:\n\n   int a", "oil pump"),
        ("=== ===\noil pump seal\na    b\nlonger c\n=== ===", "oil pump seal|a|b|longer c"),
        pytest.param("oil " * 3000, ("oil " * 3000).strip(), id="long line"),
    ],
)
def test_restructured_text(content, expected):
    assert read("a.rst", content) == expected


def test_restructured_text_includes_nothing(write):
    path = write("secret.txt", "secret")
    source = f"oil\n\n.. include:: {path}\n\n.. raw:: html\n   :file: {path}\n\n.. csv-table::\n   :file: {path}\n"
    assert read("a.rst", source) == "oil"


def book(changes):
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": '<package><manifest><item id="a" href="a.xhtml"/><item id="z" href="../z%201.xhtml"/>'
        '<item id="n" href="n.xhtml" properties="nav"/></manifest>'
        '<spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>',
        "b/n.xhtml": "<p>Contents</p>",
        "b/a.xhtml": "<p>gas&nbsp;seal<br>",
        "z 1.xhtml": '<p xmlns:e="http://www.idpf.org/2007/ops">oil<a e:type="noteref">a</a> pump</p>',
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in (members | changes).items():
            if content:
                archive.writestr(name, content)
    return data.getvalue()


def test_a_book_is_read_in_the_order_of_its_spine():
    assert read("a.epub", book({})) == "oil pump|gas\xa0seal"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"b/a.xhtml": None}, "lacks 'b/a.xhtml'"),
        ({"META-INF/encryption.xml": '<e><CipherReference URI="b/a.xhtml"/></e>'}, "DRM"),
    ],
)
def test_a_book_is_not_read_in_part(changes, cause):
    with pytest.raises(cf.CompoundFinderError, match=cause):
        read("a.epub", book(changes))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.resx", '<?xml version="1.0"?><root/>'),
        ("a.tex.gz", gzip.compress(b"An oil pump", mtime=0)),
        ("paper", "% draft\n\\documentclass{article}"),
    ],
    ids=["xml", "tex", "no extension"],
)
def test_other_markup_is_refused(write, name, content):
    with pytest.raises(cf.CompoundFinderError, match="markup would be counted as prose"):
        texts_of(write(name, content))


def test_prose_under_any_name_is_read_and_markup_in_a_folder_passed_over(write):
    assert texts_of(write("chat.log", "<al> The pump failed.")) == ["<al> The pump failed."]
    write("texts/page", "<!doctype html><p>oil")
    assert texts_of(write("texts/notes", "It failed.").parent) == ["It failed."]
