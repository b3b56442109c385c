"""The disease study: what the user chose or fetched, and the tables and drawings that it gives for a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from ppigui.analysis.disease.associations import Sources
from ppigui.analysis.disease.genes import disease_genes, proteins_of
from ppigui.analysis.disease.groups import pathway_groups
from ppigui.analysis.disease.tables import DiseaseTables, disease_tables
from ppigui.core.account import Account
from ppigui.core.arrays import Column, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import KIND_TITLES, Evidence, GeneList, Kind
from ppigui.core.progress import Progress
from ppigui.core.protein_index import LEAST_OVERLAP, ProteinIndex, no_overlap, unmapped
from ppigui.drawing.disease_scene import disease_drawing
from ppigui.drawing.scene import Scene
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset

NETWORK_KINDS = {
    "auto": "Automatic",
    **{kind.name.lower().replace("_", "-"): KIND_TITLES[kind].removesuffix(" interaction") for kind in Kind},
    "none": "No evidence",
}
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
    network_kind: str = "auto"
    """A key of `NETWORK_KINDS`."""
    stand_ins: bool = True
    """Whether shared GO terms stand in for pathway and co-localisation where no source gives them."""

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
        return new.kinds == old.kinds and set(new.genes) >= set(old.genes)
    return isinstance(new, ProteinSets) and isinstance(old, ProteinSets)


def study_tables(
    study: DiseaseStudy, dataset: Dataset, members: Rows, names: Sequence[str], progress: Progress
) -> DiseaseTables:
    """For a run's complexes and their names. `dataset` is at the run's cut-off."""
    progress.stage("Relating disease genes")
    index, network = dataset.index, dataset.network
    chosen = study.network_kind
    if chosen == "auto":
        chosen = "none" if network.functional else "physical"
    sources = Sources(
        network,
        index,
        network_kind=None if chosen == "none" else Kind[chosen.upper().replace("-", "_")],
        evidence=study.evidence,
        pathways=pathway_groups(index, study.pathways, progress=progress) if study.pathways else None,
        annotations=dataset.annotations if study.stand_ins else None,
        threshold=study.threshold,
        network_was_cut=dataset.was_cut,
    )
    return disease_tables(disease_genes(study.diseases, index, progress), members, names, sources, progress)


def catalogue_tables(study: DiseaseStudy, catalogue: Catalogue, progress: Progress) -> DiseaseTables:
    named = [title if name else "" for name, title in zip(catalogue.names, catalogue.titles, strict=True)]
    return study_tables(study, catalogue.dataset, catalogue.complexes.members, named, progress)


def disease_scenes(tables: DiseaseTables, most: int) -> list[Scene]:
    """The drawings of the most enriched complexes."""
    return [disease_drawing(tables, place).scene for place in range(min(most, len(tables.links.members)))]


def named_tables(tables: DiseaseTables, progress: Progress) -> dict[str, dict[str, Column]]:
    """All four tables, as they are exported."""
    return {
        "Associations": tables.cited(np.arange(len(tables.association_sheet)), progress),
        "Pathways": tables.pathway_sheet.columns,
        "Complexes": tables.complex_sheet.columns,
        "Genes": tables.gene_sheet.columns,
    }


def evidence_at(path: Path, index: ProteinIndex, progress: Progress) -> tuple[Evidence, Account]:
    from ppigui.formats.disease.evidence import read_evidence

    progress.stage(f"Reading {path.name}")
    evidence, account = read_evidence(path, progress=progress)
    found = proteins_of(evidence, index, progress=progress)
    if np.count_nonzero(found >= 0) < max(1, LEAST_OVERLAP * min(len(found), index.network.protein_count)):
        raise no_overlap("genes of the evidence", evidence.genes, index.network.proteins, path)
    return evidence, replace(account, entries=(*account.entries, *unmapped(evidence.genes, found)))


def pathways_at(path: Path, index: ProteinIndex, progress: Progress) -> tuple[ProteinSets, Account]:
    from ppigui.formats.complexes.reading import read_complexes

    progress.stage(f"Reading {path.name}")
    sets, account = read_complexes(path, progress=progress)
    index.require_overlap(chain.from_iterable(sets.members), "pathways", path)
    return replace(sets, source=f"{path.name}, release not stated"), account
