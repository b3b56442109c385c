"""The disease study: what the user chose or fetched, and the tables and drawings that it gives for a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np

from ppigui.analysis.disease.associations import Sources, associations
from ppigui.analysis.disease.genes import disease_genes, proteins_of
from ppigui.analysis.disease.groups import listed_pathways, pathway_groups, place_groups, process_groups
from ppigui.analysis.disease.tables import CELLS_MEAN, CENTRAL_MEANS, DiseaseTables, disease_tables
from ppigui.core.account import Account
from ppigui.core.arrays import Column, Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import KIND_TITLES, Evidence, EvidenceKind, GeneList
from ppigui.core.known_names import known_by_organism
from ppigui.core.organisms import HUMAN
from ppigui.core.progress import Progress
from ppigui.core.protein_index import LEAST_OVERLAP, ProteinIndex, no_overlap, unmapped
from ppigui.drawing.disease_scene import disease_drawing
from ppigui.drawing.scene import Scene
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.sources.fetched import fetched_evidence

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

TableName = Literal["associations", "pathways", "complexes", "genes", "candidates"]
TABLE_NAMES: tuple[TableName, ...] = get_args(TableName)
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


def study_sources(study: DiseaseStudy, dataset: Dataset, progress: Progress) -> Sources:
    """The user's own evidence, and what is known of the organism."""
    index, network, context = dataset.index, dataset.network, dataset.context
    chosen = study.network_kind
    if chosen == "auto":
        chosen = "none" if network.functional else "physical"
    published = context.published if study.built_in else None
    go = dataset.annotations if study.built_in else None
    fetched = fetched_evidence(context.organism, progress) if study.built_in and context.organism else None
    pathways = [listed_pathways(index, study.pathways, progress=progress)] if study.pathways else []
    pathways += [published.pathways] if published and published.pathways else []
    return Sources(
        network,
        index,
        network_kind=None if chosen == "none" else EvidenceKind[chosen.upper().replace("-", "_")],
        evidence=(*study.evidence, *filter(None, [fetched])),
        published=published.links if published else (),
        pathways=tuple(pathway_groups(each, network.protein_count, progress=progress) for each in pathways),
        places=place_groups(go, context.organism != HUMAN.key, progress=progress) if go else None,
        processes=process_groups(go, progress=progress) if go else None,
        threshold=study.threshold,
        network_was_cut=dataset.was_cut,
    )


def study_tables(
    study: DiseaseStudy, dataset: Dataset, members: Rows, names: Sequence[str], progress: Progress
) -> DiseaseTables:
    """For a run's complexes and their names. `dataset` is at the run's cut-off."""
    progress.stage("Relating disease genes")
    genes = disease_genes(study.diseases, dataset.index, progress, partial(_orthologues, dataset))
    return disease_tables(genes, members, names, study_sources(study, dataset, progress), progress)


def _orthologues(dataset: Dataset, genes: GeneList) -> Ints | None:
    """For a list of human genes and another organism's network, where like names may be unlike genes."""
    organism = dataset.context.organism
    if organism in (None, HUMAN.key):
        return None
    known = {key: np.count_nonzero(found) for key, found in known_by_organism(genes.genes).items()}
    if known[HUMAN.key] <= known.get(organism, 0):
        return None
    found = dataset.context.find_human(genes.genes)
    # A pig's or a cow's own symbols cannot be told from ours.
    return found if organism in known else np.where(found >= 0, found, dataset.index.find(genes.genes))


def catalogue_tables(study: DiseaseStudy, catalogue: Catalogue, progress: Progress) -> DiseaseTables:
    named = [title if name else "" for name, title in zip(catalogue.names, catalogue.titles, strict=True)]
    return study_tables(study, catalogue.dataset, catalogue.complexes.members, named, progress)


def disease_scenes(tables: DiseaseTables, most: int) -> list[Scene]:
    """The drawings of the most enriched complexes."""
    return [disease_drawing(tables, place).scene for place in range(min(most, len(tables.links.members)))]


def exported_table(
    tables: DiseaseTables, name: TableName, progress: Progress, *, outsiders: bool = False
) -> dict[str, Column]:
    match name:
        case "associations":
            return tables.cited(np.arange(len(tables.association_sheet)), progress)
        case "pathways":
            return tables.pathway_sheet.columns
        case "complexes":
            return tables.complex_sheet.columns
        case "genes":
            return tables.gene_sheet.columns
        case "candidates":
            return tables.candidate_sheet(outsiders, progress).columns


def tables_to_read(tables: DiseaseTables, progress: Progress) -> Iterator[tuple[str, str, dict[str, Column]]]:
    """For the report: each table's title, legend and columns. What nothing covers is left to the legend."""
    yield "Complexes", CENTRAL_MEANS, exported_table(tables, "complexes", progress)
    sources = "; ".join(dict.fromkeys(finding.source for finding in tables.links.findings))
    yield (
        "Associations",
        f"{CELLS_MEAN} {tables.unchecked_in_words} Sources: {sources}.",
        tables.associations_to_read,
    )
    recovery = tables.candidates.recovery(progress).in_words(outsiders=False)
    yield "Candidates", recovery, exported_table(tables, "candidates", progress)
    if tables.pathways:
        yield "Pathways", f"From {tables.pathways.source}.", exported_table(tables, "pathways", progress)
    yield "Genes", "", exported_table(tables, "genes", progress)


def evidence_titles(study: DiseaseStudy, dataset: Dataset) -> list[str]:
    """Every source behind the association table, for the methods paragraph."""
    nobody = Rows.from_sets([])
    findings = associations(nobody, study_sources(study, dataset, Progress()), Progress()).findings
    return list(dict.fromkeys("the network" if each.is_input else each.source for each in findings))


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
