"""The networks, annotations and catalogues on which the ensemble method is fitted and judged."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ppigui.analysis.reference import LARGEST, match_reference
from ppigui.core.arrays import Rows, offsets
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
from ppigui.sources.context import resolve
from tests.benchmarks.harness import NETWORKS, data, real_network

GAF = {"yeast": "gene_association_2011-12.sgd.gz", "human": "goa_human_2019-01.gaf.gz"}
MAPPING = {"yeast": "4932.protein.aliases.v12.0.txt.gz", "human": "hgnc_custom_2022.txt.gz"}
CATALOGUES = {
    "CYC2008": "yeast_cyc2008.txt",
    "yeast Complex Portal": "yeast_complexportal_559292.tsv",
    "CORUM": "human_corum3.txt",
    "human Complex Portal": "human_complexportal_9606.tsv.gz",
}
FITTED_TO = ("CYC2008", "yeast Complex Portal")


@cache
def once(read, name):
    return read(data(name))


@cache
def context(network, organism):
    return resolve(
        network,
        organism=organism,
        mappings=[once(read_mapping, f"go/{MAPPING[organism]}")[0]],
        ontology=once(read_ontology, "go/go_2019-01.obo.gz"),
        annotations=once(read_annotations, f"go/{GAF[organism]}"),
    )


def catalogue(name):
    return once(read_complexes, f"references/{CATALOGUES[name]}")[0]


def reference(network, organism, name):
    index = context(network, organism).index
    if name == "CORUM" and not network.proteins[0].startswith("ENSG"):
        # By symbol alone, as the peers were scored.
        index = ProteinIndex(network, Identifiers())
    return match_reference(catalogue(name), network, index)


@cache
def placed(network, name):
    """Each complex of a yeast catalogue as far as the network holds it, and how many proteins it lacks."""
    find = context(network, "yeast").index.find
    places = [find(members) for members in catalogue(name).members]
    return Rows.from_sets([each[each >= 0] for each in places]), np.array([(p < 0).sum() for p in places])


@dataclass(frozen=True, eq=False)
class Case:
    network: Network
    with_go: bool
    weight: float = 1
    organism: str = "yeast"

    @cached_property
    def terms(self):
        if not self.with_go:
            return Terms.none(self.network.protein_count)
        return usable_terms(context(self.network, self.organism).annotations, progress=Progress())

    @cached_property
    def evidence(self):
        return edge_evidence(self.network, self.terms, Progress())

    @cached_property
    def catalogues(self):
        """Cut to the network as for scoring, but with the pairs kept."""
        cut = []
        for name in FITTED_TO:
            rows, lacking = placed(self.network, name)
            rows = rows.take(np.flatnonzero((rows.sizes >= np.maximum(lacking, 2)) & (rows.sizes <= LARGEST)))
            cut.append(rows.take(rows.first_copies()))
        return cut


@cache
def string_experiments(cutoff):
    """STRING's other channels import curated complexes, and so would leak them."""
    options = NetworkOptions(weight_column="experimental", cutoff=cutoff)
    network = read_network(data(f"networks/{NETWORKS['yeast STRING']}"), options)[0]
    return only(network, network.weights >= cutoff)


def joined(lists):
    return Rows(offsets(np.concatenate([r.sizes for r in lists])), np.concatenate([r.indices for r in lists]))


def only(network, edges):
    network = replace(network.with_edges(edges), cutoff=None)
    return network.subnetwork(np.flatnonzero(network.degrees), network.name)


@cache
def fitting_cases():
    """Six yeast networks, and copies degraded in the ways in which other data are poorer."""
    random = np.random.default_rng(1)
    dip, collins, krogan, biogrid = map(real_network, ("DIP", "Collins", "Krogan core", "yeast BioGRID"))

    def unweighted(network):
        return replace(network, weights=None)

    def thinned(network, share):
        return only(network, random.random(network.edge_count) < share)

    def baited(network, share):
        return only(network, (random.random(network.protein_count) < share)[network.edges].any(axis=1))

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

    weights = {
        1.0: [dip, collins, krogan, biogrid],
        0.5: [string_experiments(0.25), string_experiments(0.7)],
        0.4: [
            unweighted(collins),
            unweighted(krogan),
            replace(dip, weights=random.random(dip.edge_count)),
            thinned(dip, 0.5),
            thinned(collins, 0.35),
            thinned(unweighted(collins), 0.17),
            thinned(krogan.above(0.6), 0.5),
            baited(biogrid, 0.25),
            noisy(krogan),
            best_four(string_experiments(0.25)),
            without(dip, collins, krogan),
        ],
    }
    return [
        Case(network, with_go, weight)
        for weight, networks in weights.items()
        for network in networks
        for with_go in (False, True)
    ]
