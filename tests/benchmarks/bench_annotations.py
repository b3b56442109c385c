"""Identifiers, GO and lists of complexes"""

from functools import partial
from itertools import pairwise

from ppigui.core.network import Network
from ppigui.core.organisms import BUNDLED_ORGANISMS
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.go.annotations import read_annotations
from ppigui.formats.go.obo import read_ontology
from ppigui.formats.identifiers.mappings import read_mapping
from ppigui.sources import bundled
from ppigui.sources.context import resolve
from ppigui.sources.published import published_about
from tests.benchmarks.harness import Figure, at_most, data, real_network, seconds
from tests.benchmarks.waiting import longest_deaf_spell, longest_stall


def forget_bundled():
    for loader in vars(bundled).values():
        getattr(loader, "cache_clear", lambda: None)()


def from_bundled(network, use_go):
    forget_bundled()
    return resolve(network, use_go=use_go).index.labels


def knowledge_of(network, organism):
    forget_bundled()
    return resolve(network, organism=organism), bundled.known_complexes(organism)


def lent_to(network, organism):
    return published_about(resolve(network, organism=organism, use_go=False).index, organism)


def organism_figures():
    networks = {
        each.key: Network.from_pairs(pairwise(bundled.gene_names(each.key)[::4]))
        for each in BUNDLED_ORGANISMS
    }
    for what, work in (
        ("Genes, GO and complexes", knowledge_of),
        ("Reported interactions and pathways", lent_to),
    ):
        taken, key = max((seconds(partial(work, network, key)), key) for key, network in networks.items())
        yield at_most(f"{what} of the slowest organism ({key}), for a quarter of its genes", taken, 0.3)


def from_files(progress=None):
    ontology = read_ontology(data("go/go_2019-01.obo.gz"), progress=progress)
    table = read_annotations(data("go/goa_human_2019-01.gaf.gz"), progress=progress)
    return resolve(real_network("HPRD"), ontology=ontology, annotations=table, progress=progress)


def figures():
    yield from organism_figures()
    hprd, human, yeast = map(real_network, ["HPRD", "human BioGRID", "yeast BioGRID"])
    yield at_most("The full GO and human GAF, read and matched to HPRD", seconds(from_files), 2)
    yield at_most("Longest stall meanwhile", longest_stall(from_files), 50, "ms")
    yield at_most("Longest wait for Cancel meanwhile", longest_deaf_spell(from_files), 200, "ms")
    for name, network in ("human BioGRID", human), ("yeast BioGRID", yeast):
        for what, use_go in ("GO and symbols", True), ("symbols alone", False):
            taken = seconds(partial(from_bundled, network, use_go))
            yield at_most(f"Bundled {what} for {name}", taken, 0.25)
    yield at_most("Longest stall meanwhile", longest_stall(lambda: from_bundled(human, True)), 50, "ms")
    aliases = seconds(lambda: read_mapping(data("go/4932.protein.aliases.v12.0.txt.gz")), repeats=1)
    yield Figure("STRING's yeast aliases, 287,378 rows", f"{aliases:.2g} s")
    index = resolve(hprd, use_go=False).index
    corum = seconds(lambda: read_complexes(data("references/human_corum3_allComplexes.txt.gz"), index))
    yield Figure("All of CORUM, with its organism and column chosen for HPRD", f"{corum:.2g} s")
