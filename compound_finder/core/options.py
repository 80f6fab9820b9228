"""Options, each declared once: its type, default, bounds and meaning serve the library and the command alike."""

import inspect
import math
import sys
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, ParamSpec, Self, TypeVar, Union, get_args, get_origin

from compound_finder.core.errors import ArgumentError, OptionError

P = ParamSpec("P")
R = TypeVar("R")

# NumPy's numbers are as good as Python's, and anything may stand for a truth value.
_ACCEPTED: dict[Any, type] = {int: Integral, float: Real, bool: object}
_KIND_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "str": "a string",
    "PathLike": "a path",
    "Iterable": "a list",
    "Lookup": "a Space",
    "NoneType": "None",
}
_HINTS = {
    "corpus": "make one with Corpus.from_texts or Corpus.from_paths",
    "reference": "make one with Corpus.open or Corpus.from_paths",
    "space": "get one from embed, space_of or load_vectors",
    "text": "CompoundFinder takes many texts, and lists of tokens",
}


def option(default: Any, meaning: str, *, least: float = -math.inf, most: float = math.inf) -> Any:
    return field(default=default, metadata={"meaning": meaning, "bounds": (least, most)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """A group of fields made by `option`, which are checked as the group is made."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            check_kind(each.name, value, each.type)
            if isinstance(value, Real):
                _check_bounds(each.name, value, *each.metadata["bounds"])

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """The group's options among a function's arguments."""
        return cls(**{each.name: arguments[each.name] for each in fields(cls) if each.name in arguments})

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> Self:
        """The options that something stored was made with. Its release may have had wider bounds."""
        group = cls()
        for each in fields(cls):
            value = stored.get(each.name, each.default)
            check_kind(each.name, value, each.type)
            object.__setattr__(group, each.name, value)
        return group


def _check_bounds(name: str, value: Any, least: float, most: float) -> None:
    is_whole = isinstance(value, Integral)
    if not is_whole and not math.isfinite(value):
        raise OptionError(f"`{name}` must be a finite number")
    if not least <= value <= most:
        allowed = f"from {least:,} to {most:,}" if most < math.inf else f"at least {least:,}"
        raise OptionError(f"`{name}` must be {allowed}")
    if is_whole and abs(value) > sys.maxsize:  # no array or slice could take it
        raise OptionError(f"`{name}` has too many digits")


def kinds_of(annotation: Any) -> tuple[Any, ...]:
    """The members of a union, or the one type, without their parameters."""
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    return tuple(get_origin(member) or member for member in members)


def check_kind(name: str, value: Any, annotation: Any) -> None:
    kinds = kinds_of(annotation)
    if not all(isinstance(kind, type) for kind in kinds):  # a name in quotes: its module is not imported yet
        return
    if issubclass(kinds[0], StrEnum):
        if value not in list(kinds[0]):
            raise OptionError(f"`{name}` must be one of {', '.join(kinds[0])}")
    elif not isinstance(value, tuple(_ACCEPTED.get(kind, kind) for kind in kinds)):
        names = (_KIND_NAMES.get(kind.__name__, f"a {kind.__name__}") for kind in kinds if kind is not NoneType)
        hint = f": {_HINTS[name]}" if name in _HINTS else ""
        raise ArgumentError(f"`{name}` must be {' or '.join(names)}, not {type(value).__name__}{hint}")


def explain_options(documented: Any, *groups: type[Options]) -> None:
    """Add the meanings of the groups' options that it takes to a docstring, which ends in its `Args:` section."""
    meanings = {each.name: each.metadata["meaning"] for group in groups for each in fields(group)}
    own = inspect.cleandoc(documented.__doc__ or "")
    lines = [
        textwrap.fill(f"{name}: {meanings[name]}", 100, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name in inspect.signature(documented).parameters
        if name in meanings and f"\n    {name}: " not in own
    ]
    documented.__doc__ = "\n".join([own, *lines])


def public(*groups: type[Options]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a function explain these groups' options in `help()`, and refuse arguments of the wrong kind."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        explain_options(function, *groups)

        @wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
            try:
                given = signature.bind(*arguments, **keywords).arguments
            except TypeError as error:
                raise ArgumentError(f"{function.__name__}(): {error}") from None
            for name, value in given.items():
                if name in function.__annotations__:
                    check_kind(name, value, function.__annotations__[name])
            return function(*arguments, **keywords)

        return checked

    return decorate
