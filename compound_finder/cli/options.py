"""Options that several commands share, in groups that a command takes as one parameter."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from compound_finder.core.choices import Pattern

_READING, _DISCOVERY, _RANKING = "Reading", "Discovery", "Rows and columns"

CorpusPaths = Annotated[
    list[str],
    Argument(metavar="CORPUS", help="Files, folders and - for standard input; or an index.", show_default=False),
]
TableOutput = Annotated[
    Path | None,
    Option("--output", "-o", help="Write .tsv, .csv, .xlsx, .jsonl or .parquet. Without it, a pipe gets TSV."),
]
CompoundsFiles = Annotated[
    list[Path] | None,
    Option("--compounds", metavar="FILE", help="Use this list, or its rows judged yes, not discovery. Repeatable."),
]
Query = Annotated[str, Argument(help="A word, or a compound in quotes.", show_default=False)]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Seed of every random choice.")]


def _option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return Option(*names, help=text, rich_help_panel=panel, **more)


PatternOption = Annotated[
    Pattern, _option(_DISCOVERY, "nouns: common nouns. names: proper nouns too. terms: adjectives too.")
]
RankBy = Annotated[
    str | None, _option(_RANKING, "The numeric column to order by.", metavar="COLUMN", show_default="score")
]
Reference = Annotated[
    Path | None,
    _option(_RANKING, "A general corpus or index: adds keyness and orders by it.", metavar="CORPUS"),
]
Compositionality = Annotated[
    bool, _option(_RANKING, "Add how far each compound means the sum of its parts.", "--compositionality")
]
Closed = Annotated[bool, _option(_RANKING, "Solid spellings too: airport, database.", "--closed")]


@dataclass
class Reading:
    jobs: Annotated[int, _option(_READING, "Cores to use.", "--jobs", "-j", show_default="all")] = -1
    scheduler: Annotated[str | None, _option(_READING, "Tag on this Dask cluster.", metavar="ADDRESS")] = None
    model: Annotated[
        str | None,
        _option(_READING, "Tag with this spaCy pipeline.", metavar="NAME_OR_FOLDER", show_default="bundled"),
    ] = None
    text_field: Annotated[str | None, _option(_READING, "The column or field with the text.", metavar="NAME")] = None
    encoding: Annotated[
        str | None, _option(_READING, "For text not in UTF-8, UTF-16 or Windows-1252.", metavar="NAME")
    ] = None
    lines: Annotated[bool, _option(_READING, "Make every line a document.", "--lines")] = False


@dataclass
class Discovery:
    pattern: PatternOption = Pattern.NOUNS
    min_count: Annotated[int, _option(_DISCOVERY, "Uses that a compound needs.", min=1)] = 2
    discount: Annotated[
        float | None,
        _option(_DISCOVERY, "Taken off each count before PMI.", min=0, show_default="half of min-count"),
    ] = None
    threshold: Annotated[float, _option(_DISCOVERY, "Bits of discounted PMI that a pair needs to join.")] = 0.0
    passes: Annotated[
        int | None, _option(_DISCOVERY, "The most merging passes.", min=1, show_default="until nothing joins")
    ] = None
    nested: Annotated[bool, _option(_DISCOVERY, "List parts seen only inside one longer compound.", "--nested")] = False


@dataclass
class Rows:
    rank_by: RankBy = None
    top: Annotated[int | None, _option(_RANKING, "Keep only the first N rows.", min=1, metavar="N")] = None
    exclude: Annotated[Path | None, _option(_RANKING, "Drop what this glossary has.", metavar="LIST")] = None
    reference: Reference = None
    compositionality: Compositionality = False
    closed: Closed = False


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter as options of their own."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = [each for name, each in own.items() if name not in groups]
    flat += [each for parameters in members.values() for each in parameters.values()]

    @wraps(command)
    def run(**given: Any) -> None:
        built = {
            name: groups[name](**{field: given.pop(field) for field in fields}) for name, fields in members.items()
        }
        command(**given, **built)

    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])
    run.__dict__["__signature__"] = signature
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run
