"""Checks of a Python caller's arguments, so that a slip is an `InputError` and never another meaning."""

import inspect
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import wraps
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np

from ppigui.core.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_TAKES: dict[Any, Any] = {bool: (bool, np.bool_), int: Integral, float: Real, tuple: (tuple, list, str)}


def check_arguments(given: Mapping[str, Any], hints: Mapping[str, Any], of: str) -> None:
    for name, value in given.items():
        if name not in hints:
            near = get_close_matches(name, hints, 1)
            advice = f"Did you mean {near[0]}?" if near else f"It has {', '.join(hints)}."
            raise InputError(f"{of} has no argument {name}. {advice}")
        if not _fits(value, hints[name]):
            raise InputError(f"{name} of {of} cannot be {value!r:.60}. It takes {_words(hints[name])}.")


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """By the annotations, as far as they name classes. What `**` collects is the function's to check."""
    signature = inspect.signature(function)
    named = {
        name: each.annotation for name, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD
    }
    takes_more = len(named) < len(signature.parameters)

    @wraps(function)
    def checking(*values: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        given = {name: value for name, value in keywords.items() if name in named or not takes_more}
        check_arguments(dict(zip(named, values, strict=False)) | given, named, f"{function.__name__}()")
        return function(*values, **keywords)

    return checking


def _fits(value: object, hint: Any) -> bool:
    kind = get_origin(hint) or hint
    if kind in (Union, UnionType):
        return any(_fits(value, each) for each in get_args(hint))
    if kind is Literal:
        return isinstance(value, str) and value in get_args(hint)
    return (
        not isinstance(kind, type)
        or kind is inspect.Parameter.empty
        or isinstance(value, _TAKES.get(kind, kind))
    )


def _words(hint: Any) -> str:
    kind = get_origin(hint) or hint
    if kind in (Union, UnionType, Literal):
        return " or ".join(map(repr if kind is Literal else _words, get_args(hint)))
    return {bool: "True or False", type(None): "None"}.get(kind, kind.__name__)
