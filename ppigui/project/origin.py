"""Where a network came from: a file or other networks, and all that was done to it since."""

from dataclasses import dataclass, field, replace
from typing import Self

from ppigui.formats.networks.options import NetworkOptions


@dataclass(frozen=True, kw_only=True)
class Origin:
    source: str
    """In words: a file's name or, with `parents`, how they were combined ("the union")."""
    file: str = ""
    """What a command would be given to read it: a file's name, or "example"."""
    options: NetworkOptions = field(default_factory=NetworkOptions)
    parents: tuple["Origin", ...] = ()
    steps: tuple[str, ...] = ()
    """In order, each worded to follow a comma: "keeping only the largest component"."""

    def then(self, step: str) -> Self:
        return replace(self, steps=(*self.steps, step))

    @property
    def text(self) -> str:
        """To follow "The network was taken from"."""
        parents = " and ".join(f"({parent.text})" for parent in self.parents)
        filters = [f"keeping rows with {' and '.join(self.options.filters)}"] if self.options.filters else []
        return ", ".join([f"{self.source} of {parents}" if parents else self.source, *filters, *self.steps])

    def with_filters(self, filters: tuple[str, ...]) -> Self:
        return replace(self, options=replace(self.options, filters=filters))
