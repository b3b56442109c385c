"""The methods by name, in the order in which they are offered: our own, then those of other packages."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoints, entry_points

from ppigui.core.errors import InputError
from ppigui.methods.method import Method

BUILT_IN = ("weak-ties", "csc", "ensemble", "coach", "mcl", "mcode", "clusterone", "leiden")
"""Each names a module of this package that defines `METHOD`."""
DEFAULT_METHOD = BUILT_IN[0]
ENTRY_POINT_GROUP = "ppigui.methods"


@cache
def method_names() -> tuple[str, ...]:
    """Every method that can be run. Another package's is left out if it fails to load."""
    return (*BUILT_IN, *filter(_loads, sorted(_offered().names.difference(BUILT_IN))))


def method_named(name: str) -> Method:
    if name in BUILT_IN:
        return import_module(f"ppigui.methods.{name.replace('-', '_')}").METHOD
    if name not in _offered().names:
        raise InputError(f"There is no method {name}. Choose from {', '.join(method_names())}.")
    entry = _offered()[name]
    try:
        method = entry.load()
    except Exception as problem:
        raise InputError(f"The method {name} could not be loaded from {entry.value}: {problem}") from problem
    if not isinstance(method, Method):
        raise InputError(f"The method {name} could not be loaded: {entry.value} is not a Method.")
    return method


@cache
def _offered() -> EntryPoints:
    return entry_points(group=ENTRY_POINT_GROUP)


def _loads(name: str) -> bool:
    try:
        method_named(name)
    except InputError:
        return False
    return True
