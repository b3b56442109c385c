"""Print the tables of docs/ensemble.md: python -m tests.benchmarks.accuracy_ensemble FOLDER [TABLE...]

Every score comes from five models, each fitted without one fold. FOLDER keeps them between runs.
"""

import csv
import sys
from functools import cache
from pathlib import Path

import numpy as np

from ppigui.analysis.learning.folds import FOLDS, Split, matched_f
from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.reference import match_reference
from ppigui.analysis.scoring import CLOSE_MATCH, score
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.progress import Progress
from ppigui.methods.ensemble import METHOD, find, is_vertebrate
from ppigui.methods.ensemble.model import Model
from ppigui.methods.registry import BUILT_IN, method_named
from tests.benchmarks.ensemble_cases import (
    FLY,
    all_complexes,
    catalogue,
    context,
    fitting_cases,
    network_in,
    orthologues,
    placed,
    reference,
    split_of,
    translated,
)
from tests.benchmarks.fit_ensemble import fitted
from tests.benchmarks.harness import NETWORKS, data, real_network
from tests.benchmarks.shuffling import shuffled

COMPARED = ("DIP", "Collins", "Krogan core", "yeast BioGRID", "HPRD")
UNSEEN_BY_DESIGN = (2, 3, 4)


@cache
def model_without(fold):
    file = Path(sys.argv[1]) / f"without-fold-{fold}.json"
    if not file.exists():
        file.write_text(fitted(fold).text())
    return Model.from_text(file.read_text())


def case_named(name):
    case = next(case for case in fitting_cases() if case.name == name)
    return case.network, case.organism


@cache
def by_fold(network, organism, go):
    annotations = go and context(network, organism, go).annotations
    given = (network, annotations, METHOD.defaults, Progress())
    return [
        find(*given, vertebrate=is_vertebrate(organism), model=model_without(fold)) for fold in range(FOLDS)
    ]


def ours(network, organism, go, known=None, split=None, folds=range(FOLDS)):
    known, split = known or reference(network, organism), split or split_of(network, organism)
    found = by_fold(network, organism, go)
    return matched_f(sum(split.tally(found[fold].members, known.members, fold) for fold in folds))


def peers_of(name):
    stem = NETWORKS[name].split(".")[0]
    rows = csv.DictReader(data("peers/scores.tsv").read_text().splitlines(), delimiter="\t")
    return stem, {row["method"]: float(row["matched_f"]) for row in rows if row["network"] == stem}


def peers_on(name, folds):
    (network, organism), (stem, peers) = case_named(name), peers_of(name)
    known, split, figures = reference(network, organism).members, split_of(network, organism), {}
    for peer in peers:
        lines = data(f"peers/{stem}/{peer}.txt").read_text().splitlines()
        sets = [[network.index[p] for p in line.split() if p in network.index] for line in lines]
        found = Rows.from_sets([members for members in sets if len(members) > 2])
        found = found.take(found.first_copies())
        figures[peer] = matched_f(sum(split.tally(found, known, fold) for fold in folds))
    return figures


def show(title, columns, rows, form="{:.3f}"):
    print(f"| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for label, values in rows.items():
        cells = (x if isinstance(x, str) else "–" if np.isnan(x) else form.format(x) for x in values)
        print(f"| {label} | {' | '.join(cells)} |")
    print(flush=True)


def against_peers():
    published = [peers_of(name)[1] for name in COMPARED]
    rows = {peer: [each.get(peer, np.nan) for each in published] for peer in sorted(set().union(*published))}
    ratios = {}
    for folds, words in (range(FOLDS), ""), (UNSEEN_BY_DESIGN, ", last three folds"):
        peers = [peers_on(name, folds) for name in COMPARED] if words else published
        for go, label in ("dated", "With GO"), ("bundled", "With bundled GO"), (None, "Without GO"):
            own = np.array([ours(*case_named(name), go, folds=folds) for name in COMPARED])
            best = [max(x for peer, x in each.items() if go or peer != "GANE") for each in peers]
            rows |= {} if words else {label: own}
            ratios[label + words] = [*own / best, np.exp(np.log(own / best).mean())]
    show("Matched F", COMPARED, rows)
    show("÷ the best peer", [*COMPARED, "Geometric mean"], ratios, "{:.2f}")


def beside_our_others(network, organism, known, split):
    annotations, others = context(network, organism, "bundled").annotations, {}
    for method in (method_named(name) for name in BUILT_IN if name != "ensemble"):
        found = method.find(network, annotations, method.defaults, Progress())
        others[method.title] = score(found.members, known)["matched_f"]
    best = max(others, key=others.get)
    own = [ours(network, organism, go, known, split) for go in ("bundled", None)]
    return [*own, others["Leiden"], others["ClusterONE"], f"{others[best]:.3f} ({best})"]


OTHERS = ["With GO", "Without GO", "Leiden", "ClusterONE", "Best other method"]


def further():
    rows = {}
    for name in "human BioGRID", "BioPlex 293T", "HuRI", "HPRD, some proteins":
        network, organism = case_named(name)
        known, split = reference(network, organism), split_of(network, organism)
        rows[name] = beside_our_others(network, organism, known, split)
    show("Matched F, CORUM 3", OTHERS, rows)


def set_aside():
    """Neither network had any part in the fit or the design."""
    human, fly = network_in("networks/human_bioplex3_HCT116.tsv.gz"), network_in("networks/fly_dpim.tsv.gz")
    index, (named, folds) = context(fly, "fly", "bundled").index, all_complexes()
    to_fly = orthologues(FLY)[0]
    split = Split(fly, placed(translated(named["human"], to_fly), index)[0], folds)
    best = {gene: others[:1] for gene, others in to_fly.items()}
    sets = tuple(tuple(set(each)) for each in translated(catalogue("human", "CORUM 3").members, best) if each)
    known = match_reference(ProteinSets(sets, ("",) * len(sets)), fly, index)
    rows = {
        "BioPlex HCT116": beside_our_others(
            human, "human", reference(human, "human"), split_of(human, "human")
        ),
        "Fly DPiM": beside_our_others(fly, "fly", known, split),
    }
    show("Matched F, set aside", OTHERS, rows)
    show("Confidence / matched", BANDS, {"BioPlex HCT116": calibration_of(human, "bundled")})


BANDS = ["under 0.4", "0.4 to 0.6", "0.6 to 0.8", "from 0.8"]


def calibration_of(network, go):
    known, split, pairs = reference(network, "human").members, split_of(network, "human"), []
    for fold, found in enumerate(by_fold(network, "human", go)):
        matched = Overlaps.between(found.members, known).best_of_first().affinity > CLOSE_MATCH
        pairs.append(np.column_stack([found.confidence, matched])[split.nearest_fold(found.members) == fold])
    pairs = np.concatenate(pairs)
    bands = (pairs[np.digitize(pairs[:, 0], [0.4, 0.6, 0.8]) == band] for band in range(len(BANDS)))
    return [
        "{:.2f} / {:.2f} ({})".format(*band.mean(axis=0), len(band)) if len(band) else "–" for band in bands
    ]


def calibration():
    names = ("HPRD", "human BioGRID", "BioPlex 293T", "HuRI", "example")
    rows = {
        f"{name}, {go or 'no'} GO": calibration_of(case_named(name)[0], go)
        for name in names
        for go in ("bundled", None)
    }
    show("Confidence / matched", BANDS, rows)


def shuffles():
    """Counts, not scores, so the shipped model may give them."""
    rows = {"Real": [], "Most in two shuffles": []}
    for name in NETWORKS:
        network, organism = (
            real_network(name),
            "human" if name in ("HPRD", "HuRI", "human BioGRID") else "yeast",
        )
        annotations, method = context(network, organism, "bundled").annotations, METHOD.suited(organism, "")
        copies = [network, shuffled(network, 0, 10), shuffled(network, 1, 10)]
        counts = [
            len(method.find(c, go, method.defaults, Progress())) for c in copies for go in (annotations, None)
        ]
        rows["Real"].append(counts[0])
        rows["Most in two shuffles"].append(max(counts[2:]))
    show("Complexes", list(NETWORKS), rows, "{}")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (against_peers, further, calibration, set_aside, shuffles)}
    for chosen in sys.argv[2:] or tables:
        tables[chosen]()
