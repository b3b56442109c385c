import random
from dataclasses import replace

import pytest

from ppigui.core.identifiers import Identifiers, Kind
from ppigui.core.network import Network
from ppigui.core.organisms import BUNDLED_ORGANISMS
from ppigui.core.protein_index import ProteinIndex
from ppigui.sources import bundled
from ppigui.sources.context import resolve
from tests.sources.test_context import chain_of, real, terms_of


@pytest.mark.parametrize(
    ("names", "organism", "shown"),
    [
        ("Actb Mdm2 Psma1 Trp53 C3", "mouse", "Psma1"),
        ("Mcm2 Mcm3 Mcm4 Mcm5 Mcm6 Cdc6 Orc1", "mouse", "Mcm2"),
        ("Q9R1P4 P49722 Q03265", "mouse", "Psma1"),
        ("26440 19166 11946", "mouse", "Psma1"),
        ("P18420 P17220 P18422", "rat", "Psma1"),
        ("psma1 actr10 plxnb1b ank1b", "zebrafish", "psma1"),
        ("dl Dl cact Myc Atg5 N", "fly", "dl"),
        ("FBgn0250843 CG7392 FBgn0011211", "fly", "Prosalpha6"),
        ("WBGene00003927 cul-2 C52B9.6", "worm", "pas-6"),
        ("At5g42790 AT4G29040.1 AT2G37040", "arabidopsis", "PAF1"),
        ("ENSSSCG00000013391 ENSSSCG00000011104", "pig", "PSMA1"),
        ("515503 535219 537010", "cow", "PSMA1"),
        ("cdc2 cdc13 rad51 act1", "pombe", "cdc2"),
    ],
)
def test_an_organism_is_recognised_and_keeps_its_own_symbols(names, organism, shown):
    context = resolve(chain_of(names))
    assert (context.organism, context.coverage) == (organism, 1)
    assert shown in context.index.labels


@pytest.mark.parametrize("organism", [each.key for each in BUNDLED_ORGANISMS if each.go == "own"])
def test_a_few_hundred_symbols_tell_even_the_rat_from_the_mouse(organism):
    symbols = list(filter(None, bundled.identifiers(organism).symbols))
    assert resolve(chain_of(symbols[::50]), use_go=False).organism == organism


def test_a_taxon_in_the_file_outvotes_the_symbols():
    pig = resolve(replace(chain_of("PSMA1 PSMA2 PSEN1"), taxon=9823))
    assert (pig.organism, pig.annotations.source) == ("pig", "Pig GO (lent from human)")
    assert "gamma-secretase complex" in terms_of(pig, "PSEN1")
    rabbit = resolve(replace(chain_of("PSMA1 PSMA2 PSEN1"), taxon=9986))
    assert (rabbit.organism, rabbit.annotations) == (None, None)
    assert "taxon 9986" in rabbit.account.notes[0]


def test_a_known_organism_with_unknown_identifiers_opens_and_says_so():
    context = resolve(chain_of("10090.ENSMUSP00000000001 10090.ENSMUSP00000000003"))
    assert (context.organism, context.annotations) == ("mouse", None)
    assert "not this kind of identifier" in context.account.warnings[0]
    assert resolve(context.index.network, organism="mouse").account.warnings == context.account.warnings


@pytest.mark.parametrize("baits", ["VPU NEF IN TAT", "Vpu Nef IN Tat", "nsp1 NSP2 M", "CagA"])
@pytest.mark.parametrize("preys", ["Q9Y297 Q9UKB1 P63208 Q13616 O14734", "BTRC FBXW11 SKP1 CUL1 ACOT8"])
def test_a_pathogens_baits_keep_their_names_and_get_no_gene(baits, preys):
    network = Network.from_pairs((bait, prey) for bait in baits.split() for prey in preys.split())
    context = resolve(network)
    assert set(context.index.labels) == {*baits.split(), "BTRC", "FBXW11", "SKP1", "CUL1", "ACOT8"}
    assert not any(terms_of(context, bait) for bait in baits.split())
    assert context.index.find(["SGTA", "S100B", "CD44", "S100A8"]).tolist() == [-1] * 4


def test_a_symbol_among_accessions_and_the_hosts_own_tat_are_still_genes():
    assert terms_of(resolve(chain_of("EXOSC2 Q9NQT5 Q9NPD3 Q9NQT4")), "EXOSC2")
    assert terms_of(resolve(chain_of("TAT HPD HGD FAH")), "TAT")


def test_every_renaming_is_in_the_account():
    context = resolve(chain_of("SEPT7 AARS KARS MARS Mdm2 TP53 PSEN1 NCSTN APH1A APP 7316"))
    listed = {example for entry in context.account.entries for example in entry.examples}
    assert listed >= {"SEPT7 for SEPTIN7", "AARS for AARS1", "KARS for KARS1", "7316 as UBC"}
    assert {"SEPT7", "AARS", "Mdm2"} <= set(context.index.labels)


@pytest.mark.parametrize(
    ("name", "organism", "least"),
    [
        ("fly_dpim.tsv.gz", "fly", 0.7),
        ("mouse_cofractionation.tsv.gz", "mouse", 0.95),
        ("human_bioplex3_HCT116.tsv.gz", "human", 0.95),
    ],
)
def test_real_networks(name, organism, least):
    context = resolve(real(name))
    assert (context.organism, context.coverage > least) == (organism, True)


def test_numbered_control_runs_are_not_entrez_genes():
    names = "1 2 3 ACTR8 ACTR5 RUVBL1 RUVBL2 INO80B HSPA8 TUBB"
    assert set(resolve(chain_of(names)).index.labels) == set(names.split())


@pytest.mark.parametrize(
    ("organism", "genes", "taken"),
    [("mouse", 12_000, "mouse"), ("rat", 12_000, "rat"), ("human", 12_000, "human"), ("human", 5_000, None)],
)
def test_half_a_genome_tells_the_organism_among_any_number_of_other_names(organism, genes, taken):
    symbols = random.Random(0).sample(list(filter(None, bundled.identifiers(organism).symbols)), genes)
    probes = [f"probe{number}" for number in range(20_000)]
    assert resolve(chain_of(symbols + probes), use_go=False).organism == taken


def test_a_locus_that_is_listed_as_an_alias_is_no_foreign_name():
    loci = [f"AT1G0000{number}" for number in range(4)]
    rows = [(gene, Kind.ORF if gene else Kind.ALIAS, locus) for gene, locus in enumerate(loci)]
    index = ProteinIndex(chain_of(loci), Identifiers.from_rows(["AA1", "BB1", "CC1", "DD1"], rows))
    assert index.genes.tolist() == [0, 1, 2, 3]


def test_an_organism_without_bundled_genes_says_what_to_load():
    context = resolve(chain_of("511145.b0001 511145.b0002"))
    assert context.organism == "ecoli" and "load its annotations" in context.account.notes[0]
