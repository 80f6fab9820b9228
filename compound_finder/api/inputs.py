"""The files that a call reads, which its output may not replace."""

import os
from pathlib import Path

from compound_finder.corpus.corpus import Corpus


def inputs_among(*arguments: object) -> list[Path]:
    corpora = [each for each in arguments if isinstance(each, Corpus)]
    lists = [Path(each).absolute() for each in arguments if isinstance(each, str | os.PathLike)]
    return [*lists, *(path for corpus in corpora for path in corpus.source_paths)]
