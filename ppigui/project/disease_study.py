"""The disease study: the genes, evidence and settings that the user chose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

import numpy as np

from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import KIND_TITLES, Evidence, GeneList

NetworkKind = Literal[
    "auto",
    "physical",
    "coexpression",
    "predicted",
    "pathway",
    "colocalisation",
    "database",
    "text-mining",
    "none",
]
NETWORK_KINDS: dict[NetworkKind, str] = dict(
    zip(
        get_args(NetworkKind),
        ("Automatic", *(title.removesuffix(" interaction") for title in KIND_TITLES), "No evidence"),
        strict=True,
    )
)
"""What the network's own edges may count as: as the command takes it, and as the window shows it."""

Part = GeneList | Evidence | ProteinSets


@dataclass(frozen=True, eq=False)
class DiseaseStudy:
    """Enough to rebuild the tables for any run, offline and with the input files gone."""

    diseases: tuple[GeneList, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    pathways: tuple[ProteinSets, ...] = ()
    threshold: float = 0.4
    """The score from which a STRING channel says Yes."""
    network_kind: NetworkKind = "auto"
    built_in: bool = True
    """Whether to use the bundled evidence, and any that was fetched for the organism."""

    def of_diseases(self, *diseases: GeneList) -> Self:
        """With these in place of the earlier ones."""
        return replace(self, diseases=()).adding(*diseases)

    def adding(self, *parts: Part) -> Self:
        """With more of anything. A part takes the place of an earlier one that it repeats."""
        kept = self._parts
        for part in parts:
            kept = [*(each for each in kept if not _repeats(part, each)), part]
        return self._of(kept)

    def without(self, part: Part) -> Self:
        return self._of([each for each in self._parts if each is not part])

    def with_cutoff(self, place: int, cutoff: float | None) -> Self:
        """For one of `diseases`."""
        lists = (replace(each, cutoff=cutoff) if n == place else each for n, each in enumerate(self.diseases))
        return replace(self, diseases=tuple(lists))

    @property
    def _parts(self) -> list[Part]:
        return [*self.diseases, *self.evidence, *self.pathways]

    def _of(self, parts: Sequence[Part]) -> Self:
        return replace(
            self,
            diseases=tuple(each for each in parts if isinstance(each, GeneList)),
            evidence=tuple(each for each in parts if isinstance(each, Evidence)),
            pathways=tuple(each for each in parts if isinstance(each, ProteinSets)),
        )


def _repeats(new: Part, old: Part) -> bool:
    if new.source != old.source:
        return False
    if isinstance(new, GeneList) and isinstance(old, GeneList):
        return (new.disease, new.genes) == (old.disease, old.genes)
    if isinstance(new, Evidence) and isinstance(old, Evidence):
        # Two files of one name may hold other links, but one release of a service has one answer.
        if new.kinds != old.kinds or new.release != old.release or not set(new.genes) >= set(old.genes):
            return False
        same_rows = np.array_equal(new.ends, old.ends) and np.array_equal(
            new.scores, old.scores, equal_nan=True
        )
        return same_rows or (bool(new.release) and len(new.genes) > len(old.genes))
    return isinstance(new, ProteinSets) and isinstance(old, ProteinSets) and new.members == old.members


def diseases_in_brief(lists: Sequence[GeneList]) -> str:
    names = list(dict.fromkeys(each.disease for each in lists))
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"
