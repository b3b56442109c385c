"""The stage cache: a slider reruns only the steps that depend on it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from ppigui.core.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])


class _Result:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.ready = False
        self.value: Any = None


_bookkeeping = threading.Lock()


def stage(keep: int = 2) -> Callable[[Function], Function]:
    """Remember the last `keep` results of `function(owner, *settings, progress=...)`.

    The owner is a frozen value such as a network. Results are kept on it and go when it goes.
    Settings are hashable; networks and annotations count by identity. A second thread that asks for a
    result in the making waits for it. Results are shared, so nobody may write to them.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def cached(owner: object, *settings: Hashable, progress: Progress) -> Any:
            with _bookkeeping:
                recent = vars(owner).setdefault("_stages", {}).setdefault(function, OrderedDict())
                result = recent.setdefault(settings, _Result())
                recent.move_to_end(settings)
                while len(recent) > keep:
                    recent.popitem(last=False)
            while not result.lock.acquire(timeout=0.02):
                progress.check()
            try:
                if not result.ready:
                    result.value = function(owner, *settings, progress=progress)
                    result.ready = True
                return result.value
            finally:
                result.lock.release()

        return cast(Function, cached)

    return decorate


def forget_derived(*owners: object) -> None:
    """Free what stages and cached properties have kept on the owners. It is made again when asked for."""
    for owner in (each for each in owners if each is not None):
        for name in list(vars(owner)):
            if name == "_stages" or isinstance(getattr(type(owner), name, None), cached_property):
                vars(owner).pop(name, None)
