"""The choices that there are in reading a network, for the window, the commands and the saved record."""

from dataclasses import dataclass, fields
from pathlib import Path

from ppigui.core.errors import InputError
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.values import DecimalMark

NO_WEIGHT = "none"
BAD_WEIGHTS = {"drop": "Drop those rows", "magnitude": "Take the magnitude", "ignore": "Ignore all weights"}
DECIMAL_MARKS = {"comma": "Decimals: 1,500 is one and a half", "point": "Thousands: 1,500 is 1500"}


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
    lower_is_better: bool | None = None
    """As for P values, FDRs and distances. By default the weight's title tells."""
    decimal: DecimalMark | None = None
    filters: tuple[str, ...] = ()
    """Conditions that a row must meet, such as "BFDR<=0.01"."""
    edge_types: tuple[str, ...] = ()
    """The types to read. By default, all that may be physical interactions of two proteins."""
    adjacency_list: bool = False
    """Whether each row is a protein and its partners."""
    baits: bool | None = None
    """Whether the first protein of each row pulled down the second. By default the titles tell."""
    bad_weights: str | None = None
    """A key of `BAD_WEIGHTS`. Without one, a weight that is negative or no number raises `ChoiceNeeded`."""
    fold_isoforms: bool = False
    keep_genetic: bool = False
    keep_cross_species: bool = False
    taxon: int | None = None
    """The one species to read from a BioGRID or MITAB file."""

    def __post_init__(self) -> None:
        for name, allowed in (
            ("separator", SEPARATORS),
            ("bad_weights", BAD_WEIGHTS),
            ("decimal", DECIMAL_MARKS),
        ):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value}.")
        for name in ("filters", "edge_types"):
            given = getattr(self, name) or ()
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        if self.cutoff is not None and not 0 <= self.cutoff < float("inf"):
            raise InputError(f"The cut-off must be 0 or more, not {self.cutoff}.")

    def as_flags(self) -> list[str]:
        """The words that make a command read in the same way."""
        words = []
        for each in fields(self):
            value, flag = getattr(self, each.name), f"--{each.name.replace('_', '-')}"
            if isinstance(value, tuple):
                words += [f"{flag.removesuffix('s')}={item}" for item in value]
            elif isinstance(value, bool) and value != each.default:
                opposite = "--higher-is-better" if each.name == "lower_is_better" else f"--no-{flag[2:]}"
                words.append(flag if value else opposite)
            elif value != each.default:
                words += [flag, str(value)]
        return words

    @property
    def ignores_weights(self) -> bool:
        return self.bad_weights == "ignore" or self.weight_column == NO_WEIGHT


class NoRoles(InputError):
    """A table does not look like a network. It is read as one once its two columns are given."""

    def __init__(self, problem: str, path: Path, flags: str = "--first-column and --second-column") -> None:
        super().__init__(f"{problem} If it is a network, say how to read it with {flags}.", path)
        self.question = str(InputError(problem, path))
        """The message without the flags, for the window."""
