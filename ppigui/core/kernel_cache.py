"""Where compiled kernels are kept. With nowhere to keep them, they are compiled at each start."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from numba.core.caching import CompileResultCacheImpl, FunctionCache, NullCache
from numba.core.runtime import rtsys

from ppigui.core.version import VERSION


class _BuildLocator:
    """`PPIGUI_KERNELS` holds one build's machine code. Unlike numba's own folders, it can be moved."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder, self._module = Path(os.environ["PPIGUI_KERNELS"]), function.__module__

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self | None:
        return cls(function) if os.environ.get("PPIGUI_KERNELS") else None

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return VERSION

    def get_disambiguator(self) -> str:
        return self._module.removeprefix("ppigui.")


class _Locating(CompileResultCacheImpl):
    _locator_classes: list[Any] = [_BuildLocator, *CompileResultCacheImpl._locator_classes]  # noqa: RUF012


class _QuickCache(FunctionCache):
    _impl_class = _Locating

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Without first importing numba's compiler, which is a fifth of a short command."""
        rtsys.initialize(context)
        with suppress(OSError):
            try:
                return self._load_overload(signature, context)
            except (AttributeError, ImportError):  # Left by an earlier version, with types that are gone.
                self.flush()

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            self._save_overload(signature, compiled)


def cache_for(function: Callable[..., Any]) -> Any:
    try:
        return _QuickCache(function)
    except RuntimeError:  # No folder can be written to.
        return NullCache()
