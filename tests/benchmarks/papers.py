"""Print the tables of docs/papers.md: `python -m tests.benchmarks.papers`.

What is given as a paper's figure is from its running text, or follows from the differences stated there.
"""

from functools import cache

import numpy as np

from ppigui.analysis.distributions import Distribution
from ppigui.analysis.enrichment import SIGNIFICANT, enrich, random_share
from ppigui.analysis.percolation import STEPS, percolate
from ppigui.analysis.robustness import NOISES, PAPERS_METHODS, TestGraph, measure_robustness
from ppigui.analysis.scoring import score
from ppigui.core.progress import Progress
from ppigui.methods.registry import method_named
from ppigui.methods.weak_ties import count_virtual_pairs, largest_similarity
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import known_at, open_dataset, read_knowledge
from tests.benchmarks.harness import NETWORKS, data

QUIET = Progress()
ANNOTATIONS = {"DIP": "gene_association_2011-12.sgd.gz", "HPRD": "goa_human_2019-01.gaf.gz"}
BETA, PAPERS_TAU = 0.618, 0.02


@cache
def dataset(name):
    go = {"ontology": data("go/go_2019-01.obo.gz"), "annotations": data(f"go/{ANNOTATIONS[name]}")}
    return open_dataset(data(f"networks/{NETWORKS[name]}"), QUIET, knowledge=read_knowledge(QUIET, **go))


@cache
def reference(name, file):
    return (
        dataset(name)
        .with_known(known_at(data(f"references/{file}"), dataset(name), QUIET, cut=False))
        .reference
    )


@cache
def found(name, method, **values):
    if method == "weak-ties":
        values["max_size"] = None
    return run_method(dataset(name), method, parameters_for(method, values), QUIET).complexes.members


def papers_tau(kind):
    return PAPERS_TAU * largest_similarity(dataset("DIP").network, kind, BETA, progress=QUIET)


def table(title, header, rows):
    print(f"\n{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(text, row))} |", flush=True)


def text(value):
    return value if isinstance(value, str) else f"{value:.3f}" if isinstance(value, float) else f"{value:,}"


def weak_ties_scores():
    keys = ("predicted", "predictions_matched", "references_matched", "f_measure", "sensitivity")
    type_one = found("DIP", "weak-ties", bridgeness="1", tau=papers_tau("1"))
    for title, members, papers in (
        ("Type II", found("DIP", "weak-ties"), (604, 230, 220, 0.432, 0.428)),
        ("Type II, attachments as printed", found("DIP", "weak-ties", attachment="as-printed"), ()),
        ("Type I, τ = 0.02 on the paper's scale", type_one, (686, 242, 198)),
        ("COACH", found("DIP", "coach"), (746, 289, 249, 0.461, 0.349)),
        ("MCL, with pairs", found("DIP", "mcl", min_size=2), (1116, 193, 242, 0.265, 0.332)),
    ):
        scores = score(members, reference("DIP", "yeast_newmips328.txt"))
        beside = [f" ({text(value)})" for value in papers] + [""] * len(keys)
        cells = (text(scores[key]) + paper for key, paper in zip(keys, beside, strict=False))
        yield title, *cells, f"{members.sizes.mean():.1f}"


def weak_ties_others():
    dip, members = dataset("DIP"), found("DIP", "weak-ties")
    percolation = percolate(dip.network, 0, progress=QUIET)
    for key, title in (("walk", "Eq. 4"), ("jaccard", "Jaccard")):
        weak, strong, _ = (f"{curve.giant[STEPS * 4 // 5]:.2f}" for curve in percolation.three_orders(key))
        what = f"Figure 2: giant component at 80% removed, least / most similar first ({title})"
        yield what, f"{weak} / {strong}", "lower with the least similar first"
    for (bridgeness, similarity), value in percolation.correlations.items():
        if bridgeness.endswith("2"):
            title = "Eq. 4" if similarity == "walk" else "Jaccard"
            yield f"Figure 3: Spearman's ρ of Type II bridgeness and {title}", f"{value:+.2f}", "negative"
    enrichment = enrich(members, dip.network, dip.annotations, top=1, progress=QUIET)
    shares = f"{enrichment.share:.1%} (random sets {random_share(enrichment, progress=QUIET):.1%})"
    yield "Table 2: complexes with a corrected P < 0.01", shares, "83.7%"
    yield "The same, uncorrected", f"{(enrichment.p < SIGNIFICANT).sum() / len(members):.1%}", ""
    for method, paper in (("weak-ties", "40%"), ("coach", "over 50%")):
        dense = Distribution.of(found("DIP", method), dip.network).densities > 0.9
        yield (
            f"Figure 6: complexes denser than 0.9, {method_named(method).title}",
            f"{dense.mean():.0%}",
            paper,
        )
    pairs = (
        count_virtual_pairs(dip.network, kind, BETA, np.array([papers_tau(kind)]), progress=QUIET)[0]
        for kind in "12"
    )
    yield "Figure 7: virtual edges at τ = 0.02, Type I / II", " / ".join(map(text, pairs)), "about 30,000"
    known = reference("DIP", "yeast_newmips328.txt")
    scores = [score(found("DIP", "weak-ties", beta=beta), known) for beta in (0.2, BETA, 1.0)]
    for key, title, paper in (("f_measure", "F", "falls"), ("sensitivity", "coverage", "rises")):
        yield (
            f"Figure 8: {title} at β = 0.2 / 0.618 / 1",
            " / ".join(text(each[key]) for each in scores),
            paper,
        )


def robustness():
    graph = TestGraph.of(reference("DIP", "yeast_mips_3_100.txt"), dataset("DIP").network, None)
    methods = {name: (method_named(name), parameters_for(name, {"prune": "off"})) for name in PAPERS_METHODS}
    *_, result = measure_robustness(graph, methods, steps=5, repeats=3, progress=QUIET)
    accuracy = result.summary()[0][:, 0]
    added, removed = (accuracy[list(NOISES).index(noise)] for noise in ("add", "remove"))
    for place, name in enumerate(methods):
        yield method_named(name).title, *added[place, [0, 2, 5]], *removed[place, [1, 2]]


def csc_scores():
    for name, title, file, papers in (
        ("DIP", "MIPS", "yeast_mips_3_100.txt", "Sn about 0.42, accuracy 0.46"),
        ("DIP", "CYC2008", "yeast_cyc2008.txt", "accuracy about 0.40"),
        ("HPRD", "CORUM 3", "human_corum3.txt", "Sn about 0.23, against PCDq"),
    ):
        for method in ("csc", "clusterone", "mcode"):
            scores = score(found(name, method), reference(name, file))
            cells = (scores[key] for key in ("predicted", "sensitivity", "ppv", "accuracy", "separation"))
            yield f"{name}, {title}", method_named(method).title, *cells, papers if method == "csc" else ""


def alzheimer_complexes():
    hprd, members = dataset("HPRD"), found("HPRD", "csc")
    for gene, papers in (("TOMM40", "TOMM22, TOMM40, TOMM7"), ("PSENEN", "APH1A, PSENEN, TMED10, TMED2")):
        holding = members.owners[members.indices == hprd.network.index[gene]]
        yield (
            gene,
            "; ".join(", ".join(hprd.network.proteins[p] for p in members[n]) for n in holding),
            papers,
        )


if __name__ == "__main__":
    table(
        "Weak ties: scores", ("", "Complexes", "Ncp", "Ncb", "F", "Coverage", "Mean size"), weak_ties_scores()
    )
    table("Weak ties: other figures", ("", "ppigui", "The paper"), weak_ties_others())
    table(
        "Robustness",
        ("Accuracy", "Intact", "40% added", "100% added", "20% removed", "40% removed"),
        robustness(),
    )
    header = ("Data", "Method", "Complexes", "Sn", "PPV", "Accuracy", "Separation", "The paper's CSC")
    table("CSC: scores", header, csc_scores())
    table("CSC: Alzheimer's complexes", ("Gene", "ppigui", "The paper"), alzheimer_complexes())
