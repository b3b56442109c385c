import gzip
from contextlib import suppress
from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.options import ComplexOptions
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.complexes.writers import write_complexes
from ppigui.formats.recognise import FileKind, recognise

NAMES = ("Arp2/3 protein complex", "exocyst", "TFIIH core, with kinase", "Ragulator")
MEMBERS = {
    "symbols": [
        "ARPC2 ARPC3 ACTR2 ACTR3",
        "EXOC1 EXOC2 EXOC3",
        "ERCC2 ERCC3 GTF2H1 CDK7 CCNH",
        "LAMTOR1 SLC38A9",
    ],
    "orfs": [
        "YAL001C YBR123C YDR362C YGR047C",
        "YAL007C YGL200C YAR002C-A",
        "YAL027W YPL022W YML095C Q0045 YOR110W",
        "YBL003C YBL002W",
    ],
    "entrez": ["10109 10094 10097 10096", "55763 55770 11336", "2068 2071 2965 1022 902", "55004 153129"],
    "mouse": [
        "Arpc2 Arpc3 Actr2 Actr3",
        "Exoc1 Exoc2 Exoc3",
        "Ercc2 Ercc3 Gtf2h1 Cdk7 Ccnh",
        "Lamtor1 Rraga",
    ],
}


def sets_of(kind):
    return tuple(tuple(line.split()) for line in MEMBERS[kind])


def index_of(names):
    names = list(dict.fromkeys(names))
    return ProteinIndex(Network.from_pairs(zip(names, [*names[1:], "OTHER"], strict=True)))


def each(line, header=""):
    """A file with `line(number, name, members)` for each complex."""
    return lambda sets: (
        header
        + "".join(
            line(number, name, members) + "\n"
            for number, (name, members) in enumerate(zip(NAMES, sets, strict=True), 1)
        )
    )


def long(line, header=""):
    return each(lambda i, name, members: "\n".join(line(i, name, member) for member in members), header)


def tabs(*cells):
    return "\t".join(map(str, cells))


UNNAMED = ("",) * 4
NUMBERED = tuple(f"complex{i}" for i in range(1, 5))
FORMS = {
    "tabs": (each(lambda i, n, m: tabs(*m)), UNNAMED),
    "spaces": (each(lambda i, n, m: "  ".join(m) + " "), UNNAMED),
    "commas": (each(lambda i, n, m: ",".join(m)), UNNAMED),
    "commas and spaces": (each(lambda i, n, m: ", ".join(m)), UNNAMED),
    "semicolons": (each(lambda i, n, m: ";".join(m)), UNNAMED),
    "tabs and spaces mixed": (each(lambda i, n, m: tabs(*m) if i > 1 else " ".join(m)), UNNAMED),
    "empty lines between": (each(lambda i, n, m: tabs(*m) + "\n"), UNNAMED),
    "padded by a spreadsheet": (each(lambda i, n, m: ",".join([*m, "", "", ""][:5])), UNNAMED),
    "padded by R": (each(lambda i, n, m: tabs(*[*m, "NA", "NA", "NA"][:5])), UNNAMED),
    "title": (each(lambda i, n, m: tabs(*m), "Table S2. Predicted complexes\n\n"), UNNAMED),
    "title over spaces": (each(lambda i, n, m: " ".join(m), "Predicted complexes of the screen\n"), UNNAMED),
    "comment of words": (each(lambda i, n, m: " ".join(m), "# one protein complex a line\n"), UNNAMED),
    "name of several words": (
        each(lambda i, n, m: " ".join([f"the {i}S protein complex", *m])),
        tuple(f"the {i}S protein complex" for i in range(1, 5)),
    ),
    "comment": (each(lambda i, n, m: tabs(*m), "# made on Monday\n"), UNNAMED),
    "number": (each(lambda i, n, m: tabs(i, *m)), UNNAMED),
    "number with a colon": (each(lambda i, n, m: f"{i}: {' '.join(m)}"), UNNAMED),
    "size": (each(lambda i, n, m: tabs(len(m), *m)), UNNAMED),
    "number and size": (each(lambda i, n, m: tabs(i - 1, len(m), *m)), UNNAMED),
    "score first": (each(lambda i, n, m: tabs(1 / (i + 1), *m)), UNNAMED),
    "score last": (each(lambda i, n, m: tabs(*m, 1 / (i + 1))), UNNAMED),
    "label": (each(lambda i, n, m: " ".join([f"complex{i}", *m])), NUMBERED),
    "name": (each(lambda i, n, m: tabs(n, *m)), NAMES),
    "a word, then complex and a colon": (
        each(lambda i, n, m: f"{'WXYZ'[i - 1]}AB complex: {' '.join(m)}"),
        tuple(f"{letter}AB complex" for letter in "WXYZ"),
    ),
    "name in quotes": (each(lambda i, n, m: ",".join([f'"{n}"', *m])), NAMES),
    "name with a colon": (each(lambda i, n, m: f"{n}: {' '.join(m)}"), NAMES),
    "number, name and size": (each(lambda i, n, m: tabs(i, n, len(m), *m)), NAMES),
    "name and a list": (each(lambda i, n, m: tabs(n, ",".join(m))), NAMES),
    "name and a spaced list": (each(lambda i, n, m: tabs(n, " ".join(m))), NAMES),
    "list and a name": (each(lambda i, n, m: tabs(";".join(m), n)), NAMES),
    "header over cells": (each(lambda i, n, m: tabs(n, *m), "Complex\tMembers\n"), NAMES),
    "header of subunits": (
        each(lambda i, n, m: tabs(n, *m), tabs("Name", *(f"Subunit {i}" for i in range(5))) + "\n"),
        NAMES,
    ),
    "header over lists": (
        each(lambda i, n, m: tabs(n, len(m), "|".join(m)), "NAME\tSIZE\tPROTEINS\n"),
        NAMES,
    ),
    "python lists": (each(lambda i, n, m: f'{i},"{list(m)}"', "cluster,genes\n"), UNNAMED),
    "gmt by another extension": (each(lambda i, n, m: tabs(n, f"http://example.org/{i}", *m)), NAMES),
    "long": (long(lambda i, n, m: tabs(n, m)), NAMES),
    "long, member first": (long(lambda i, n, m: tabs(m, i, f'"{n}"')), NAMES),
    "long, numbered": (long(lambda i, n, m: f"{m} {i}"), UNNAMED),
    "long, with scores": (long(lambda i, n, m: tabs(f"complex{i}", m, f"0.{len(m)}{i}")), NUMBERED),
    "long, headed": (long(lambda i, n, m: tabs(m, i, n), "Gene\tCluster ID\tCluster name\n"), NAMES),
    "long, other titles": (long(lambda i, n, m: tabs(n, m), "Assembly\tPolypeptide\n"), NAMES),
    "MCODE": (
        each(
            lambda i, n, m: tabs(i, 2.5, len(m), 7, ", ".join(m)),
            "MCODE App Results\nDate: today\n\n"
            "Parameters:\n   Network Scoring:\n      Include Loops: false\n\n"
            "Cluster\tScore (Density*#Nodes)\tNodes\tEdges\tNode IDs\n",
        ),
        UNNAMED,
    ),
    "ClusterONE": (
        each(
            lambda i, n, m: f'{i},{len(m)},0.8,5.0,2.0,0.7,0.001,"{" ".join(m)}"',
            "Cluster,Size,Density,Internal weight,External weight,Quality,P-value,Members\n",
        ),
        UNNAMED,
    ),
    "COACH": (
        each(
            lambda i, n, m: (
                f"complex{i}:\nCore component: {'  '.join(m[:3])}\nAttachments: {' '.join(m[3:])}\n"
            )
        ),
        NUMBERED,
    ),
    "columns": (
        lambda sets: (
            tabs(*NAMES)
            + "\n"
            + "".join(tabs(*(m[r] if r < len(m) else "" for m in sets)) + "\n" for r in range(5))
        ),
        NAMES,
    ),
}


def read(tmp_path, text, index=None, name="complexes.txt", **options):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_complexes(tmp_path / name, index, ComplexOptions(**options))


@pytest.mark.parametrize("kind", MEMBERS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_complexes(tmp_path, form, kind):
    write, names = FORMS[form]
    members = sets_of(kind)
    for index in index_of(chain(*members)), None:
        sets, _ = read(tmp_path, write(members), index)
        assert (sets.members, sets.names) == (members, names)


def test_the_network_decides_whether_a_first_field_is_a_member(tmp_path):
    text = "BAF\tARID1A\tSMARCA4\tSMARCB1\nNURD\tCHD4\tMTA1\nSAGA\tTAF9\tKAT2A\tUSP22\n"
    members = [name for line in text.splitlines() for name in line.split()[1:]]
    assert read(tmp_path, text, index_of(members))[0].names == ("BAF", "NURD", "SAGA")
    assert read(tmp_path, text, index_of(text.split()))[0].members[1] == ("NURD", "CHD4", "MTA1")


def test_a_first_member_that_the_network_lacks_stays_a_member(tmp_path):
    sets, account = read(tmp_path, "X1 B C\nD E F\nG H I\n", index_of("BCDEFGHI"))
    assert sets.members[0] == ("X1", "B", "C")
    assert account.count("unmapped") == 1


def test_numbers_that_are_also_proteins(tmp_path):
    index = index_of(map(str, range(1, 40)))
    assert read(tmp_path, "1 2 3\n4 5 6 7\n8 9 10\n", index)[0].members[0] == ("1", "2", "3")
    assert read(tmp_path, "1 12 13 30\n2 15 16 17 9\n3 19 10 22\n", index)[0].members[0] == ("12", "13", "30")


@pytest.mark.parametrize(
    "text",
    [
        "A B C\n",
        "A\tB\tC\nD\tE\tF\n",
        "P1 P2 P3\nP4 P5 P6\n",
        "A B\nC D\nE F\n",
        "A B C\nA D E\nA F G\n",
        "a b c\nd e f\n",
        "nan iav NA\n1E5 007 HA nan\n",
        "dl tub pll\ncact dl Dif Rel\n",
    ],
)
def test_small_plain_lists_stay_whole(tmp_path, text):
    for index in None, index_of(text.split()):
        assert read(tmp_path, text, index)[0].members == tuple(
            tuple(line.split()) for line in text.splitlines()
        )


def test_yeast_names_with_commas_stay_whole(tmp_path):
    assert read(tmp_path, "ARG5,6\tARG2\nDUR1,2\tADE5,7\tDUR3\n")[0].members[1] == (
        "DUR1,2",
        "ADE5,7",
        "DUR3",
    )


def test_pairs_could_be_a_network_so_it_asks(tmp_path):
    text = "".join(f"G{i // 3}\tG{i + 1}\n" for i in range(30))
    for index in None, index_of(text.split()):
        with pytest.raises(InputError, match="may be a network"):
            read(tmp_path, text, index)
    assert len(read(tmp_path, text, layout="lines")[0]) == 30
    assert read(tmp_path, text, layout="long")[0].members[0] == ("G1", "G2", "G3")
    assert recognise(tmp_path / "complexes.txt") == (FileKind.NETWORK,)
    assert len(read(tmp_path, "Members\n" + text)[0]) == 30
    assert read(tmp_path, "Complex\tProtein\n" + text)[0].members[0] == ("G1", "G2", "G3")


def test_one_complex_in_long_form(tmp_path):
    sets, _ = read(tmp_path, "p53 group\tTP53\np53 group\tMDM2\np53 group\tMDM4\n")
    assert (sets.members, sets.names) == ((("TP53", "MDM2", "MDM4"),), ("p53 group",))


def test_a_misspelt_name_does_not_split_a_numbered_complex(tmp_path):
    rows = [f"G{i}\t{i // 6 + 1}\t{'First' if i < 6 else 'Second'} complex" for i in range(12)]
    sets, _ = read(tmp_path, "\n".join(rows) + "e\n")
    assert sets.names == ("First complex", "Second complex")


def test_gmt(tmp_path):
    text = (
        "Glycolysis%WikiPathways_20240101%WP1%Homo sapiens\thttp://example.org\tHK1\tGPI\n"
        "TP53\tTP53\tMDM2\tATM\t\nGO:0000015\tenolase complex\tENO1,1.0\tENO2,1.0\nempty\t\n"
    )
    (tmp_path / "sets.gmt.gz").write_bytes(gzip.compress(text.encode()))
    sets, account = read_complexes(tmp_path / "sets.gmt.gz", index_of(["TP53", "HK1", "GPI", "ENO1"]))
    assert sets.names == ("Glycolysis", "TP53", "enolase complex")
    assert sets.members == (("HK1", "GPI"), ("MDM2", "ATM"), ("ENO1", "ENO2"))
    assert account.count("dropped") == 1


CORUM_ROWS = (
    '1\tAlpha complex\tHuman\tP11111;P22222\tAAA1;BBB2\tOLD1 OLD2;None\t"Two\nlines"\n'
    "2\tBeta complex\tMouse\tQ11111;Q22222;Q33333\tAaa1;Bbb2;Ccc3\tNone\tNone\n"
    "3\tGamma complex\tHuman\tP22222;P44444;P55555\tBBB2; DDD4;\tNone\tNone\n"
)


@pytest.mark.parametrize(
    "header",
    [
        "ComplexID\tComplexName\tOrganism\tsubunits(UniProt IDs)\t"
        "subunits(Gene name)\tsubunits(Gene name syn)\tComplex comment\n",
        "complex_id\tcomplex_name\torganism\tsubunits_uniprot_id\t"
        "subunits_gene_name\tsubunits_gene_name_synonyms\tcomment_complex\n",
    ],
)
def test_corum_takes_the_networks_organism_and_identifiers(tmp_path, header):
    def members(names, **options):
        return read(tmp_path, header + CORUM_ROWS, names and index_of(names.split()), **options)[0].members

    assert members(None) == members("AAA1 BBB2") == (("AAA1", "BBB2"), ("BBB2", "DDD4"))
    assert members("P11111 P44444")[1] == ("P22222", "P44444", "P55555")
    assert members("Aaa1 Bbb2") == members(None, organism="mouse") == (("Aaa1", "Bbb2", "Ccc3"),)
    assert members(None, member_column="4")[0] == ("P11111", "P22222")
    assert read(tmp_path, header + CORUM_ROWS)[0].names == ("Alpha complex", "Gamma complex")
    with pytest.raises(InputError, match="Choose from: Human, Mouse"):
        members(None, organism="Rat")


def test_complextab_keeps_the_proteins_and_opens_subcomplexes(tmp_path):
    sets, account = read(
        tmp_path,
        "#Complex ac\tRecommended name\tTaxonomy identifier\t"
        "Identifiers (and stoichiometry) of molecules in complex\n"
        'CPX-1\tInner 5" pair\t9606\tP11111(2)|P22222-PRO_0000000001(1)|CHEBI:29105(4)\n'
        "CPX-2\tOuter\t9606\t[P33333,P44444](1)|CPX-1(0)|URS0000000001_9606(1)\n",
    )
    assert sets.members == (("P11111", "P22222"), ("P33333", "P44444", "P11111", "P22222"))
    assert sets.names == ('Inner 5" pair', "Outer")
    assert account.format == "ComplexTab"


def test_long_form_with_two_kinds_of_name_takes_the_networks(tmp_path):
    text = "ORF\tName\tComplex\nYAL001C\tTFC3\tTFIIIC\nYBR123C\tTFC1\tTFIIIC\n"
    text += "YAL007C\tERP2\tp24\nYGL200C\tEMP24\tp24\n"
    assert read(tmp_path, text)[0].members[0] == ("YAL001C", "YBR123C")
    assert read(tmp_path, text, index_of(["TFC3", "ERP2"]))[0].members[0] == ("TFC3", "TFC1")


def test_merged_cells_continue_a_complex_and_other_gaps_do_not(tmp_path):
    assert read(tmp_path, "Complex,Gene\nOne,A\n,B\nTwo,C\n,D\n")[0].members == (("A", "B"), ("C", "D"))
    sets, account = read(tmp_path, "name,cluster\nA,1\nB,1\nX,\nC,2\nD,2\nY,-1\n")
    assert sets.members == (("A", "B"), ("C", "D"))
    assert account.count("dropped") == 2


def test_a_workbook_with_a_title(tmp_path):
    with Workbook(tmp_path / "supplement.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 1, "Table S3: complexes found")
        for row, (name, members) in enumerate(zip(NAMES, sets_of("entrez"), strict=True), 2):
            sheet.write_row(row, 1, [name, *map(int, members)])
    sets, _ = read_complexes(tmp_path / "supplement.xlsx")
    assert (sets.members, sets.names) == (sets_of("entrez"), NAMES)


def test_a_reference_of_other_identifiers_is_refused_with_examples_of_both(tmp_path):
    with pytest.raises(InputError, match=r"complexes\.txt.*YAL001C.*ACTR2"):
        read(tmp_path, FORMS["tabs"][0](sets_of("orfs")), index_of(chain(*sets_of("symbols"))))


def test_dates_and_repeats_are_reported(tmp_path):
    sets, account = read(tmp_path, "SEPTIN7\t2-Sep\tSEPTIN6\tSEPTIN7\nA\tB\tC\n")
    assert sets.members[0] == ("SEPTIN7", "2-Sep", "SEPTIN6")
    assert account.count("merged") == 1
    assert "dates" in account.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("<html><body>Gone</body></html>", "web page"),
        ("A\nB\nC\n", "two members"),
        ("# only\n", "no complexes"),
        ("Complex\tMembers\n", "no complexes"),
    ],
)
def test_what_holds_no_complexes_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize("suffix", ["txt", "gmt", "tsv", "csv", "xlsx"])
@pytest.mark.parametrize("kind", [*MEMBERS, "odd"])
def test_round_trip(tmp_path, suffix, kind):
    odd = (
        ("nan", "NA", "007"),
        ("=1+1", "<b>x</b>", r"$\alpha$", "1E5"),
        ("#1", "big protein", "ARG5,6"),
        ("é", "x"),
    )
    sets = ProteinSets(odd if kind == "odd" else sets_of(kind), ("=SUM(A1)", *NAMES[1:]))
    path = tmp_path / f"out.{suffix}"
    write_complexes(
        sets, path, {"Density": [0.5, 1, 1, 0.25], "Core": ["A; B"] * 4, "Top GO term": list(NAMES)}
    )
    for index in None, index_of(chain(*sets.members)):
        back, _ = read_complexes(path, index)
        assert back.members == sets.members
        assert back.names == (UNNAMED if suffix == "txt" else sets.names)


@pytest.mark.parametrize(
    "text",
    [
        "A\tB\nB\tC\n",
        "A B 0.5\nB C 0.7\nC D\n",
        "A pp B C D\nB pp C\nE\n",
        "bait\tprey\tnote\nA\tB\tseen twice\nB\tC\t\nC\tD\tweak, maybe\n",
        "source\ttarget\tcluster\nA\tB\t1\nB\tC\t1\n",
        "protein1\tprotein2\tcomplex\nA\tB\tSAGA\nB\tC\tSAGA\n",
        "A\tB\t123|456\nB\tC\t1|2|3\nC\tD\t7\n",
    ],
)
def test_networks_do_not_look_like_complexes(tmp_path, text):
    (tmp_path / "edges.txt").write_text(text)
    assert recognise(tmp_path / "edges.txt")[0] == FileKind.NETWORK


CELLS = [
    "A",
    "B",
    "YAL001C",
    "1",
    "2",
    "0.5",
    "",
    "-",
    "NA",
    "Complex",
    "Members",
    "Gene",
    "Organism",
    "a name",
    "x:",
    "A;B",
    '"',
    "[",
    "²",
    "Complex 1:",
    "Core:",
    "Expanded participant list",
    "Protein1",
    "Protein2",
]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=7),
    st.sampled_from("\t, "),
    st.sampled_from([None, None, "lines", "long", "columns", "gmt"]),
    st.sampled_from([None, None, 2, "Gene"]),
)
def test_any_table_gives_complexes_or_a_clear_error(tmp_path, rows, separator, layout, column):
    text = "\n".join(separator.join(cells) for cells in rows)
    for index in None, index_of("AB"):
        with suppress(InputError):
            sets, _ = read(tmp_path, text, index, layout=layout, member_column=column)
            assert len(sets.names) == len(sets.members)
            assert all(sets.members) and all(chain(*sets.members))
        with suppress(InputError):
            assert recognise(tmp_path / "complexes.txt", index and index.network)


def test_a_fence_and_a_total_are_no_complexes(tmp_path):
    (tmp_path / "c.txt").write_text("```\nTP53\tMDM2\tMDM4\nATM\tNBN\nTotal\t5\n```\n")
    assert read_complexes(tmp_path / "c.txt")[0].members == (("TP53", "MDM2", "MDM4"), ("ATM", "NBN"))


@pytest.mark.parametrize("form", [list, tuple, set, frozenset])
def test_complexes_as_python_prints_them(tmp_path, form):
    members = [{"TP53", "MDM2", "MDM4"}, {"ATM", "NBN", "MRE11"}]
    (tmp_path / "c.txt").write_text("".join(f"{form(each)}\n" for each in members))
    assert list(map(set, read_complexes(tmp_path / "c.txt")[0].members)) == members


def test_json_is_not_taken_for_one_long_complex(tmp_path):
    (tmp_path / "c.json").write_text('[["TP53", "MDM2"], ["ATM", "NBN"]]')
    with pytest.raises(InputError, match="JSON"):
        read_complexes(tmp_path / "c.json")


@pytest.mark.parametrize(
    "text",
    [
        "name,__mclCluster,Degree\nTP53,1,2\nMDM2,1,2\nATM,2,1\nNBN,2,1\nALB,,0\n",
        "Id,Label,modularity_class\n0,TP53,0\n1,MDM2,0\n2,ATM,1\n3,NBN,1\n",
        "gene\tmoduleColor\tkME\nTP53\tblue\t0.9\nMDM2\tblue\t0.8\nATM\tred\t0.9\nNBN\tred\t0.7\nALB\tgrey\t0.1\n",
        "SUID,ClusteringCoefficient,MCODE_Cluster,shared name\n"
        "71,1,Cluster 1,TP53\n72,0,Cluster 1,MDM2\n73,1,Cluster 2,ATM\n74,1,Cluster 2,NBN\n",
        "#clustering method\tcluster number\tcluster color\tgene count\tprotein name\tprotein identifier\n"
        "MCL\t1\tRed\t2\tTP53\t9606.ENSP1\nMCL\t1\tRed\t2\tMDM2\t9606.ENSP2\n"
        "MCL\t2\tBlue\t2\tATM\t9606.ENSP3\nMCL\t2\tBlue\t2\tNBN\t9606.ENSP4\n",
        "Complex,UniProt_1,UniProt_2,Score\nOne,TP53,MDM2,3\nTwo,ATM,NBN,4\n",
    ],
    ids=["clusterMaker", "Gephi", "WGCNA", "old MCODE", "STRING", "member columns"],
)
def test_cluster_columns_of_node_tables(tmp_path, text):
    for index in None, index_of(["TP53", "MDM2", "ATM", "NBN", "ALB"]):
        assert read(tmp_path, text, index)[0].members == (("TP53", "MDM2"), ("ATM", "NBN"))


def test_a_node_may_be_in_several_clusters(tmp_path):
    sets, _ = read(
        tmp_path, "name,MCODE::Clusters (1)\nTP53,Cluster 1|Cluster 2\nMDM2,Cluster 1\nATM,Cluster 2\n"
    )
    assert (sets.members, sets.names) == ((("TP53", "MDM2"), ("TP53", "ATM")), ("Cluster 1", "Cluster 2"))


def test_two_clusterings_in_one_table_are_a_question(tmp_path):
    text = "name,__mclCluster,__glayCluster\nTP53,1,1\nMDM2,1,2\nATM,2,1\nNBN,2,2\n"
    with pytest.raises(ChoiceNeeded, match=r"--reference-complex-column 2 \(__mclCluster\) or 3"):
        read(tmp_path, text, flag_prefix="reference-")
    assert read(tmp_path, text, complex_column="__glayCluster")[0].members == (
        ("TP53", "ATM"),
        ("MDM2", "NBN"),
    )


def test_a_first_column_that_is_half_known_is_a_question(tmp_path):
    rows = [[f"X{n}y", f"A{n}z", f"B{n}z", f"C{n}z"] for n in range(20)]
    index = index_of(name for n, row in enumerate(rows) for name in row[n % 5 > 1 :])
    text = "".join(tabs(*row) + "\n" for row in rows)
    with pytest.raises(ChoiceNeeded, match=r"--member-column 1 .* or 2"):
        read(tmp_path, text, index)
    assert read(tmp_path, text, index, member_column=2)[0].names[0] == "X0y"


def test_known_genes_tell_names_from_members_without_a_network(tmp_path):
    text = "BAF\tARID1A\tSMARCA4\tSMARCB1\nNURD\tCHD4\tMTA1\nSAGA\tTAF9\tKAT2A\tUSP22\n"
    assert read(tmp_path, text)[0].names == ("BAF", "NURD", "SAGA")


@pytest.mark.parametrize(
    ("line", "header"),
    [
        (lambda i, n, m: tabs(i, ", ".join(m), 0.5), "ID\tComplex\tScore\n"),
        (lambda i, n, m: tabs(n, "/".join(m), 0.01), "Description\tgeneID\tpvalue\n"),
        (lambda i, n, m: tabs(i, len(m), ", ".join(m)), "No.\tHow many\tWhat is in it\n"),
    ],
)
def test_lists_under_other_titles(tmp_path, line, header):
    assert read(tmp_path, each(line, header)(sets_of("symbols")))[0].members == sets_of("symbols")


def test_two_columns_of_lists_are_one_complex_by_two_kinds_of_name(tmp_path):
    text = "p53 group\tP04637;Q00987\tTP53;MDM2\nMRN group\tQ13315;O60934\tATM;NBN\n"
    assert read(tmp_path, text, index_of(["TP53", "ATM"]))[0].members == (("TP53", "MDM2"), ("ATM", "NBN"))


def test_a_fusion_protein_is_one_member(tmp_path):
    members = ("BCR/ABL", "GRB2", "SOS1", "CBL", "CRKL", "SHC1")
    for text in tabs(*members), "Complex\tGene\n" + "".join(f"One\t{name}\n" for name in members):
        assert read(tmp_path, text)[0].members == (members,)


@pytest.mark.parametrize("header", ["", "uniprot_ac_1\tuniprot_ac_2\tcomplex_id\tcomplex_name\n"])
def test_pairs_that_share_a_complex_are_gathered(tmp_path, header):
    def pairs(i, name, members):
        return "\n".join(tabs(*pair, i, name) for pair in combinations(members, 2))

    sets, _ = read(tmp_path, each(pairs, header)(sets_of("symbols")))
    assert (sets.members, sets.names) == (sets_of("symbols"), NAMES)


@pytest.mark.parametrize("kind", ["symbols", "orfs", "entrez"])
@pytest.mark.parametrize(
    "form",
    [
        lambda n, members: f"Community {n}: {list(members)}\n",
        lambda n, members: f"Cluster {n} {members}\n",
        lambda n, members: f"{n}: {{{', '.join(members)}}}\n",
        lambda n, members: f"Cluster {n}:\n{' '.join(members)}\n\n",
        lambda n, members: f"Cluster {n} (size {len(members)})\ndensity = 0.5\n{', '.join(members)}\n",
        lambda n, members: f">complex_{n}\n" + "\t".join(members) + "\n",
        lambda n, members: f"Complex {n}  {len(members)}\n" + "\n".join(members) + "\n",
    ],
)
def test_what_scripts_print_under_or_after_a_heading(tmp_path, kind, form):
    (tmp_path / "a.txt").write_text("".join(form(n, each) for n, each in enumerate(sets_of(kind), 1)))
    assert read_complexes(tmp_path / "a.txt")[0].members == sets_of(kind)
