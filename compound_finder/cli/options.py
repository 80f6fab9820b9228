"""The library's groups of options as the command's, and the options that only the command has."""

import inspect
from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from compound_finder.cli.terminal import in_command_terms
from compound_finder.core.options import Options
from compound_finder.corpus.settings import EVERY_CORE, Processing, Selecting
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.settings import LISTS, Scoring
from compound_finder.reading.request import ReadOptions
from compound_finder.semantics.settings import VectorSettings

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


@dataclass(frozen=True, kw_only=True)
class Tagging(ReadOptions, Processing):
    jobs: int = field(default=EVERY_CORE, metadata=Processing.__dataclass_fields__["jobs"].metadata)


@dataclass(frozen=True, kw_only=True)
class Reading(Selecting, Tagging):
    """For every command that takes a corpus."""


_PANELS = {Tagging: "Reading", Settings: "Discovery", Scoring: "Rows and columns", VectorSettings: "Vectors"}
# These may be objects in Python.
_PATHS = dict.fromkeys(LISTS, "LIST") | {"reference": "CORPUS", "composition": "FILE", "vectors": "FILE"}
_METAVARS = _PATHS | {
    "encoding": "NAME",
    "min_documents": "N",
    "model": "NAME_OR_FOLDER",
    "rank_by": "COLUMN",
    "sample": "N",
    "scheduler": "ADDRESS",
    "text_field": "NAME",
    "top": "N",
    "where": "FIELD=VALUE",
}
_SHORT_NAMES = {"jobs": ["-j"]}


def _parameter(each: Field, group: type) -> inspect.Parameter:
    declaration = Option(
        "--" + each.name.replace("_", "-"),
        *_SHORT_NAMES.get(each.name, []),
        help=in_command_terms(each.metadata["meaning"]),
        metavar=_METAVARS.get(each.name),
        rich_help_panel=next((panel for kind, panel in _PANELS.items() if issubclass(group, kind)), None),
    )
    annotation = Annotated[Path | None if each.name in _PATHS else each.type, declaration]  # type: ignore[valid-type]
    return inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default, annotation=annotation)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each `Options` parameter as options of their own. Groups may share one."""
    own = inspect.signature(command).parameters
    groups = {name: each.annotation for name, each in own.items() if _is_group(each.annotation)}
    flat = {name: each.replace(kind=each.KEYWORD_ONLY) for name, each in own.items() if name not in groups}
    for group in groups.values():
        for each in fields(group):
            flat.setdefault(each.name, _parameter(each, group))

    @wraps(command)
    def run(**given: Any) -> None:
        command(**{name: groups[name].among(given) if name in groups else given[name] for name in own})

    run.__dict__["__signature__"] = inspect.Signature(list(flat.values()))
    run.__annotations__ = {name: each.annotation for name, each in flat.items()}
    return run


def _is_group(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Options)
