"""The choices that there are in reading complexes, for the window and the commands."""

from dataclasses import dataclass
from typing import Literal

from ppigui.core.errors import InputError
from ppigui.formats.text.delimited import SEPARATORS

Layout = Literal["lines", "long", "columns", "gmt"]
LAYOUTS: dict[Layout, str] = {
    "lines": "One complex a line",
    "long": "One member a row",
    "columns": "One complex a column",
    "gmt": "GMT",
}


@dataclass(frozen=True, kw_only=True)
class ComplexOptions:
    """None leaves a choice to the reader. A column is given by its title or its number, from 1."""

    layout: Layout | None = None
    member_column: str | int | None = None
    """With a member in each cell, where they start."""
    complex_column: str | int | None = None
    organism: str | None = None
    """As a table of several organisms spells it: "Mouse"."""
    header: bool | None = None
    separator: str | None = None
    """A key of `SEPARATORS`."""
    sheet: str | None = None
    flag_prefix: str = ""
    """For questions that name a flag: "reference-" for --reference-layout."""

    def __post_init__(self) -> None:
        for name, allowed in (("layout", LAYOUTS), ("separator", SEPARATORS)):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value}.")


AS_GUESSED = ComplexOptions()
