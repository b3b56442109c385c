"""How often a hidden disease gene comes back into the top 20. Run it with `python -m`.

Over the distinct DISEASES sets of 10 or more genes, with up to 20 genes of each hidden in turn. The weights
were fitted to DisGeNET. A tie counts against our candidates, and by its chance for the baselines.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import diags_array

from ppigui.analysis.disease.candidates import TOP, CandidateGenes, hidden_genes
from ppigui.analysis.disease.genes import disease_genes
from ppigui.core.progress import Progress
from ppigui.formats.disease.genes import read_genes
from ppigui.project.disease import study_sources
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import open_dataset
from tests.benchmarks.harness import data

NETWORKS = {"Example": None, "HPRD": "human_hprd.tsv", "BioPlex 3": "human_bioplex3_293T.tsv.gz"}
MOST_HIDDEN, RESTART, STEPS = 20, 0.5, 12


def adjacency(*networks):
    matrix = sum(each.neighbours.matrix(each.protein_count) for each in networks)
    return (matrix > 0).astype(np.float32)


def walk(links, seeds):
    step, visits = links @ diags_array(1 / np.maximum(links.sum(axis=0), 1)), seeds
    for _ in range(STEPS):
        visits = (1 - RESTART) * (step @ visits) + RESTART * seeds
    return visits


def share_in_top(scores, eligible, hidden):
    """`scores` and `eligible` have a column for each hidden gene."""
    turns = np.arange(len(hidden))
    own = scores[hidden, turns]
    ahead, level = ((scores > own) & eligible).sum(axis=0), ((scores == own) & eligible).sum(axis=0)
    return np.mean(np.clip((TOP - ahead) / np.maximum(level, 1), 0, 1) * (own > 0) * eligible[hidden, turns])


def shares(dataset, catalogue):
    progress, count = Progress(), dataset.network.protein_count
    members = run_method(dataset, "weak-ties", parameters_for("weak-ties", {}), progress).complexes.members
    sources = study_sources(DiseaseStudy(), dataset, progress)
    # STRING's functional links include text mining, which ties the genes of one disease together.
    unmined = replace(sources, published=tuple(e for e in sources.published if "functional" not in e.name))
    own, complexes = adjacency(dataset.network), members.matrix(count)
    joined = adjacency(
        dataset.network, *(each.network for each in sources.published if "functional" in each.name)
    )
    lists = (catalogue.gene_list(disease) for disease in np.flatnonzero(catalogue.rows.sizes >= 10))
    marks = (disease_genes([genes], dataset.index, progress).marked for genes in lists)
    for marked in {marked.tobytes(): marked for marked in marks if marked.sum() >= 2}.values():
        hidden = hidden_genes(marked, MOST_HIDDEN)
        seeds = np.repeat(marked[:, None], len(hidden), axis=1).astype(np.float32)
        seeds[hidden, np.arange(len(hidden))] = 0
        others, visits = seeds == 0, walk(own, seeds)
        are_members = others & (complexes.T @ (complexes @ seeds) > 0)
        ours, blind = (
            CandidateGenes(marked, members, each).recovery(progress, MOST_HIDDEN)
            for each in (sources, unmined)
        )
        yield {
            "Neighbours": share_in_top(own @ seeds, others, hidden),
            "Walk": share_in_top(visits, others, hidden),
            "Members": ours.among_members / ours.tried,
            "Whole network": ours.among_all / ours.tried,
            "Walk, members only": share_in_top(visits, are_members, hidden),
            "Any ranking of members, at best": are_members[hidden, np.arange(len(hidden))].mean(),
            "Walk, with STRING's links": share_in_top(walk(joined, seeds), others, hidden),
            "Members, no functional links": blind.among_members / blind.tried,
            "Whole network, no functional links": blind.among_all / blind.tried,
        }


if __name__ == "__main__":
    diseases = read_genes(data("disease/diseases_knowledge_full.tsv.gz"))[0]
    for name, file in NETWORKS.items():
        path = data(f"networks/{file}") if file else Path("example")
        table = pd.DataFrame(shares(open_dataset(path, Progress()), diseases))
        means = table.mean()
        ratios = means / means[["Neighbours", "Walk"]].max()
        print(f"\n{name}, {len(table)} sets")
        print(pd.DataFrame({"Share": means, "× the better baseline": ratios}).round(3).to_string())
