"""Print the tables of docs/ensemble.md: python -m tests.benchmarks.accuracy_ensemble [TABLE...]"""

import csv
import sys
import zlib
from functools import cache

import numpy as np

from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.scoring import CLOSE_MATCH, score
from ppigui.core.progress import Progress
from ppigui.methods.ensemble import METHOD, steps
from ppigui.methods.ensemble.model import fitted_models
from ppigui.methods.graph.components import component_labels
from ppigui.methods.registry import METHOD_NAMES, method_named
from tests.benchmarks.ensemble_cases import (
    FITTED_TO,
    Case,
    context,
    fitting_cases,
    joined,
    placed,
    reference,
    string_experiments,
)
from tests.benchmarks.fit_ensemble import fit_models
from tests.benchmarks.harness import NETWORKS, data, real_network
from tests.benchmarks.shuffling import shuffled

FOLDS = 5
COMPARED = ("DIP", "Collins", "Krogan core", "yeast BioGRID", "HPRD")
WIDE_NET = METHOD.defaults.with_values(confidence=0.01, overlap=0.8)


def organism_of(name):
    return "human" if name in ("HPRD", "HuRI", "human BioGRID") else "yeast"


def known_complexes(network):
    return joined([placed(network, name)[0] for name in FITTED_TO])


@cache
def complex_folds():
    """Complexes of either catalogue that share two proteins are kin, and kin share a fold."""
    known = known_complexes(real_network("yeast STRING"))
    overlaps = Overlaps.between(known, known)
    kin = np.column_stack([overlaps.first, overlaps.second])[overlaps.shared > 1]
    _, families, sizes = np.unique(component_labels(len(known), kin), return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[families] % FOLDS


def folds_of(network, sets):
    """For each set, the folds of the complexes of which it holds two proteins, or else one fold by lot."""
    overlaps = Overlaps.between(sets, known_complexes(network))
    close = overlaps.shared > 1
    folds = np.zeros((len(sets), FOLDS), bool)
    folds[overlaps.first[close], complex_folds()[overlaps.second[close]]] = True
    lots = np.array([zlib.crc32(name.encode()) % FOLDS for name in network.proteins])
    strays = np.flatnonzero(~folds.any(axis=1))
    folds[strays, lots[sets.indices[sets.indptr[strays]]]] = True
    return folds


@cache
def models_without(fold):
    return fit_models(fitting_cases(), lambda case, sets: folds_of(case.network, sets)[:, fold])


@cache
def searched(network, organism, with_go, models):
    case = Case(network, with_go, organism=organism)
    return steps.search(network, case.terms, case.evidence, models, Progress())


def predicted(network, organism, with_go, models, parameters):
    search = searched(network, organism, with_go, models)
    listed = steps.listed(search, parameters.overlap, False, models.confidence, Progress())
    return steps.confident(search, listed, parameters.confidence, parameters.min_size).members


def cross_validated(network, with_go, parameters, known):
    """Each fold's model contributes only the predictions that lie nearest to complexes that it never saw."""
    parts = []
    for fold in range(FOLDS):
        found = predicted(network, "yeast", with_go, models_without(fold), parameters)
        overlaps = Overlaps.between(found, known_complexes(network))
        nearest = overlaps.best_of_first()
        own = np.where(
            nearest.shared > 1, complex_folds()[nearest.partner], folds_of(network, found).argmax(axis=1)
        )
        # One that also matches a complex of another fold could be credited for that, so it is left out.
        seen = overlaps.first[(overlaps.affinity > CLOSE_MATCH) & (complex_folds()[overlaps.second] != fold)]
        parts.append(found.take(np.setdiff1d(np.flatnonzero(own == fold), seen)))
    return score(joined(parts), known)


def ours(network, organism, catalogue, with_go, parameters=METHOD.defaults):
    known = reference(network, organism, catalogue)
    if organism == "yeast":
        return cross_validated(network, with_go, parameters, known)
    return score(predicted(network, organism, with_go, fitted_models(), parameters), known)


def compared(measure, with_go, parameters=METHOD.defaults):
    catalogues = {"yeast": "CYC2008", "human": "CORUM"}
    cases = [(real_network(name), organism_of(name)) for name in COMPARED]
    return np.array([ours(n, kind, catalogues[kind], with_go, parameters)[measure] for n, kind in cases])


def peers(measure):
    """Each peer's figure on each compared network, NaN where it did not finish."""
    stems = [NETWORKS[name].split(".")[0] for name in COMPARED]
    table = {}
    with data("peers/scores.tsv").open() as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            table.setdefault(row["method"], np.full(len(stems), np.nan))[stems.index(row["network"])] = row[
                measure
            ]
    return table


def show(title, columns, rows, form="{:.3f}"):
    print(f"| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for label, values in rows.items():
        print(f"| {label} | {' | '.join('–' if np.isnan(x) else form.format(x) for x in values)} |")
    print(flush=True)


def matched_f():
    table = peers("matched_f")
    best = np.nanmax(list(table.values()), axis=0)
    own = {
        "Ensemble with GO": compared("matched_f", True),
        "Ensemble without GO": compared("matched_f", False),
    }
    show("Matched F", COMPARED, own | table)
    ratios = {label: [*values / best, np.exp(np.log(values / best).mean())] for label, values in own.items()}
    show("÷ the best peer", [*COMPARED, "Geometric mean"], ratios, "{:.2f}")


def composite():
    rows = {
        "Ensemble with GO, wide net": compared("composite", True, WIDE_NET),
        "Ensemble with GO, defaults": compared("composite", True),
        "Best peer": np.nanmax(list(peers("composite").values()), axis=0),
    }
    show("Composite", COMPARED, rows)
    show("Wide net", COMPARED, {"Matched F": compared("matched_f", True, WIDE_NET)})


def further():
    """Other networks and catalogues, beside this package's other methods."""
    others = [method_named(name) for name in METHOD_NAMES if name != "ensemble"]
    cases = [(name, "CORUM") for name in ("HuRI", "human BioGRID")]
    cases += [(name, "human Complex Portal") for name in ("HPRD", "HuRI", "human BioGRID")]
    cases += [("yeast STRING", "CYC2008"), ("Collins", "yeast Complex Portal")]
    rows = {}
    for name, catalogue in cases:
        network, organism = (
            string_experiments(0.7) if name == "yeast STRING" else real_network(name),
            organism_of(name),
        )
        known = reference(network, organism, catalogue)
        rows[f"{name}, {catalogue}"] = [
            *(ours(network, organism, catalogue, with_go)["matched_f"] for with_go in (True, False)),
            *(
                score(by_default(method.title, method.find, method.defaults, network, organism), known)[
                    "matched_f"
                ]
                for method in others
            ),
        ]
    show("Matched F", ["With GO", "Without GO", *(method.title for method in others)], rows)


@cache
def by_default(title, find, parameters, network, organism):
    return find(network, context(network, organism).annotations, parameters, Progress()).members


def shuffles():
    rows = {"Real": [], "Most in three shuffles": []}
    for name in NETWORKS:
        network = real_network(name)
        annotations = context(network, organism_of(name)).annotations
        rows["Real"].append(len(METHOD.find(network, annotations, METHOD.defaults, Progress())))
        copies = (shuffled(network, seed) for seed in range(3))
        counts = [
            len(METHOD.find(c, go, METHOD.defaults, Progress())) for c in copies for go in (annotations, None)
        ]
        rows["Most in three shuffles"].append(max(counts))
    show("Complexes", list(NETWORKS), rows, "{}")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (matched_f, composite, further, shuffles)}
    for chosen in sys.argv[1:] or tables:
        tables[chosen]()
