"""A method's parameters, declared once for the sliders, the flags, the sweeps and the saved record."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ppigui.core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Spec:
    label: str
    help: str
    """One sentence, which says which way the parameter pushes."""
    advanced: bool = False
    """Folded away in the window until asked for."""
    needs_weights: bool = False


@dataclass(frozen=True, kw_only=True)
class Number(Spec):
    low: float
    high: float
    decimals: int = 2
    """0 makes it a whole number."""
    logarithmic: bool = False
    unset: str = ""
    """If given, the value may be None, which is shown and typed as this word: "auto", "none"."""
    lowest: str = ""
    """If given, `low` is shown and may be typed as this word: "off"."""

    def text(self, value: float | None) -> str:
        if value is None:
            return self.unset
        return self.lowest if self.lowest and value == self.low else f"{value:g}"


@dataclass(frozen=True, kw_only=True)
class Choice(Spec):
    options: Mapping[Any, str]
    """Each value, as the commands take it, with the words that the window shows."""


@dataclass(frozen=True, kw_only=True)
class Switch(Spec):
    pass


def parameter(default: Any, spec: Spec) -> Any:
    return field(default=default, metadata={"spec": spec})


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """Subclass as a frozen, keyword-only dataclass whose fields are all made by `parameter`."""

    min_size: int = parameter(
        3,
        Number(
            label="Smallest size",
            help="Complexes with fewer proteins are left out.",
            low=2,
            high=20,
            decimals=0,
            advanced=True,
        ),
    )

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, _checked(name, spec, getattr(self, name)))

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        """The method's own parameters first, then the shared one."""
        shared, *own = fields(cls)
        return {each.name: each.metadata["spec"] for each in (*own, shared)}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.specs()}

    def with_values(self, **values: Any) -> Self:
        """The one way to change parameters. A subclass overrides it to tie one to another."""
        if unknown := sorted(values.keys() - self.specs().keys()):
            raise InputError(f"This method has no parameter {unknown[0]}. It has {', '.join(self.specs())}.")
        return replace(self, **values)


def _checked(name: str, spec: Spec, value: Any) -> Any:
    if isinstance(spec, Choice):
        if str(value) not in spec.options:
            raise InputError(f"{name} must be one of {', '.join(spec.options)}, not {value}.")
        return str(value)
    if not isinstance(spec, Number):
        if value not in (True, False):
            raise InputError(f"{name} must be True or False, not {value!r}.")
        return bool(value)
    if spec.unset and value in (None, spec.unset):
        return None
    if spec.lowest and value == spec.lowest:
        value = spec.low
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not spec.low <= number <= spec.high or not (spec.decimals or number.is_integer()):
        kind = "a number" if spec.decimals else "a whole number"
        other = "".join(f", or {word}" for word in (spec.unset, spec.lowest) if word)
        raise InputError(f"{name} must be {kind} from {spec.low:g} to {spec.high:g}{other}, not {value}.")
    return number if spec.decimals else int(number)
