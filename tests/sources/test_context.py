from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.identifiers import Kind
from ppigui.core.network import Network
from ppigui.core.organisms import BUNDLED_ORGANISMS
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.go.annotations import read_annotations
from ppigui.formats.go.obo import read_ontology
from ppigui.formats.identifiers.mappings import read_mapping
from ppigui.formats.networks.reading import read_network
from ppigui.sources import bundled
from ppigui.sources.context import resolve
from tests.formats.go.test_gene_ontology import gaf_row, saved
from tests.support import dataset


def chain_of(names):
    return Network.from_pairs(pairwise(names.split() if isinstance(names, str) else names))


def terms_of(context, name):
    annotations = context.annotations
    own = annotations.terms[annotations.proteins == context.index.network.index[name]]
    return {annotations.ontology.names[term] for term in own}


def test_the_example_is_human_and_annotated():
    context = resolve(bundled.example_network()[0])
    assert (context.organism, context.annotations.date) == ("human", "2026-03")
    assert context.coverage > 0.99
    assert "gamma-secretase complex" in terms_of(context, "PSEN1")
    assert bundled.DISEASE_GENES.is_file()


@pytest.mark.parametrize(
    "names",
    [
        "7157 4193 5663",
        "ENSG00000141510.18 ENSG00000135679 ENSG00000080815",
        "P04637-2 Q00987 P49768",
        "p53 MDM2 PSEN1",
    ],
)
def test_human_identifiers_of_every_kind_get_symbols_and_go(names):
    context = resolve(chain_of(names))
    assert set(context.index.labels) - {"TP53", "p53"} == {"MDM2", "PSEN1"}
    assert context.mapped == context.coverage == 1
    assert "DNA binding" in terms_of(context, names.split()[0])


def test_each_protein_of_a_gene_gets_its_terms():
    context = resolve(chain_of("P10636 P10636-8 P0DMV8"))
    assert terms_of(context, "P10636") == terms_of(context, "P10636-8") >= {"microtubule binding"}
    assert "unfolded protein binding" in terms_of(context, "P0DMV8")


@pytest.mark.parametrize(
    "names", ["YAL001C ybr123c 4932.YDR362C", "TFC3 TFC1 TFC6", "Tfc3p Tfc1p Tfc6p", "Tfc3 Tfc1 Tfc6"]
)
def test_yeast(names):
    context = resolve(chain_of(names))
    assert (context.organism, context.coverage) == ("yeast", 1)


@pytest.mark.parametrize(
    "names",
    [
        "dnaK dnaJ grpE rpoB ada",
        "A B C D E",
        "P1 P2 P3 P4 C1 C2",
        [str(number) for number in range(1, 35)],
        [str(number) for number in range(1, 9000, 7)],
    ],
)
def test_unbundled_organisms_and_made_up_names_get_nothing(names):
    context = resolve(chain_of(names))
    assert (context.organism, context.annotations) == (None, None)
    assert context.index.labels == context.index.network.proteins


@pytest.mark.parametrize("names", ["9986.ENSOCUP00000000001 9986.ENSOCUP00000000002", "F1S001 F1S002"])
def test_human_symbols_beside_another_species_identifiers_get_nothing(names):
    assert resolve(replace(chain_of(names), symbols=("TP53", "MDM2"))).organism is None


@pytest.mark.parametrize("names", ["9606.ENSP00000269305 9606.ENSP00000258149", "DIP-1N DIP-2N", "1 2"])
def test_symbols_beside_unknown_identifiers_tell_the_organism(names):
    assert resolve(replace(chain_of(names), symbols=("TP53", "MDM2"))).coverage == 1


def test_the_account_says_when_symbols_leave_the_mammal_in_doubt():
    def said(names, **options):
        return " ".join(resolve(chain_of(names), **options).account.notes)

    assert "assumed: a pig or cow" in said(["TP53", "MDM2", "ACTB"])
    assert "assumed: a rat" in said(["Psma1", "Psma2", "Actb"])
    assert "assumed" not in said(["TP53", "MDM2"], organism="pig") + said(["P04637", "Q00987"])


def test_ncbis_mitochondrial_symbols_outrank_other_genes_aliases():
    index = resolve(chain_of(["ND1", "COX1", "CYTB", "NDUFS1", "UQCRB", "PTGS2", "SDHA"])).index
    assert index.symbols_of(["ND1", "COX1", "CYTB"]) == ["MT-ND1", "MT-CO1", "MT-CYB"]
    found = index.find(["MT-ND1", "P00395", "IVNS1ABP", "PGHS-2"])
    assert [(*index.labels, None)[protein] for protein in found] == ["ND1", "COX1", None, "PTGS2"]


def test_the_organism_can_be_chosen():
    mouse = chain_of("Actb Mdm2 Psen1")
    assert resolve(mouse, organism="human").coverage == 1
    assert resolve(chain_of("TP53 MDM2"), organism="other").annotations is None
    with pytest.raises(InputError, match="share almost no identifier"):
        resolve(chain_of("TP53 PSEN1"), organism="yeast")
    with pytest.raises(InputError, match="human, yeast, mouse"):
        resolve(mouse, organism="mousse")


def test_labels_without_go():
    context = resolve(chain_of("YAL001C YBR123C"), use_go=False)
    assert (context.index.labels, context.annotations) == (("TFC3", "TFC1"), None)


def test_an_empty_network():
    assert resolve(Network((), np.zeros((0, 2), np.int32))).organism is None


def test_a_mapping_leads_on_to_the_bundled_go(tmp_path):
    mapping, _ = read_mapping(saved(tmp_path, "ENSP00000269305\tP04637\nENSP00000258149\tQ00987\n"))
    context = resolve(chain_of("9606.ENSP00000269305 9606.ENSP00000258149"), mappings=[mapping])
    assert (context.organism, context.index.labels, context.coverage) == ("human", ("MDM2", "TP53"), 1)


def test_a_users_gaf_takes_the_bundled_ontology_and_identifiers(tmp_path):
    table = read_annotations(
        saved(tmp_path, gaf_row("TP53", 6915) + gaf_row("Dl", 7219) + gaf_row("dl", 8063))
    )
    assert terms_of(resolve(chain_of("7157 4193"), annotations=table), "7157") == {"apoptotic process"}
    fly = resolve(chain_of("Dl dl"), annotations=table)
    assert (fly.organism, terms_of(fly, "Dl")) == (None, {"Notch signaling pathway"})


def test_symbols_that_yeast_and_human_share_do_not_pass_for_an_overlap(tmp_path):
    symbols = {each: list(filter(None, bundled.identifiers(each).symbols)) for each in ("human", "yeast")}
    for own, other in permutations(symbols):
        network = chain_of(symbols[own][::3])
        index = resolve(network, use_go=False).index
        index.require_overlap(symbols[own][::7], "complexes")
        with pytest.raises(InputError, match="one organism"):
            index.require_overlap(symbols[other], "complexes")
        table = read_annotations(
            saved(tmp_path, "".join(gaf_row(name, 6915) for name in symbols[other][::5]))
        )
        with pytest.raises(InputError, match="one organism"):
            resolve(network, annotations=table)


def test_a_table_of_mostly_non_coding_genes_still_fits():
    index = resolve(bundled.example_network()[0], use_go=False).index
    index.require_overlap([*index.network.proteins[::2], *(f"LINC{i:05}X" for i in range(40_000))], "genes")


def test_every_bundled_symbol_stands_for_one_gene():
    for organism in BUNDLED_ORGANISMS:
        genes = bundled.identifiers(organism.key)
        assert (genes.holders.sizes[genes.kinds == Kind.SYMBOL] == 1).all()


@cache
def real(name):
    return read_network(dataset(f"networks/{name}"))[0]


@pytest.mark.parametrize(
    ("name", "organism"),
    [("human_huri.tsv.gz", "human"), ("human_hprd.tsv", "human"), ("yeast_dip.txt", "yeast")],
)
def test_real_networks_get_go(name, organism):
    context = resolve(real(name))
    assert (context.organism, context.coverage > 0.9) == (organism, True)


def test_dip_meets_the_complex_portal_once_strings_aliases_are_loaded():
    portal, dip = dataset("references/yeast_complexportal_559292.tsv"), real("yeast_dip.txt")
    with pytest.raises(InputError, match="share almost no identifier"):
        read_complexes(portal, resolve(dip, use_go=False).index)
    aliases, _ = read_mapping(dataset("go/4932.protein.aliases.v12.0.txt.gz"))
    index = resolve(dip, mappings=[aliases], use_go=False).index
    sets, _ = read_complexes(portal, index)
    assert index.find_sets(sets).sizes.sum() > 0.85 * sum(map(len, sets.members))


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("go/goa_human_2019-01.gaf.gz", 475_402),
        ("go/gene_association_2011-12.sgd.gz", 87_711),
        ("go/yeast_go_slim_mapping.tab.gz", 42_885),
    ],
)
def test_real_annotations(name, rows):
    network = real("human_huri.tsv.gz" if "human" in name else "yeast_dip.txt")
    context = resolve(network, annotations=read_annotations(dataset(name)))
    assert (context.account.rows, context.coverage > 0.9) == (rows, True)


def test_a_slim_ontology_is_warned_of():
    context = resolve(real("yeast_dip.txt"), ontology=read_ontology(dataset("go/goslim_yeast.obo")))
    assert "The ontology lacks" in context.account.warnings[-1]


@pytest.mark.parametrize(
    ("name", "identifier", "symbol"),
    [
        ("go/4932.protein.info.v12.0.txt.gz", "Q0045", "COX1"),
        ("go/SGD_features.tab.gz", "Q0045", "COX1"),
        ("go/hgnc_custom_2022.txt.gz", "ENSG00000251562", "MALAT1"),
        ("disease/alzheimer_string_mapping.tsv", "P02649", "APOE"),
    ],
)
def test_real_mappings(name, identifier, symbol):
    genes, _ = read_mapping(dataset(name))
    assert genes.symbols[genes.genes_at(genes.places([identifier]))[0]] == symbol


@pytest.mark.parametrize(
    ("name", "count", "named"),
    [
        ("references/human_complexportal_9606.tsv.gz", 1429, True),
        ("references/human_corum3.txt", 2916, False),
        ("references/human_corum3_allComplexes.txt.gz", 2916, True),
        ("references/human_corum_coreComplexes.txt.gz", 2417, True),
        ("references/yeast_mips_3_100.txt", 203, False),
        ("formats/tincd_predicted_complexes.xlsx", 1562, True),
        ("formats/mcode_export.txt", 9, False),
        ("formats/clusterone_export.txt", 300, False),
        ("peers/yeast_dip/COACH-cores.txt", 747, True),
        ("disease/ReactomePathways.gmt.gz", 2546, True),
        ("disease/wikipathways.gmt.gz", 1317, True),
    ],
)
def test_real_lists(name, count, named):
    sets, _ = read_complexes(dataset(name))
    assert (len(sets), set(map(bool, sets.names))) == (count, {named})


@pytest.mark.parametrize(
    "names",
    [
        [
            "references/yeast_cyc2008.txt",
            "references/yeast_cyc2008_long.tsv",
            "references/yeast_CYC2008_complex.tab",
            "formats/CYC2008_complex.xls",
        ],
        ["references/yeast_newmips328.txt", "references/yeast_newmips_ge3_plw.tsv"],
    ],
)
def test_real_forms_of_one_catalogue_agree(names):
    first, *others = (set(map(frozenset, read_complexes(dataset(name))[0].members)) for name in names)
    assert all(other == first for other in others)
