"""Words a second and peak memory of compound-finder and its peers, on any corpus, in one run.

    python scripts/benchmark.py CORPUS... [--only NAME...] [--spacy-model NAME_OR_FOLDER]

Each contender runs alone in a process of its own, from raw text to a ranked list, start-up included.
Peak memory is that of its largest process. Needs gensim, NLTK and a spaCy pipeline; runs on Linux and macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

SLOW_PEER_WORDS = {"nltk": 10_000_000, "spacy": 500_000}  # they get only the start of the corpus


def paragraphs(paths: list[str], most_words: float, read: Counter[str]) -> Iterator[str]:
    from compound_finder.reading.documents import SourceReader
    from compound_finder.reading.request import ReadOptions
    from compound_finder.reading.sources import find_sources

    for source in find_sources(paths, Path(tempfile.gettempdir()), Counter()):
        for document in SourceReader(source, ReadOptions(), Counter()):
            for line in document.text.split("\n"):
                if read["words"] >= most_words:
                    return
                read["words"] += line.count(" ") + 1 if line else 0
                yield line


def gensim_phrases(texts: Iterator[str], _: str) -> None:
    from gensim.models.phrases import Phrases
    from gensim.utils import simple_preprocess

    tokens = list(map(simple_preprocess, texts))
    Phrases(Phrases(tokens)[tokens]).export_phrases()


def nltk_collocations(texts: Iterator[str], _: str) -> None:
    from nltk import BigramAssocMeasures, BigramCollocationFinder, wordpunct_tokenize

    finder = BigramCollocationFinder.from_documents(wordpunct_tokenize(text.lower()) for text in texts)
    finder.apply_freq_filter(2)
    finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)


def spacy_loop(texts: Iterator[str], model: str) -> None:
    import spacy

    docs = spacy.load(model, exclude=["parser", "ner"]).pipe(texts)
    Counter((a.lower_, b.lemma_) for doc in docs for a, b in pairwise(doc) if a.pos_ == b.pos_ == "NOUN").most_common()


PEERS = {"gensim": gensim_phrases, "nltk": nltk_collocations, "spacy": spacy_loop}


def measure(line: list[str], *, one_core: bool) -> tuple[float, int, str]:
    """Seconds, peak megabytes and standard output."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1") if one_core else {}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(line, stdout=output, stderr=errors, env=os.environ | threads)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{' '.join(line)} failed:\n{errors.read().decode()}")
        return seconds, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10), output.read(100).decode("latin-1")


def benchmark(options: argparse.Namespace, folder: Path) -> None:
    ours, corpus, index = [sys.executable, "-m", "compound_finder"], options.corpus, str(folder / "index")
    peer = [sys.executable, __file__, *corpus, "--spacy-model", options.spacy_model, "--peer"]
    lines = {
        "index": [*ours, "index", *corpus, "-o", index],
        "extract-one-core": [*ours, "extract", *corpus, "--jobs", "1"],
        "extract": [*ours, "extract", *corpus],
        "extract-from-index": [*ours, "extract", index],
        "kwic": [*ours, "kwic", index, options.query],
        "collocates": [*ours, "collocates", index, options.query],
        "embed": [*ours, "embed", index],
        "compose": [*ours, "compose", index],
        **{name: [*peer, name] for name in PEERS},
    }
    read: Counter[str] = Counter()
    text_bytes = sum(len(text.encode()) + 1 for text in paragraphs(corpus, float("inf"), read))
    print(f"{read['words']:,} words between spaces, {text_bytes / 1e6:,.0f} MB of text, {os.cpu_count()} cores\n")
    print("| Run | Words | Seconds | Words/s | Peak MB |\n|---|--:|--:|--:|--:|")
    index_bytes = 0
    for name, line in lines.items():
        if name == "index" or name in (options.only or lines):
            seconds, memory, output = measure(line, one_core=name in (*PEERS, "extract-one-core"))
            words = int(output) if name in PEERS else read["words"]
            print(f"| {name} | {words:,} | {seconds:,.1f} | {words / seconds:,.0f} | {memory:,} |", flush=True)
            index_bytes = index_bytes or sum(path.stat().st_size for path in Path(index).rglob("*"))
    print(f"\nThe index takes {index_bytes / 1e6:,.0f} MB, {index_bytes / text_bytes:.2f} times the text.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="rows to measure besides index")
    parser.add_argument("--spacy-model", default="en_core_web_sm")
    parser.add_argument("--query", default="power plant", help="for kwic and collocates")
    parser.add_argument("--peer", choices=PEERS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        read: Counter[str] = Counter()
        texts = paragraphs(options.corpus, SLOW_PEER_WORDS.get(options.peer, float("inf")), read)
        PEERS[options.peer](texts, options.spacy_model)
        print(read["words"])
    else:
        with tempfile.TemporaryDirectory() as folder:
            benchmark(options, Path(folder))


if __name__ == "__main__":
    main()
