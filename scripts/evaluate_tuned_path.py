"""How many noun sequences the tuned path and `nlp.pipe` both find, word for word, with the bundled pipeline.

python scripts/evaluate_tuned_path.py CORPUS...
"""

import sys

import compound_finder as cf
from compound_finder.tagging.models import BUNDLED_PIPELINE


def sequences(paths: list[str], model: str | None) -> set[tuple[int, int, int]]:
    documents = cf.mark(cf.Corpus.from_paths(paths, model=model), all_sequences=True)
    return {(number, span.start, span.end) for number, each in enumerate(documents) for span in each.spans}


if __name__ == "__main__":
    tuned, plain = (sequences(sys.argv[1:] or sys.exit(__doc__), model) for model in (None, str(BUNDLED_PIPELINE)))
    print(f"{len(tuned & plain):,} of {len(tuned | plain):,} sequences: {len(tuned & plain) / len(tuned | plain):.3%}")
