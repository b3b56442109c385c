"""Which proteins to ask STRING about."""

from dataclasses import dataclass

from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.arrays import Ints
from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.project.dataset import Dataset
from ppigui.sources.string_api import MOST_PROTEINS


@dataclass(frozen=True)
class Question:
    names: tuple[str, ...]
    complexes: int
    left_out: int
    """Complexes that did not fit into one question."""


def question_about(tables: DiseaseTables, places: Ints, dataset: Dataset) -> Question:
    """The members of the ranked complexes at `places`, for as many whole complexes as STRING takes."""
    members, asked = tables.links.members, 0
    proteins: set[int] = set()
    for place in places[places < len(members)].tolist():
        more = set(members[place].tolist()) - proteins
        if len(proteins) + len(more) > MOST_PROTEINS:
            break
        proteins |= more
        asked += 1
    own = [dataset.network.proteins[protein] for protein in proteins]
    spellings = zip(own, dataset.index.symbols_of(own), strict=True)
    names = {name if kind_by_shape(name) == Kind.STRING else symbol for name, symbol in spellings}
    return Question(tuple(sorted(names)), asked, len(places) - asked)
