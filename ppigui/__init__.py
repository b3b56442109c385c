"""Find protein complexes in interaction networks. `ppigui.api` documents these functions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ppigui.core.version import VERSION as __version__

if TYPE_CHECKING:
    from ppigui.api import (
        InputError,
        Prediction,
        compare,
        enrich,
        evaluate,
        get,
        hits,
        info,
        load,
        percolate,
        predict,
        pulldown,
        shortest_paths,
        statistics,
    )

__all__ = [
    "InputError",
    "Prediction",
    "__version__",
    "compare",
    "enrich",
    "evaluate",
    "get",
    "hits",
    "info",
    "load",
    "percolate",
    "predict",
    "pulldown",
    "shortest_paths",
    "statistics",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a command loads only what it needs.
    if name not in __all__:
        raise AttributeError(f"module 'ppigui' has no attribute {name!r}")
    return getattr(import_module("ppigui.api"), name)
