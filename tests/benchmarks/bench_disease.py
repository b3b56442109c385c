"""Disease analysis"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ppigui.core.arrays import Rows
from ppigui.core.progress import Progress
from ppigui.formats.disease.evidence import read_evidence
from ppigui.formats.disease.genes import read_genes
from ppigui.gui.tabs.disease.search import suggestions
from ppigui.project.catalogue import catalogue_of
from ppigui.project.disease import catalogue_tables, study_tables
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.runs import parameters_for, run_method
from ppigui.sources.diseases import bundled_diseases
from ppigui.workflows.disease_files import evidence_at, pathways_at
from ppigui.workflows.loading import open_dataset, with_best_known
from tests.benchmarks.harness import NETWORKS, Figure, at_most, command_cost, data, scratch, seconds

_HEADER = (
    "protein1 protein2 neighborhood fusion cooccurence coexpression experimental database textmining "
    "combined_score\n"
)


def _bulk_file(proteins=10_000, partners=1000):
    """Like STRING's detailed links, but worse: no pair repeats, and every row has channels to keep."""
    random, path = np.random.default_rng(1), scratch("9606.protein.links.detailed.txt")
    tails = [
        f"9606.ENSP1{partner:010} {' '.join(map(str, random.integers(150, 900, 7)))} 950\n"
        for partner in range(partners)
    ]
    with path.open("w") as file:
        file.write(_HEADER)
        for protein in range(proteins):
            name = f"9606.ENSP0{protein:010} "
            file.write(name + name.join(tails))
    return path


def _neighbourhoods(network, count=5000):
    """Stand-ins for complexes: a protein with 2 to 19 of its neighbours."""
    random = np.random.default_rng(1)
    seeds = random.choice(np.flatnonzero(network.degrees > 1), count, replace=False)
    return Rows.from_sets(
        [[seed, *random.permutation(network.neighbours[seed])[: random.integers(2, 20)]] for seed in seeds]
    )


def _relating():
    progress = Progress()
    dataset = open_dataset(data(f"networks/{NETWORKS['human BioGRID']}"), progress)
    members, index = _neighbourhoods(dataset.network), dataset.index
    genes = read_genes(data("disease/genecards_alzheimer.csv.gz"))[0].gene_list(0)
    genes = replace(
        genes, genes=genes.genes[:5000], identifiers=genes.identifiers[:5000], scores=genes.scores[:5000]
    )
    study = DiseaseStudy().adding(
        evidence_at(data("disease/alzheimer_string_interactions.tsv"), index, progress)[0],
        pathways_at(data("disease/ReactomePathways.gmt.gz"), index, progress)[0],
    )

    def relate():
        # A fresh copy of the genes, so that they are matched each time.
        chosen = study.adding(replace(genes))
        return study_tables(chosen, dataset, members, [""] * len(members), progress).prepared(progress)

    first = seconds(relate, repeats=1)
    rows = len(relate().association_sheet)
    what = f"5,000 disease genes against 5,000 complexes, all four tables ({rows:,} rows of associations)"
    yield at_most(what, seconds(relate), 0.3)
    yield Figure("The first time, when pathways and GO are also matched", f"{first:.3g} s")


def _following_a_slider():
    """From a new run to its names and tables, with all the bundled evidence."""
    progress = Progress()
    dataset = with_best_known(open_dataset(Path("example"), progress))
    catalogue = read_genes(data("disease/diseases_knowledge_full.tsv.gz"))[0]
    for name in ("Alzheimer's disease", "cancer"):
        genes = catalogue.gene_list(catalogue.called(name)[0])
        study, values = DiseaseStudy((genes,)), iter(np.linspace(0.6, 0.8, 20))

        def follow(study=study, values=values):
            parameters = parameters_for("weak-ties", {"tau": float(next(values))})
            shown = catalogue_of(run_method(dataset, "weak-ties", parameters, progress), dataset, progress)
            return catalogue_tables(study, shown, progress).prepared(progress)

        def rank(tables):
            return tables.candidates.recovery(progress), tables.candidate_sheet(False, progress)

        rank(follow())
        what = f"Example, {name} ({len(genes.genes):,} genes): from the τ slider to the tables"
        yield at_most(what, seconds(follow), 0.3)
        yield Figure(
            "And to the candidates with their recovery rate", f"{seconds(lambda: rank(follow())):.3g} s"
        )


def _typing():
    names = ("disgenet3_curated.txt.gz", "diseases_knowledge_full.tsv.gz", "hpo_genes_to_disease.txt.gz")
    catalogues = [
        each.prepared()
        for each in (bundled_diseases(), *(read_genes(data(f"disease/{name}"))[0] for name in names))
    ]
    typed = "alzheimer's disease"
    slowest = max(
        seconds(lambda end=end: suggestions(catalogues, typed[:end])) for end in range(1, len(typed) + 1)
    )
    yield at_most(f"Slowest keystroke among {sum(map(len, catalogues)):,} diseases", 1000 * slowest, 50, "ms")


def figures():
    yield from _following_a_slider()
    yield from _relating()
    yield from _typing()
    path = _bulk_file()
    taken, megabytes = command_cost(
        "-c", f"from ppigui.formats.disease.evidence import *; read_evidence({str(path)!r})"
    )
    ratio = seconds(lambda: read_evidence(path), 1) / seconds(lambda: pd.read_csv(path, sep=" "), 1)
    path.unlink()
    yield at_most("Reading 10 million rows of evidence", ratio, 3, "× read_csv")
    yield at_most(
        f"Peak memory to read 10 million rows of evidence (in {taken:.0f} s)", megabytes, 1000, "MB"
    )
