import json
import lzma
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts/prepare_text.py"
FIRST = "The water pump feeds the tank."
SECOND = "A check valve stops the flow."


def run(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


def prepared(source, *files):
    output = files[0].with_name("corpus.jsonl.xz")
    assert run(source, output, *files).returncode == 0
    return [json.loads(line)["text"] for line in lzma.decompress(output.read_bytes()).splitlines()]


def test_wikipedia_loses_titles_and_headings(write):
    article = '<doc id="1" title="T">\nA long title of many more words\n\nHistory.\n{}\n\n</doc>\n'
    assert prepared("wikipedia", write("wiki_00", article.format(FIRST) + article.format(SECOND))) == [FIRST, SECOND]


def test_oanc_lines_are_unwrapped(write):
    text = f"\n  Methods\n  \n  The water pump\n  feeds the tank.\n  \n  {SECOND}\n"
    assert prepared("oanc", write("paper.txt", text)) == [f"{FIRST}\n{SECOND}"]


def test_openstax_gives_each_listed_module_once(write):
    module = '<document xmlns="http://cnx.rice.edu/cnxml"><content><para>{}</para></content></document>'
    marked_up = "The <term>water pump</term> feeds<footnote>See below</footnote> the tank."
    write("modules/m1/index.cnxml", module.format(marked_up))
    write("modules/m2/index.cnxml", module.format(f"<note><para>{SECOND}</para></note>"))
    write("modules/m3/index.cnxml", module.format("No book lists this module at all."))
    book = '<collection xmlns="http://cnx.rice.edu/collxml"><module document="m1"/>{}</collection>'
    first = write("collections/a.collection.xml", book.format(""))
    second = write("collections/b.collection.xml", book.format('<module document="m2"/>'))
    assert prepared("openstax", first, second) == [FIRST, SECOND]


def test_an_input_is_not_taken_for_the_output(write):
    first = write("a.txt", FIRST)
    assert "must end in .jsonl.xz" in run("oanc", first, write("b.txt", SECOND)).stderr
    assert first.read_text() == FIRST


def test_files_of_another_source_are_refused(write, tmp_path):
    assert "no wikipedia text" in run("wikipedia", tmp_path / "out.jsonl.xz", write("a.txt", FIRST)).stderr
