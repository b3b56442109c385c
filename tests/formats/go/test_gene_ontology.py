import gzip
from contextlib import suppress

import obonet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.errors import Cancelled, InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.go.annotations import bind, looks_like_annotations, read_annotations
from ppigui.formats.go.obo import looks_like_obo, read_ontology
from ppigui.formats.text.tables import peek
from tests.support import dataset, network_of


def term(number, *lines, namespace="biological_process"):
    return "\n".join(
        ["[Term]", f"id: GO:{number:07}", f"name: term {number}", f"namespace: {namespace}", *lines, "\n"]
    )


OBO = "".join(
    [
        "format-version: 1.2\ndata-version: releases/2024-01-17\n\n",
        term(8150),
        term(1, "alt_id: GO:0000011", 'def: "is_a: GO:0000003" []', "is_a: GO:0008150 ! root"),
        term(
            2,
            "is_a: GO:0008150",
            "relationship: part_of GO:0000001 ! one",
            "relationship: regulates GO:0000003",
        ),
        term(
            3,
            'is_a: GO:0000001 {source="x"}',
            "relationship: has_part GO:0000002",
            "intersection_of: GO:0000002",
        ),
        term(4, "relationship: part_of GO:0000001", namespace="molecular_function"),
        term(5, "is_obsolete: true", "replaced_by: GO:0000011"),
        term(6, "is_obsolete: true", "consider: GO:0000002"),
        "[Typedef]\nid: part_of\nname: part of\nnamespace: biological_process\nis_a: GO:0000001\n",
    ]
)


def saved(tmp_path, text, name="file.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def links(ontology):
    pairs = zip(ontology.parents.owners, ontology.parents.indices, ontology.part_of, strict=True)
    return {(ontology.ids[a], ontology.ids[b], "part_of" if part else "is_a") for a, b, part in pairs}


def test_the_hierarchy_is_over_is_a_and_part_of_within_an_aspect(tmp_path):
    ontology = read_ontology(saved(tmp_path, OBO))
    assert ontology.names == ("term 1", "term 2", "term 3", "term 4", "term 8150")
    assert links(ontology) == {
        ("GO:0000001", "GO:0008150", "is_a"),
        ("GO:0000002", "GO:0008150", "is_a"),
        ("GO:0000002", "GO:0000001", "part_of"),
        ("GO:0000003", "GO:0000001", "is_a"),
    }
    assert ontology.replaced == {"GO:0000011": "GO:0000001", "GO:0000005": "GO:0000001"}
    assert ontology.release == "2024-01-17"
    assert looks_like_obo(peek(tmp_path / "file.txt"))


def test_an_ontology_saved_on_windows_and_gzipped(tmp_path):
    (tmp_path / "go.obo.gz").write_bytes(gzip.compress(OBO.replace("\n", " \r\n").encode("utf-16")))
    assert links(read_ontology(tmp_path / "go.obo.gz")) == links(read_ontology(saved(tmp_path, OBO)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A\tB\n", "not an ontology"),
        ("[Term]\nid: HP:0000001\nname: All\n", "not the Gene Ontology"),
        (term(1, "is_a: GO:0000002") + term(2, "relationship: part_of GO:0000001"), "circle"),
        ("<!DOCTYPE html><html></html>", "web page"),
    ],
)
def test_what_is_no_gene_ontology_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_ontology(saved(tmp_path, text))


def test_the_reader_agrees_with_obonet():
    path = dataset("go/go_2019-01.obo.gz")
    ontology, graph = read_ontology(path), obonet.read_obo(str(path))
    assert dict(zip(ontology.ids, ontology.names, strict=True)) == dict(graph.nodes(data="name"))
    aspect = graph.nodes(data="namespace")
    wanted = {
        (a, b, kind) for a, b, kind in graph.edges if kind in ("is_a", "part_of") and aspect[a] == aspect[b]
    }
    assert links(ontology) == wanted - {(a, b, "part_of") for a, b, kind in wanted if kind == "is_a"}


def gaf_row(symbol, number, qualifier="enables", synonyms="", evidence="IDA", width=17):
    cells = [
        "SGD",
        f"ID:{symbol}",
        symbol,
        qualifier,
        f"GO:{number:07}",
        "PMID:1",
        evidence,
        "GO:0000003",
        "P",
    ]
    cells += ["5'-nucleotidase, putative", synonyms, "protein", "taxon:559292", "20200102", "SGD", "", ""]
    return "\t".join(cells[:width]) + "\n"


def bound(tmp_path, text, edges):
    table, network = read_annotations(saved(tmp_path, text)), network_of(edges)
    ontology = read_ontology(saved(tmp_path, OBO, "go.obo"))
    annotations, account = bind(table, ontology, ProteinIndex(network, table.identifiers))
    rows = zip(annotations.proteins, annotations.terms, annotations.evidence, strict=True)
    return {(network.proteins[p], int(ontology.ids[t][3:]), str(code)) for p, t, code in rows}, account


@pytest.mark.parametrize(
    ("start", "width"), [("!gaf-version: 2.2\n!\n", 17), ("", 15), ("!gaf-version: 2.1\n", 13)]
)
def test_gaf_leaves_out_not_rows_and_matches_orf_names(tmp_path, start, width):
    rows, account = bound(
        tmp_path,
        start
        + gaf_row("TFC3", 1, synonyms="TSV115|YAL001C", width=width)
        + gaf_row("TFC3", 2, "NOT|enables", "TSV115|YAL001C", width=width)
        + gaf_row("TFC3", 3, "contributes_to", evidence="IPI", width=width)
        + gaf_row("VPS8", 2, "NOT", "YAL002W", width=width)
        + gaf_row("VPS8", 3, "", "YAL002W|YAL001C", width=width),
        "YAL001C-yal002w YAL001C-YAL003W",
    )
    assert rows == {("YAL001C", 1, "IDA"), ("YAL001C", 3, "IPI"), ("yal002w", 3, "IDA")}
    assert (account.rows, account.count("dropped"), account.count("unmapped")) == (5, 2, 1)
    assert looks_like_annotations(peek(tmp_path / "file.txt"))


def test_the_date_is_the_stated_one_or_else_the_latest(tmp_path):
    assert read_annotations(saved(tmp_path, gaf_row("A", 1))).date == "2020-01-02"
    assert (
        read_annotations(saved(tmp_path, "!date-generated: 2024-05-06T10:00\n" + gaf_row("A", 1))).date
        == "2024-05-06"
    )


def test_retired_terms_are_remapped_or_dropped_and_counted(tmp_path):
    text = "".join(gaf_row(symbol, number) for symbol, number in zip("ABCD", [11, 5, 6, 99], strict=True))
    rows, account = bound(tmp_path, text, "A-B C-D")
    assert rows == {("A", 1, "IDA"), ("B", 1, "IDA")}
    assert (account.count("remapped"), account.count("dropped")) == (2, 2)


def test_a_synonym_never_takes_another_genes_terms(tmp_path):
    text = gaf_row("DDX11", 1, synonyms="CHL1|BOTH") + gaf_row("CHL1", 2, synonyms="BOTH")
    assert bound(tmp_path, text, "CHL1-BOTH")[0] == {("CHL1", 2, "IDA")}


def test_annotations_of_other_genes_or_terms_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"file\.txt.*TFC3.*MDM2, TP53"):
        bound(tmp_path, gaf_row("TFC3", 1), "TP53-MDM2")
    with pytest.raises(InputError, match="None of its terms"):
        bound(tmp_path, gaf_row("TP53", 99), "TP53-MDM2")


PLAIN = {
    "pairs": "TFC3\tGO:0000001\nTFC3\tGO:0000002\nVPS8\tGO:0000002\n",
    "term first": "term,gene\nGO:0000001,TFC3\nGO:0000002,TFC3\nGO:0000002,VPS8\n",
    "term first, no header": "GO:0000001 TFC3\nGO:0000002 TFC3\nGO:0000002 VPS8\n",
    "topGO": "TFC3\tGO:0000001, GO:0000002\nVPS8\tGO:0000002\nNONE1\t\n",
    "a term a cell": "# genes and their terms\nTFC3 GO:0000001 GO:0000002\nVPS8 GO:0000002\n",
    "UniProt": "Entry\tGene Names (primary)\tProtein names\tGene Ontology (GO)\n"
    "P34111\tTFC3\tTau 138\tone [GO:0000001]; two [GO:0000002]\nP39702\tVPS8\tVps 8\ttwo [GO:0000002]\n",
    "go_slim_mapping": "YAL001C\tTFC3\tS000000001\tP\tthe first\tGO:0000001\tORF|Verified\n"
    "YAL001C\tTFC3\tS000000001\tP\tthe second\tGO:0000002\tORF|Verified\n"
    "YAL002W\tVPS8\tS000000002\tP\tthe second\tGO:0000002\tORF|Verified\n"
    "YAL002W\tVPS8\tS000000002\tC\tother\t\tORF|Verified\n",
    "GMT": "the first\tGO:0000001\tTFC3\nthe second\tGO:0000002\tTFC3\tVPS8\n",
    "genes of each term": "GO:0000001\tTFC3\nGO:0000002\tTFC3,VPS8\n",
}


@pytest.mark.parametrize("form", PLAIN)
def test_plain_tables(tmp_path, form):
    assert bound(tmp_path, PLAIN[form], "TFC3-VPS8")[0] == {("TFC3", 1, ""), ("TFC3", 2, ""), ("VPS8", 2, "")}


def test_gene2go_and_gpad_keep_their_evidence_and_lose_their_not_rows(tmp_path):
    gene2go = (
        "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\n"
        "9606\t7157\tGO:0000001\tIPI\tenables\tone\n9606\t7157\tGO:0000002\tIDA\tNOT enables\ttwo\n"
    )
    assert bound(tmp_path, gene2go, "7157-9606")[0] == {("7157", 1, "IPI")}
    gpad = (
        "!gpa-version: 1.1\nUniProtKB\tP04637\tenables\tGO:0000001\tPMID:1\tECO:0000305\tGO:0000003\n"
        "UniProtKB\tP04637\tNOT|enables\tGO:0000002\tPMID:1\tECO:0000314\t\n"
    )
    assert bound(tmp_path, gpad, "P04637-P04638")[0] == {("P04637", 1, "IC")}


def test_a_root_term_says_that_nothing_is_known(tmp_path):
    assert bound(tmp_path, "A\tGO:0008150\nB\tGO:0000001\n", "A-B")[0] == {("A", 8150, "ND"), ("B", 1, "")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A\tB\n", "no GO terms"),
        (OBO, "is an ontology"),
        ("GO:0000001\n", "genes"),
        (gaf_row("A", 1, "NOT"), "No row"),
    ],
)
def test_what_holds_no_annotations_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_annotations(saved(tmp_path, text))


@pytest.mark.parametrize(("read", "text"), [(read_ontology, OBO), (read_annotations, gaf_row("A", 1))])
def test_reading_can_be_cancelled(tmp_path, read, text):
    progress = Progress(on_stage=lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        read(saved(tmp_path, text), progress=progress)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 4))):
        start, length = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 8, 40, 9999]))
        text = (
            text[:start]
            + draw(st.sampled_from(["", "\n", "\t", '"', "|", "!", "\x1c", "²", "GO:0000002"]))
            + text[start + length :]
        )
    return text


@given(damaged([OBO]))
def test_a_damaged_ontology_gives_a_result_or_a_clear_error(tmp_path, text):
    with suppress(InputError):
        ontology = read_ontology(saved(tmp_path, text))
        assert len(ontology.ancestors) == len(ontology.ids) == len(ontology.names)


@given(damaged([gaf_row("TFC3", 1) + gaf_row("VPS8", 2, synonyms="YAL002W") * 2, *PLAIN.values()]))
def test_damaged_annotations_give_a_result_or_a_clear_error(tmp_path, text):
    with suppress(InputError):
        looks_like_annotations(peek(saved(tmp_path, text)))
        assert bound(tmp_path, text, "TFC3-VPS8")[0]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("database", "accession", "name"),
    [
        ("FB", "FBgn000000{}", "FBgn000000{}"),
        ("FB", "FBgn000000{}", "FB:FBgn000000{}"),
        ("MGI", "MGI:10{}", "MGI:10{}"),
        ("WB", "WBGene0000000{}", "WBGene0000000{}"),
        ("ZFIN", "ZDB-GENE-1-{}", "ZDB-GENE-1-{}"),
        ("PomBase", "SPAC1.0{}c", "SPAC1.0{}c"),
        ("SGD", "S00000000{}", "S00000000{}"),
        ("RGD", "200{}", "RGD:200{}"),
        ("AGI_LocusCode", "AT1G0101{}", "AT1G0101{}"),
        ("dictyBase", "DDB_G026717{}", "DDB_G026717{}"),
        ("UniProtKB", "P0463{}-2", "P0463{}"),
    ],
)
def test_gpad_from_every_database(tmp_path, version, database, accession, name):
    def row(database, accession, negation, number):
        start = [database, accession, f"{negation}|part_of".strip("|")]
        start = start if version == 1 else [f"{database}:{accession}", negation, "BFO:0000050"]
        return "\t".join([*start, f"GO:{number:07}", "PMID:1", "ECO:0000314", "", "", "20240101", "X\n"])

    rows = [
        row(database, accession.format(gene), *rest)
        for gene, *rest in [(1, "", 1), (2, "", 2), (2, "NOT", 1)]
    ]
    table = read_annotations(saved(tmp_path, "".join([*rows, row("ComplexPortal", "CPX-1", "", 1)])))
    index = ProteinIndex(Network.from_pairs([(name.format(1), name.format(2))]), table.identifiers)
    annotations, account = bind(table, read_ontology(saved(tmp_path, OBO, "go.obo")), index)
    assert (len(table.identifiers), table.date, account.count("dropped")) == (2, "2024-01-01", 2)
    assert (annotations.proteins.tolist(), annotations.evidence.tolist()) == ([0, 1], ["IDA", "IDA"])


def test_a_number_of_rgd_is_not_one_of_entrez(tmp_path):
    with pytest.raises(InputError, match="share almost no"):
        bound(tmp_path, "RGD\t7157\tenables\tGO:0000001\tPMID:1\tECO:0000314\n", "7157-4193")


def test_rnas_and_complexes_are_no_genes(tmp_path):
    kinds = ["protein", "gene", "mRNA", "tRNA", "lncRNA_gene", "protein_complex"]
    text = "".join(gaf_row(f"G{n}", 1).replace("\tprotein\t", f"\t{kind}\t") for n, kind in enumerate(kinds))
    table = read_annotations(saved(tmp_path, text))
    assert (table.identifiers.symbols, table.account.count("dropped")) == (("G0", "G1", "G2"), 3)
