"""The networks, annotations and catalogues on which the ensemble method is fitted and judged."""

import json
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from ppigui.analysis.learning.folds import Split, comembership
from ppigui.analysis.learning.lessons import Lesson
from ppigui.analysis.reference import LARGEST, match_reference
from ppigui.core.arrays import Rows
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.go.annotations import read_annotations
from ppigui.formats.go.obo import read_ontology
from ppigui.formats.identifiers.mappings import read_mapping
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.networks.reading import read_network
from ppigui.methods.ensemble.edges import edge_evidence
from ppigui.methods.ensemble.terms import Terms, usable_terms
from ppigui.methods.graph.components import component_labels
from ppigui.sources import bundled
from ppigui.sources.context import resolve
from tests.benchmarks.harness import NETWORKS, data, real_network

GAF = {"yeast": "gene_association_2011-12.sgd.gz", "human": "goa_human_2019-01.gaf.gz"}
MAPPING = {"yeast": "4932.protein.aliases.v12.0.txt.gz", "human": "hgnc_custom_2022.txt.gz"}
CATALOGUES = {
    "yeast": {"CYC2008": "yeast_cyc2008.txt", "Complex Portal": "yeast_complexportal_559292.tsv"},
    "human": {
        "CORUM 3": "human_corum3.txt",
        "CORUM 4": "human_corum4_2022-12.txt.gz",
        "Complex Portal": "human_complexportal_9606.tsv.gz",
    },
}
"""The first of each organism is the one that the peers were scored against."""
ORTHOLOGUES = "../example/human_orthologues.tsv.gz"
YEAST, FLY = 4932, 7227


@cache
def once(read, name):
    return read(data(name))


@cache
def context(network, organism, go="dated"):
    """The "dated" GO is that of `GAF`, which is older than most annotations made by the Complex Portal."""
    if go == "bundled":
        return resolve(network, organism=organism)
    return resolve(
        network,
        organism=organism,
        mappings=[once(read_mapping, f"go/{MAPPING[organism]}")[0]],
        ontology=once(read_ontology, "go/go_2019-01.obo.gz"),
        annotations=once(read_annotations, f"go/{GAF[organism]}"),
    )


def catalogue(organism, name):
    return once(read_complexes, f"references/{CATALOGUES[organism][name]}")[0]


def reference(network, organism, name=None):
    name = name or next(iter(CATALOGUES[organism]))
    index = context(network, organism).index
    if name == "CORUM 3" and not network.proteins[0].startswith("ENSG"):
        # By symbol alone, as the peers were scored.
        index = ProteinIndex(network, Identifiers())
    return match_reference(catalogue(organism, name), network, index)


def placed(sets, index):
    """Each set as far as the network holds it, and how many proteins it lacks."""
    owners = np.repeat(np.arange(len(sets)), list(map(len, sets)))
    places = index.find([name for members in sets for name in members])
    held = places >= 0
    return Rows.from_pairs(owners[held], places[held], len(sets)), np.bincount(
        owners[~held], minlength=len(sets)
    )


@cache
def orthologues(taxon):
    """Human genes' orthologues, best supported first, and the reverse. Three databases must agree."""
    table = pd.read_csv(data(ORTHOLOGUES), sep="\t").query("taxon == @taxon and support >= 3")
    pairs = table.assign(other=table.ensembl.fillna(table.symbol)).sort_values("support", ascending=False)
    return pairs.groupby("human_symbol").other.agg(list).to_dict(), pairs.groupby("other").human_symbol.agg(
        list
    ).to_dict()


def translated(sets, table):
    return [[other for name in members for other in table.get(name, ())] for members in sets]


@cache
def all_complexes():
    """Every catalogue's complexes in each organism's names, by orthology where need be, and their folds.

    The folds were `dealt` once, over both organisms together, and are kept in a file so that the last
    three stay the ones that no choice of design has seen.
    """
    own, folds, stored = {}, "", json.loads(Path(__file__).with_name("ensemble_folds.json").read_text())
    for organism, network in (
        ("human", real_network("human BioGRID")),
        ("yeast", real_network("yeast STRING")),
    ):
        sets = [members for name in CATALOGUES[organism] for members in catalogue(organism, name).members]
        names = [name.removeprefix("4932.") for name in network.proteins]
        rows = placed(sets, context(network, organism).index)[0]
        own[organism] = [sorted({*members, *(names[p] for p in rows[i])}) for i, members in enumerate(sets)]
        folds += "".join(stored[file] for file in CATALOGUES[organism].values())
    (human, yeast), (to_yeast, to_human) = own.values(), orthologues(YEAST)
    assert len(folds) == len(human) + len(yeast)
    named = {"human": human + translated(yeast, to_human), "yeast": translated(human, to_yeast) + yeast}
    return named, np.array(list(map(int, folds)))


@cache
def split_of(network, organism):
    named, folds = all_complexes()
    rows = placed(named[organism], context(network, organism).index)[0]
    kept = np.flatnonzero(rows.sizes > 1)
    return Split(network, rows.take(kept), folds[kept])


@cache
def catalogues_on(network, organism):
    """Cut to the network as for scoring, but with the pairs kept."""
    cut = []
    for name in CATALOGUES[organism]:
        rows, lacking = placed(catalogue(organism, name).members, context(network, organism).index)
        rows = rows.take(np.flatnonzero((rows.sizes >= np.maximum(lacking, 2)) & (rows.sizes <= LARGEST)))
        cut.append(rows.take(rows.first_copies()))
    return tuple(cut)


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    network: Network
    organism: str
    go: str | None
    weight: float = 1

    @cached_property
    def terms(self):
        if not self.go:
            return Terms.none(self.network.protein_count)
        return usable_terms(context(self.network, self.organism, self.go).annotations, progress=Progress())

    @cached_property
    def evidence(self):
        return edge_evidence(self.network, self.terms, self.organism == "human", Progress())

    @cached_property
    def catalogues(self):
        return catalogues_on(self.network, self.organism)

    @cached_property
    def lesson(self):
        """The curated catalogues count for two thirds, and the Complex Portal for one."""
        first, *others = self.catalogues
        return Lesson(self.evidence, (first,) * (3 - len(others)) + tuple(others), self.weight)

    @cached_property
    def split(self):
        return split_of(self.network, self.organism)


@cache
def network_in(file):
    return read_network(data(file))[0]


@cache
def string_experiments(cutoff):
    """STRING's other channels import curated complexes, and so would leak them."""
    options = NetworkOptions(weight_column="experimental", cutoff=cutoff)
    network = read_network(data(f"networks/{NETWORKS['yeast STRING']}"), options)[0]
    return only(network, network.weights >= cutoff)


def from_table(first, second, weights=None):
    return Network.from_pairs(zip(first, second, strict=True), weights)


def only(network, edges):
    network = replace(network.with_edges(edges), cutoff=None)
    return network.subnetwork(np.flatnonzero(network.degrees), network.name)


@cache
def fitting_cases():
    """Real networks, and copies degraded in the ways in which other data are poorer."""
    random = np.random.default_rng(1)
    dip, collins, krogan, biogrid = map(real_network, ("DIP", "Collins", "Krogan core", "yeast BioGRID"))
    hprd, huri, human_biogrid = map(real_network, ("HPRD", "HuRI", "human BioGRID"))
    bioplex = network_in("networks/human_bioplex3_293T.tsv.gz")
    channels = pd.read_csv(data("disease/human_string12_channels.tsv.gz"), sep="\t").query(
        "experiments >= 300"
    )
    human_string = from_table(channels.symbol1, channels.symbol2, channels.experiments / 1000)
    mouse = pd.read_csv(data("networks/mouse_cofractionation.tsv.gz"), sep="\t").head(30_000)
    fractions = from_table(mouse.protein_A.str.upper(), mouse.protein_B.str.upper(), mouse.score)

    def unweighted(network):
        return replace(network, weights=None)

    def thinned(network, share):
        return only(network, random.random(network.edge_count) < share)

    def baited(network, share):
        return only(network, (random.random(network.protein_count) < share)[network.edges].any(axis=1))

    def among(network, chances):
        return only(network, (random.random(network.protein_count) < chances)[network.edges].all(axis=1))

    def noisy(network):
        false_edges = random.integers(0, network.protein_count, network.edges.shape)
        return Network.from_codes(network.proteins, *np.concatenate([network.edges, false_edges]).T)

    def best_four(network):
        rows = network.neighbours
        ties = random.random(network.edge_count)[network.slot_edges]
        order = np.lexsort((ties, -network.weights[network.slot_edges], rows.owners))
        best = network.slot_edges[order[np.arange(len(order)) - rows.indptr[rows.owners] < 4]]
        return unweighted(only(network, np.bincount(best, minlength=network.edge_count) == 2))

    def without(network, *others):
        seen = {frozenset((o.proteins[u], o.proteins[v])) for o in others for u, v in o.edges.tolist()}
        pairs = (frozenset((network.proteins[u], network.proteins[v])) for u, v in network.edges.tolist())
        return only(network, np.array([pair not in seen for pair in pairs]))

    def excerpts(network, total):
        """Unconnected surroundings of single proteins, as people fetch them from a database."""
        piece, fame = np.full(network.protein_count, -1), (network.degrees + 1) ** 0.4
        while (piece >= 0).sum() < total:
            free = network.degrees * (piece < 0)
            seed = protein = random.choice(len(piece), p=free / free.sum())
            links = np.zeros(len(piece))
            for _ in range(int(np.exp(random.uniform(np.log(12), np.log(250))))):
                piece[protein] = seed
                links[network.neighbours[protein]] += 1
                pull = links / fame * (piece < 0) * random.random(len(piece))
                protein = pull.argmax() if pull.any() else protein
        first, second = piece[network.edges.T]
        return only(network, (first == second) & (first >= 0))

    def lightly_joined(cliques):
        """Components are paired by lot, and only the weights tell the two apart."""
        labels = component_labels(cliques.protein_count, cliques.edges)
        labels = np.unique(labels, return_inverse=True)[1]
        couples = random.permutation(labels.max() + 1)[labels] // 2
        network = comembership(cliques, Rows.from_pairs(couples, np.arange(len(couples)), couples.max() + 1))
        true = cliques.find_edges(*network.edges.T) >= 0
        return replace(network, weights=(true + random.random(len(true))) / 2)

    real = {
        "yeast": {"DIP": dip, "Collins": collins, "Krogan core": krogan, "yeast BioGRID": biogrid},
        "human": {"HPRD": hprd, "human BioGRID": human_biogrid, "BioPlex 293T": bioplex},
    }
    further = {
        "yeast": {
            "yeast STRING from 0.25": string_experiments(0.25),
            "yeast STRING from 0.7": string_experiments(0.7),
            "Collins, unweighted": unweighted(collins),
            "Krogan, unweighted": unweighted(krogan),
            "DIP, random weights": replace(dip, weights=random.random(dip.edge_count)),
            "DIP, thinned": thinned(dip, 0.5),
            "Collins, thinned": thinned(collins, 0.35),
            "Collins, very thin": thinned(unweighted(collins), 0.17),
            "Krogan, thinned": thinned(krogan.above(0.6), 0.5),
            "yeast BioGRID, few baits": baited(biogrid, 0.25),
            "Krogan, noisy": noisy(krogan),
            "yeast STRING, best four": best_four(string_experiments(0.25)),
            "DIP without pull-downs": without(dip, collins, krogan),
        },
        "human": {
            "HuRI": huri,
            "human STRING": human_string,
            "human STRING, best four": best_four(human_string),
            "example": bundled.example_network()[0],
            "mouse co-fractionation": fractions,
            "HPRD, some proteins": among(hprd, 0.6),
            "HPRD, well studied": among(hprd, hprd.degrees / 12),
            "human BioGRID, some proteins": among(human_biogrid, np.sqrt(human_biogrid.degrees) / 18),
            "human BioGRID, thinned": thinned(human_biogrid, 0.2),
            "BioPlex, few baits": baited(unweighted(bioplex), 0.2),
        },
    }
    for organism, name, network, total in (
        ("yeast", "DIP", dip, 1200),
        ("yeast", "yeast STRING", string_experiments(0.25), 1200),
        ("human", "HPRD", hprd, 2200),
        ("human", "human BioGRID", human_biogrid, 2200),
        ("human", "human STRING", human_string, 2200),
        ("human", "example", further["human"]["example"], 2200),
    ):
        further[organism][f"{name}, excerpts"] = excerpts(network, total)
    # No experiment is this clean, but without them a perfect clique may lose to a part of itself.
    for organism, network in ("yeast", biogrid), ("human", human_biogrid):
        cliques = comembership(network, catalogues_on(network, organism)[-1])
        small = np.bincount(labels := component_labels(cliques.protein_count, cliques.edges))[labels] < 40
        cliques = only(cliques, small[cliques.edges[:, 0]])
        further[organism][f"{organism} Complex Portal as cliques"] = cliques
        further[organism][f"{organism} Complex Portal as lightly joined cliques"] = lightly_joined(cliques)
    cases = []
    for weight, groups in (1, real), (0.35, further):
        for organism, networks in groups.items():
            for number, (name, network) in enumerate(networks.items()):
                go = "dated" if weight == 1 or number % 3 == 2 else "bundled"
                cases += [Case(name, network, organism, given, weight) for given in (go, None)]
    return cases
