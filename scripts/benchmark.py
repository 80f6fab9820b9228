"""Words a second and peak memory of compound-finder and its peers, on any corpus, in one run.

    python scripts/benchmark.py [CORPUS...] [--html FOLDER] [--pdf FILE] [--only ROW...]

Each row runs alone in a process of its own, start-up included, and peak memory is that of its largest process.
The peers go from plain text to a ranked list on one core: the corpus is unpacked for them, off the clock.
`transform` and `gensim-transform` time only the joining of the corpus's first sentences, after fitting on them.
`first-row` is the wait for the first compound of the sample text.
The peers need gensim, NLTK and a spaCy pipeline. Runs on Linux and macOS.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

SAMPLE = Path(__file__).parent.parent / "resources" / "sample.txt"
# Slow contenders get only the start of the corpus.
MOST_WORDS = {"nltk": 10_000_000, "spacy": 500_000, "transform": 1_000_000, "gensim-transform": 1_000_000}
VECTOR_FLAGS = re.compile(r"\b(?:sse4_2|fma|avx\w*|amx\w*|asimd\w*|sve\w*|i8mm|neon|feat_dotprod|feat_i8mm)\b")


def gensim_phrases(texts: Iterator[str], _: str) -> None:
    from gensim.models.phrases import Phrases
    from gensim.utils import simple_preprocess

    tokens = list(map(simple_preprocess, texts))
    Phrases(Phrases(tokens).freeze()[tokens]).export_phrases()


def nltk_collocations(texts: Iterator[str], _: str) -> None:
    from nltk import BigramAssocMeasures, BigramCollocationFinder, wordpunct_tokenize

    finder = BigramCollocationFinder.from_documents(wordpunct_tokenize(text.lower()) for text in texts)
    finder.apply_freq_filter(2)
    finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)


def spacy_loop(texts: Iterator[str], model: str) -> None:
    import spacy

    docs = spacy.load(model, exclude=["parser", "ner"]).pipe(texts)
    Counter((a.lower_, b.lemma_) for doc in docs for a, b in pairwise(doc) if a.pos_ == b.pos_ == "NOUN").most_common()


def sentences_of(texts: Iterator[str]) -> list[str]:
    return [sentence for text in texts for sentence in re.split(r"(?<=[.?!])\s+", text)]


def our_transform(texts: Iterator[str], _: str) -> float:
    from compound_finder import CompoundFinder

    sentences = sentences_of(texts)
    finder = CompoundFinder().fit(sentences)
    started = time.perf_counter()
    finder.transform(sentences)
    return time.perf_counter() - started


def gensim_transform(texts: Iterator[str], _: str) -> float:
    from gensim.models.phrases import Phrases
    from gensim.utils import simple_preprocess

    sentences = sentences_of(texts)
    frozen = Phrases(map(simple_preprocess, sentences)).freeze()
    started = time.perf_counter()
    [frozen[simple_preprocess(sentence)] for sentence in sentences]
    return time.perf_counter() - started


# One that returns seconds is judged by those, and any other by its whole process.
LIBRARY_CALLS = {
    "gensim": gensim_phrases,
    "nltk": nltk_collocations,
    "spacy": spacy_loop,
    "transform": our_transform,
    "gensim-transform": gensim_transform,
}


def call_library(name: str, plain_text: str, spacy_model: str) -> None:
    words = 0

    def paragraphs() -> Iterator[str]:
        nonlocal words
        with Path(plain_text).open(encoding="utf-8") as lines:
            for line in lines:
                if words >= MOST_WORDS.get(name, float("inf")):
                    return
                words += line.count(" ") + 1
                yield line.rstrip("\n")

    seconds = LIBRARY_CALLS[name](paragraphs(), spacy_model)
    print(json.dumps({"words": words, "seconds": seconds}))


@dataclass(frozen=True)
class PlainText:
    """A corpus as one file, with a paragraph on each line."""

    path: Path
    words: int


@cache
def unpack(paths: tuple[str, ...], folder: Path) -> PlainText:
    from compound_finder.reading.documents import SourceReader
    from compound_finder.reading.request import ReadOptions
    from compound_finder.reading.sources import find_sources

    words = 0
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
        for source in find_sources(list(paths), folder, Counter()):
            for document in SourceReader(source, ReadOptions(), Counter()):
                for line in filter(None, document.text.split("\n")):
                    words += line.count(" ") + 1
                    print(line, file=file)
    return PlainText(Path(file.name), words)


@dataclass(frozen=True)
class Row:
    inputs: tuple[str, ...]
    command: list[str] | None = None  # compound-finder's arguments; without them, the row is a library call
    one_core: bool = False
    needs_index: bool = False


def all_rows(options: argparse.Namespace, index: str) -> dict[str, Row]:
    corpus = tuple(options.corpus)
    rows = {"first-row": Row((str(SAMPLE),), ["extract", str(SAMPLE)])}
    for name, inputs in {"extract": corpus, "html": tuple(options.html), "pdf": tuple(options.pdf)}.items():
        rows[f"{name}-one-core"] = Row(inputs, ["extract", *inputs, "--jobs", "1"], one_core=True)
        rows[name] = Row(inputs, ["extract", *inputs])
    rows |= {name: Row(corpus, one_core=True) for name in LIBRARY_CALLS}
    rows["index"] = Row(corpus, ["index", *corpus, "-o", index])
    on_index = {
        "extract-from-index": ["extract", index],
        "kwic": ["kwic", index, options.query],
        "collocates": ["collocates", index, options.query],
        "embed": ["embed", index],
        "compose": ["compose", index],
    }
    return rows | {name: Row(corpus, command, needs_index=True) for name, command in on_index.items()}


def chosen_rows(rows: dict[str, Row], only: list[str] | None) -> dict[str, Row]:
    names = set(only or (name for name, row in rows.items() if row.inputs))
    for name in sorted(names):
        if name not in rows:
            sys.exit(f"There is no row {name}. The rows are {', '.join(rows)}.")
        if not rows[name].inputs:
            sys.exit(f"The row {name} has no input: give a corpus, --html or --pdf.")
    if any(rows[name].needs_index for name in names):
        names.add("index")
    return {name: row for name, row in rows.items() if name in names}


@dataclass(frozen=True)
class Measurement:
    seconds: float
    seconds_to_first_row: float
    peak_megabytes: int
    first_line: bytes


def measure(line: list[str], *, one_core: bool) -> Measurement:
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1") if one_core else {}
    with tempfile.TemporaryFile() as errors, Path(os.devnull).open("wb") as nowhere:
        started = time.perf_counter()
        process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=errors, env=os.environ | threads)
        first_line = process.stdout.readline()
        process.stdout.readline()  # a table's first row follows its header
        first_row = time.perf_counter() - started
        shutil.copyfileobj(process.stdout, nowhere)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(line)} failed:\n{errors.read().decode()}")
    return Measurement(seconds, first_row, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10), first_line)


def print_processor() -> None:
    import numpy  # noqa: F401 (threadpoolctl sees only the libraries that are loaded)
    from threadpoolctl import threadpool_info

    if sys.platform == "darwin":
        settings = subprocess.check_output(["sysctl", "hw.optional"], text=True).lower().splitlines()
        features = " ".join(line for line in settings if line.endswith(": 1"))
    else:
        features = Path("/proc/cpuinfo").read_text()
    flags = sorted(set(VECTOR_FLAGS.findall(features)))
    kernels = {library["architecture"] for library in threadpool_info() if library["internal_api"] == "openblas"}
    print(f"Cores: {os.cpu_count()}")
    print(f"Vector instructions of the processor, for the tagger: {' '.join(flags) or 'unknown'}")
    print(f"OpenBLAS's kernel, for NumPy's matrix products: {' '.join(sorted(kernels)) or 'not in use'}")
    print("gensim's Phrases and NLTK count in Python dictionaries, and use neither.\n")


def benchmark(options: argparse.Namespace, folder: Path) -> None:
    index = folder / "index"
    rows = chosen_rows(all_rows(options, str(index)), options.only)
    print_processor()
    print("| Run | Words | Seconds | Words/s | Peak MB |\n|---|--:|--:|--:|--:|")
    footnote = ""
    for name, row in rows.items():
        text = unpack(row.inputs, folder)
        if row.command:
            run = measure([sys.executable, "-m", "compound_finder", *row.command], one_core=row.one_core)
            words, seconds = text.words, run.seconds_to_first_row if name == "first-row" else run.seconds
        else:
            line = [sys.executable, __file__, str(text.path), "--spacy-model", options.spacy_model, "--call", name]
            run = measure(line, one_core=row.one_core)
            result = json.loads(run.first_line)
            words, seconds = result["words"], result["seconds"] or run.seconds
        print(f"| {name} | {words:,} | {seconds:,.2f} | {words / seconds:,.0f} | {run.peak_megabytes:,} |", flush=True)
        if name == "index":
            size = sum(path.stat().st_size for path in index.rglob("*"))
            footnote = f" The index takes {size / 1e6:,.0f} MB, {size / text.path.stat().st_size:.2f} times the text."
    print(f"\nWords are counted between spaces.{footnote}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="*")
    parser.add_argument("--html", nargs="+", default=[], metavar="FOLDER", help="for the rows html-one-core and html")
    parser.add_argument("--pdf", nargs="+", default=[], metavar="FILE", help="for the rows pdf-one-core and pdf")
    parser.add_argument("--only", nargs="+", metavar="ROW", help="measure these rows, and index if one needs it")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--query", default="power plant", help="for kwic and collocates")
    parser.add_argument("--call", choices=LIBRARY_CALLS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.call:
        call_library(options.call, options.corpus[0], options.spacy_model)
    else:
        with tempfile.TemporaryDirectory() as folder:
            benchmark(options, Path(folder))


if __name__ == "__main__":
    main()
