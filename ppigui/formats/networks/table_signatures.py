"""Tables without a header whose layout gives them away: HPRD, HIPPIE and SAINT's interaction file."""

from dataclasses import replace

from ppigui.formats.networks.column_roles import Roles
from ppigui.formats.networks.columns import samples_of
from ppigui.formats.text.tables import Table

HPRD, HIPPIE, SAINT_INPUT = "HPRD flat file", "HIPPIE", "SAINT input"

_HPRD_TITLES = ("Symbol 1", "HPRD 1", "RefSeq 1", "Symbol 2", "HPRD 2", "RefSeq 2", "Experiment", "PubMed")
_HIPPIE_TITLES = ("Entry name 1", "Entrez 1", "Entry name 2", "Entrez 2", "Score", "Evidence")
_SAINT_TITLES = ("Run", "Bait", "Prey", "Count")


def signed_roles(table: Table) -> tuple[str, Roles] | None:
    """The format's name and its columns, for a table that has no header of its own."""
    if _is_hprd(table):
        paired = {"HPRD": (1, 4), "RefSeq": (2, 5)}
        return HPRD, Roles(replace(table, header=_HPRD_TITLES), 0, 3, None, paired, titled=True)
    if _is_hippie(table):
        return HIPPIE, Roles(
            replace(table, header=_HIPPIE_TITLES), 1, 3, 4, {"Entry name": (0, 2)}, titled=True
        )
    if _is_saint_input(table):
        return SAINT_INPUT, Roles(replace(table, header=_SAINT_TITLES), 1, 2, 3, baits=True, titled=True)
    return None


def _is_hprd(table: Table) -> bool:
    """A symbol, a number and a RefSeq accession, twice over."""
    fitting = [row[7:] and row[1].isdigit() and row[4].isdigit() and "P_" in row[2] for row in table.rows]
    return sum(map(bool, fitting)) > len(fitting) / 2 and not any(any(row[8:]) for row in table.rows)


def _is_hippie(table: Table) -> bool:
    """UniProt's entry name and Entrez's number, twice over, and then the score."""
    fitting = [row[4:] and "_HUMAN" in row[0] + row[2] and (row[1] + row[3]).isdigit() for row in table.rows]
    return sum(map(bool, fitting)) > len(fitting) / 2 and table.width <= 6


def _is_saint_input(table: Table) -> bool:
    """A run, its one bait, a prey that the run lists once, and a count."""
    if table.width != 4 or len(table.rows) < 3:
        return False
    run, bait, prey, count = samples_of(table)[:4]
    runs = len(run.distinct)
    return (
        count.numeric > 0.9
        and prey.known >= max(run.known, 0.5 * (not prey.is_text))
        and len(set(zip(run.by_row, bait.by_row, strict=True))) == runs < len(run.cells)
        and len(set(zip(run.by_row, prey.by_row, strict=True))) > 0.9 * len(run.cells)
        and not run.overlaps(prey)
        and (run.known < 0.5 or run.by_row == bait.by_row)
        and (
            run.known < bait.known
            or not bait.distinct.isdisjoint(prey.distinct)
            or len(bait.distinct) > 1
            or bait.by_row[0] in run.by_row[0]
        )
    )
