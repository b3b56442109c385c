import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.identifiers import Identifiers, Kind, bare
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex, unmapped


def genes(**entries):
    """From SYMBOL="uniprot:P1 alias:X"; a symbol that starts with _ stands for none."""
    rows = [
        (gene, Kind[kind.upper()], name)
        for gene, names in enumerate(entries.values())
        for kind, name in (word.split(":") for word in names.split())
    ]
    return Identifiers.from_rows(["" if symbol[0] == "_" else symbol for symbol in entries], rows)


HUMAN = genes(
    DDX11="alias:CHL1 alias:CHLR1 entrez:1663 uniprot:Q96FC9",
    CHL1="alias:CALL entrez:10752",
    MAPT="uniprot:P10636 uniprot:B3KTM0 ensembl:ENSG00000186868 alias:TAU alias:SHARED",
    TP53="alias:p53 alias:SHARED",
    HBA1="uniprot:P69905",
    HBA2="uniprot:P69905",
)


def index_of(names, identifiers=HUMAN, symbols=None):
    nothing = np.zeros(0, int)
    return ProteinIndex(Network.from_codes(names, nothing, nothing, symbols=symbols), identifiers)


def found(index, *names):
    return [index.network.proteins[place] if place >= 0 else None for place in index.find(names)]


def labels(index):
    return dict(zip(index.network.proteins, index.labels, strict=True))


def test_case_spaces_prefixes_and_suffixes_do_not_matter():
    index = index_of(["ydr001c ", "4932.YAL001C", "P10636-8", "ENSG00000000005.6", "7157"], Identifiers())
    assert found(index, "YDR001C", "YAL001C", "uniprotkb:P10636", "ENSG00000000005", "7157.0", "YAL002C") == [
        *("ydr001c ", "4932.YAL001C", "P10636-8", "ENSG00000000005.6", "7157", None)
    ]


@pytest.mark.parametrize(
    "name", ["NKX2-1", "HLA-A", "YBR111W-A", "F52C9.8", "14-3-3", "1.5", "RP11-34P13.7", "nkx2.2a"]
)
def test_gene_names_keep_their_endings(name):
    assert bare(name) == name


@pytest.mark.parametrize("name", ["F29G9.5a", "6239.F29G9.5.1", "6239.F29G9.5b.2", "CELE_F29G9.5"])
def test_a_worm_transcript_stands_for_its_gene(name):
    assert bare(name) == "F29G9.5"


def test_names_that_differ_only_by_case_stay_apart():
    assert found(index_of(["Dl", "dl"], Identifiers()), "Dl", "dl", "DL") == ["Dl", "dl", None]
    assert found(index_of(["Dl"], genes(Dl="", dl="")), "dl") == [None]


def test_the_official_symbol_beats_an_alias():
    assert found(index_of(["DDX11"]), "CHL1", "CHLR1") == [None, "DDX11"]
    assert found(index_of(["1663", "10752"]), "CHL1", "DDX11") == ["10752", "1663"]
    assert found(index_of(["CHL1"]), "DDX11", "CALL") == [None, "CHL1"]


def test_an_ambiguous_alias_matches_nothing_even_if_one_gene_is_absent():
    assert found(index_of(["MAPT"]), "SHARED", "tau") == [None, "MAPT"]
    assert found(index_of(["SHARED"]), "MAPT", "TP53") == [None, None]


def test_an_alias_beside_its_official_symbol_is_not_taken_for_that_gene():
    index = index_of(["MAPT", "TAU"])
    assert found(index, "P10636") == ["MAPT"]
    assert index.symbols_of(["MAPT", "TAU"]) == ["MAPT", "TAU"]


def test_isoforms_share_their_gene_and_keep_labels_of_their_own():
    index = index_of(["P10636", "P10636-8", "B3KTM0", "Q96FC9", "Q00000"])
    assert found(index, "P10636-8", "P10636-2") == ["P10636-8", "P10636"]
    assert index.genes.tolist() == [2, 2, 2, -1, 0]
    assert index.labels == ("MAPT (B3KTM0)", "MAPT (P10636)", "MAPT (P10636-8)", "Q00000", "DDX11")


def test_an_accession_of_two_genes():
    index = index_of(["P69905"])
    assert found(index, "HBA1", "HBA2") == ["P69905", "P69905"]
    assert index.labels == ("HBA1/HBA2",)
    assert found(index_of(["HBA2"]), "P69905") == ["HBA2"]
    assert found(index_of(["HBA1", "HBA2"]), "P69905") == [None]


def test_an_alias_is_shown_as_written():
    assert labels(index_of(["p53", "MAPT", "CHL1"]))["p53"] == "p53"
    assert labels(index_of(["p53", "1663", "10752"]))["p53"] == "p53"


def test_symbols_that_came_with_the_network():
    index = index_of(["DIP-1N", "DIP-2N", "DIP-3N"], symbols=["Novel", "TP53", ""])
    assert index.labels == ("Novel", "TP53", "DIP-3N")
    assert found(index, "NOVEL", "p53", "") == ["DIP-1N", "DIP-2N", None]


def test_symbols_of_genes_inside_and_outside_the_network():
    names = ["Q96FC9", "tau", "mine", " unheard "]
    assert index_of(["1663", "MINE"]).symbols_of(names) == ["DDX11", "MAPT", "MINE", "unheard"]


def test_sets_are_cut_to_the_network():
    rows = index_of(["MAPT", "TP53"]).find_sets(ProteinSets((("p53", "TP53", "X"), ("Y",)), ("", "")))
    assert [rows[0].tolist(), rows[1].tolist()] == [[1], []]


def test_joining_chains_identifiers_through_any_shared_name():
    proteins = genes(_a="string:ENSP1 uniprot:P10636", _b="string:ENSP2 uniprot:B3KTM0")
    assert index_of(["ENSP1", "ENSP2"], HUMAN.joined(proteins)).labels == ("MAPT (ENSP1)", "MAPT (ENSP2)")


def test_joining_follows_the_orf_where_a_symbol_has_changed_hands():
    new, old = genes(ABC1="orf:Y1", XYZ1="orf:Y2"), genes(XYZ1="orf:Y1", OLD1="orf:Y2")
    assert new.counterparts(old).tolist() == [0, 1]
    assert found(index_of(["Y1", "Y2"], new.joined(old)), "XYZ1", "OLD1", "ABC1") == ["Y2", "Y2", "Y1"]


def test_joining_never_makes_two_genes_one():
    other = genes(MAPT="uniprot:P10636", READTHROUGH="uniprot:B3KTM0")
    assert index_of(["B3KTM0", "P10636"], HUMAN.joined(other)).labels == ("READTHROUGH", "MAPT")


def test_the_users_numbers_beat_entrez():
    assert index_of(["1663"], HUMAN.joined(genes(TP53="accession:1663"))).labels == ("TP53",)


def test_foreign_names_are_refused_with_examples_of_both():
    index = index_of([f"YAL{i:03}C" for i in range(100)])
    index.require_overlap(["YAL001C", "X"], "genes")
    with pytest.raises(InputError, match=r"known.txt: The complexes .*G0, G1, G2.*YAL000C, YAL001C"):
        index.require_overlap(["YAL001C", *(f"G{i}" for i in range(100))], "complexes", "known.txt")


def test_unmapped_names_are_counted_once():
    (entry,) = unmapped(["A", "X", "X", "Y"], np.array([0, -1, -1, -1]))
    assert (entry.outcome, entry.count, entry.examples) == ("unmapped", 2, ("X", "Y"))
    assert unmapped(["A"], np.array([0])) == ()


def test_an_empty_network_matches_nothing():
    index = index_of([])
    assert (index.find(["TP53"]).tolist(), index.labels, index.symbols_of(["p53"])) == ([-1], (), ["TP53"])


NAMES = st.sampled_from(["A", "a", "B", "b", "C", "P10636", "P10636-2", "1", "9606.A"])
TABLES = st.lists(NAMES | st.just(""), min_size=1, max_size=4).flatmap(
    lambda symbols: st.lists(
        st.tuples(st.integers(0, len(symbols) - 1), st.sampled_from(list(Kind)[1:]), NAMES), max_size=6
    ).map(lambda rows: Identifiers.from_rows(symbols, rows))
)


@given(st.lists(NAMES, unique=True), TABLES, TABLES)
def test_whatever_the_tables_each_protein_finds_itself_under_a_label_of_its_own(names, first, second):
    joined = first.joined(second)
    index = index_of(names, joined)
    assert found(index, *names) == names
    assert len(set(index.labels)) == len(names)
    assert set(joined.names) == {*first.names, *second.names}
    assert all(joined.holders.sizes > 0)
    assert all(old in ("", new) for old, new in zip(first.symbols, joined.symbols, strict=False))


def test_a_string_protein_without_a_symbol_is_shown_without_its_taxon():
    index = index_of(["4932.Q0140", "F25H2.5", "4932.Q0010", "Q0010"])
    assert labels(index) == {
        "4932.Q0140": "Q0140",
        "F25H2.5": "F25H2.5",
        "4932.Q0010": "Q0010 (4932.Q0010)",
        "Q0010": "Q0010",
    }
    assert found(index, "Q0140") == ["4932.Q0140"] and not index_of(["4932.Q0140"]).renamings()
