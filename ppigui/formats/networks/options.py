"""The choices that there are in reading a network, for the window, the commands and the saved record."""

from dataclasses import dataclass

from ppigui.core.errors import InputError
from ppigui.formats.text.delimited import SEPARATORS

NO_WEIGHT = "none"
BAD_WEIGHTS = {"drop": "Drop those rows", "magnitude": "Take the magnitude", "ignore": "Ignore all weights"}


@dataclass(frozen=True, kw_only=True)
class NetworkOptions:
    """None leaves a choice to the reader. A column is given by its title or its number, from 1."""

    first_column: str | int | None = None
    second_column: str | int | None = None
    weight_column: str | int | None = None
    """Also the edge attribute of a graph file, or `NO_WEIGHT`."""
    header: bool | None = None
    separator: str | None = None
    """A key of `SEPARATORS`."""
    sheet: str | None = None
    member: str | None = None
    """The file in a zip archive."""
    session_network: str | None = None
    cutoff: float | None = None
    """On STRING's scores, 0.7 and 700 are the same."""
    bad_weights: str | None = None
    """A key of `BAD_WEIGHTS`. Without one, a weight that is negative or no number raises `ChoiceNeeded`."""
    fold_isoforms: bool = False
    keep_genetic: bool = False
    keep_cross_species: bool = False
    taxon: int | None = None
    """The one species to read from a BioGRID or MITAB file."""

    def __post_init__(self) -> None:
        for name, allowed in (("separator", SEPARATORS), ("bad_weights", BAD_WEIGHTS)):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value}.")
        if self.cutoff is not None and not 0 <= self.cutoff < float("inf"):
            raise InputError(f"The cut-off must be 0 or more, not {self.cutoff}.")

    @property
    def ignores_weights(self) -> bool:
        return self.bad_weights == "ignore" or self.weight_column == NO_WEIGHT


class NoRoles(InputError):
    """A table does not look like a network. It is read as one once its two columns are given."""
