"""The tables and drawings that a disease study gives for a run."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, get_args

import numpy as np

from ppigui.analysis.disease.associations import Sources, associations
from ppigui.analysis.disease.genes import disease_genes
from ppigui.analysis.disease.groups import listed_pathways, pathway_groups, place_groups, process_groups
from ppigui.analysis.disease.tables import CELLS_MEAN, CENTRAL_MEANS, DiseaseTables, disease_tables
from ppigui.core.arrays import Column, Ints, Rows
from ppigui.core.evidence import EvidenceKind, GeneList
from ppigui.core.known_names import known_by_organism
from ppigui.core.organisms import HUMAN
from ppigui.core.progress import Progress
from ppigui.drawing.disease_scene import disease_drawing
from ppigui.drawing.scene import Scene
from ppigui.formats.disease.string_evidence import carried_evidence
from ppigui.project.catalogue import Catalogue
from ppigui.project.channels import channels_for
from ppigui.project.dataset import Dataset
from ppigui.project.disease_study import DiseaseStudy

TableName = Literal["associations", "pathways", "complexes", "genes", "candidates"]
TABLE_NAMES: tuple[TableName, ...] = get_args(TableName)


def study_sources(study: DiseaseStudy, dataset: Dataset, progress: Progress) -> Sources:
    """The user's own evidence, and what is known of the organism."""
    index, network, context = dataset.index, dataset.network, dataset.context
    chosen = study.network_kind
    if chosen == "auto":
        chosen = "none" if network.functional else "physical"
    published = context.published if study.built_in else None
    go = dataset.annotations if study.built_in else None
    channels = channels_for(dataset, progress) if study.built_in else None
    pathways = [listed_pathways(index, study.pathways, progress=progress)] if study.pathways else []
    pathways += [published.pathways] if published and published.pathways else []
    places = [place_groups(go, context.organism != HUMAN.key, progress=progress)] if go else []
    if go and published and published.places:
        places.append(place_groups(published.places, False, progress=progress))
    return Sources(
        network,
        index,
        network_kind=None if chosen == "none" else EvidenceKind[chosen.upper().replace("-", "_")],
        evidence=(*study.evidence, *filter(None, [channels])),
        carried=None if study.network_kind == "none" else carried_evidence(dataset.loaded, progress=progress),
        published=published.links if published else (),
        pathways=tuple(pathway_groups(each, network.protein_count, progress=progress) for each in pathways),
        places=tuple(places),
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
