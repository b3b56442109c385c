import pytest

from ppigui.formats.networks.reading import read_network
from ppigui.formats.recognise import FileKind, recognise
from tests.support import dataset

SIZES = {
    "networks/human_biogrid.txt.gz": (16702, 258257),
    "networks/human_hprd.tsv": (9607, 36867),
    "networks/human_huri.tsv.gz": (8275, 52088),
    "networks/yeast_biogrid_cl1.txt": (5640, 59748),
    "networks/yeast_collins2007.txt": (1622, 9074),
    "networks/yeast_dip.txt": (4928, 17201),
    "networks/yeast_krogan_core.txt": (2708, 7123),
    "networks/yeast_string12_physical.links.detailed.txt.gz": (5925, 176303),
    "disease/alzheimer_string_interactions.tsv": (28, 120),
    "disease/api_string_network.json": (41, 481),
    "disease/genemania-interactions_large.txt.gz": (170, 378),
    "formats/BINDhuman.sif": (431, 391),
    "formats/affinity_purification.cys": (471, 917),
    "formats/biogrid_tab3.txt": (44, 22),
    "formats/bioplex_edgelist_subset.tsv": (400, 399),
    "formats/cytoscape_export.graphml": (41, 118),
    "formats/demo.cx2": (6, 6),
    "formats/diseasome.gexf.zip": (1419, 2738),
    "formats/ecoli_cong.xlsx": (1476, 1616),
    "formats/galFiltered.cys": (330, 251),
    "formats/galFiltered.gml": (330, 251),
    "formats/galFiltered.sif": (274, 251),
    "formats/galFiltered.xgmml.gz": (330, 251),
    "formats/glypican2.cx": (2, 1),
    "formats/hprd_BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt": (9, 4),
    "formats/kegg_tca.cyjs": (28, 33),  # Without its 23 compounds.
    "formats/mitab25_brca2.txt": (13, 11),
    "formats/mitab25_dip.txt": (5, 3),
    "formats/mitab25_intact_extended.txt": (28, 25),
    "formats/mitab26_irefindex.txt.zip": (1094, 925),
    "formats/mitab27_intact.txt": (4, 3),
    "formats/multiWordProteins.sif": (28, 29),
    "formats/pajek_YeastS.net": (2361, 6646),
    "formats/schizophrenia_igraph.gml": (1718, 1900),
    "formats/string_4932.protein.physical.links.full.txt": (134, 385),
    "formats/string_4932.protein.physical.links.txt": (134, 385),
    "formats/yeast.cyjs": (248, 190),
}


@pytest.mark.parametrize("name", SIZES)
def test_a_real_network_opens_and_every_row_is_accounted_for(name):
    network, account = read_network(dataset(name))
    assert recognise(dataset(name)) == (FileKind.NETWORK,)
    assert (network.protein_count, network.edge_count) == SIZES[name]
    lost = sum(
        e.count for e in account.entries if e.outcome in ("dropped", "merged") and "nodes" not in e.reason
    )
    assert account.rows == network.edge_count + lost


@pytest.mark.parametrize(
    ("name", "kind"),
    {
        "disease/ReactomePathways.gmt.gz": FileKind.PATHWAYS,
        "disease/disgenet3_curated.txt.gz": FileKind.GENES,
        "disease/genecards_alzheimer.csv.gz": FileKind.GENES,
        "formats/CYC2008_complex.xls": FileKind.COMPLEXES,
        "formats/mcode_export.txt": FileKind.COMPLEXES,
        "go/4932.protein.aliases.v12.0.txt.gz": FileKind.MAPPING,
        "go/SGD_features.tab.gz": FileKind.MAPPING,
        "go/go_2019-01.obo.gz": FileKind.ONTOLOGY,
        "go/goa_human_2019-01.gaf.gz": FileKind.ANNOTATIONS,
        "references/human_corum3_allComplexes.txt.gz": FileKind.COMPLEXES,
        "references/yeast_complexportal_559292.tsv": FileKind.COMPLEXES,
    }.items(),
)
def test_other_real_files_are_recognised(name, kind):
    assert recognise(dataset(name)) == (kind,)
