"""Which columns and rows of a table count, and when that is a question."""

import pytest

from ppigui.core.errors import ChoiceNeeded, InputError
from tests.formats.networks.network_files import counts, edges_of, mitab_row, read

PAIRS = [("TP53", "MDM2"), ("TP53", "ATM"), ("MDM2", "MDM4"), ("ATM", "CHEK2"), ("TP53", "CHEK2")]
ACCESSIONS = {"TP53": "P04637", "MDM2": "Q00987", "ATM": "Q13315", "MDM4": "O15151", "CHEK2": "O96017"}
EDGES = {" ".join(sorted(pair)) for pair in PAIRS}


def table(form, header=""):
    return header + "".join(
        form.format(a=a, b=b, A=ACCESSIONS[a], B=ACCESSIONS[b], n=n * 7) + "\n"
        for n, (a, b) in enumerate(PAIRS)
    )


@pytest.mark.parametrize(
    "content",
    [
        table("exp_{n}x\tlab {n}\t{a}\tnote{n}\t{b}"),
        table("{a}\t{A}\t{b}\t{B}"),
        table("{n}\t{a}\ttwo hybrid\t{b}\tpubmed:{n}"),
        table("run{n}_x,{a},{b}", "sample,this one,that one\n"),
        table("{a} {b}", "left right\n"),
        table("{a}\t{b}\tphysical\tSmith (200{n}) A paper") + "ATR\tUSP7\tgenetic\tJones (1999) Another\n",
        table("x,ppi,{a},{b}", "relation,shown as,x_name,y_name\n"),
    ],
)
def test_the_columns_of_known_identifiers_are_the_proteins(tmp_path, content):
    assert edges_of(read(tmp_path, content)[0]).keys() == EDGES


@pytest.mark.parametrize(
    "content",
    [
        table("{a}\t{b}\tUSP{n}\t0.5"),
        table("{a}\tgroup {a}{n}\tq{n}z\t0.5"),
        table("xq{n}\tyq{n}\tzq{n}\t0.5"),
    ],
)
def test_two_readings_are_a_question_that_names_the_flags(tmp_path, content):
    with pytest.raises(InputError, match="--first-column"):
        read(tmp_path, content)
    assert read(tmp_path, content, first_column=1, second_column=2)[0].edge_count == 5


def test_a_mapping_is_no_network(tmp_path):
    with pytest.raises(InputError, match="mapping of identifiers"):
        read(tmp_path, "".join(f"{symbol}\t{accession}\n" for symbol, accession in ACCESSIONS.items()))


@pytest.mark.parametrize(
    "content",
    [
        "TP53 MDM2 ATM CHEK2\nMDM2 MDM4\nATM CHEK2 TP53\nCHEK2\nMDM4\n",
        "TP53,MDM2,ATM,\nCHEK2,TP53,ATM,\nMDM2,MDM4,TP53,\n",
        "TP53: MDM2, ATM, CHEK2\nMDM2: MDM4\nATM: CHEK2, TP53\n",
        "Protein\tPartners\nTP53\tMDM2;ATM;CHEK2\nMDM2\tMDM4\nATM\tCHEK2;TP53\n",
    ],
)
def test_adjacency_lists(tmp_path, content):
    assert edges_of(read(tmp_path, content)[0]).keys() == EDGES


def test_rows_that_could_be_complexes_need_the_flag(tmp_path):
    content = "TP53 MDM2 MDM4\nARPC2 ARPC3 ARPC4 ACTR2\nATM ATR\n"
    with pytest.raises(InputError, match=r"complexes.*--adjacency-list"):
        read(tmp_path, content)
    assert read(tmp_path, content, adjacency_list=True)[0].edge_count == 6


@pytest.mark.parametrize("filler", ["a\tb\tc", "#\t#\t#"])
def test_mist_input(tmp_path, filler):
    content = (
        f"{filler}\tIP\tr1\tr2\tr3\n{filler}\tBait\tNEF\tNEF\tVIF\nPreys\t#\tLength\tType\tNEF\tNEF\tVIF\n"
    )
    network = read(tmp_path, content + "P04637\t0\t393\tN\t4\t7\t0\nQ00987\t0\t491\tN\t0\t2\t9\n")[0]
    assert edges_of(network) == {"NEF P04637": 7, "NEF Q00987": 2, "Q00987 VIF": 9}
    assert {network.proteins[bait] for bait in network.bait_rows.baits} == {"NEF", "VIF"}


def test_a_matrix_from_r_keeps_the_names_of_its_rows(tmp_path):
    network = read(tmp_path, "HLA.A B2M TAP1\nHLA-A 0 1 1\nB2M 1 0 0\nTAP1 1 0 0\n")[0]
    assert edges_of(network).keys() == {"B2M HLA-A", "HLA-A TAP1"}


def test_a_matrix_may_end_its_rows_with_a_separator(tmp_path):
    assert read(tmp_path, "TP53,MDM2,ATM,\n0,1,1,\n1,0,0,\n1,0,0,\n")[0].edge_count == 2


def test_a_matrix_without_any_names_is_refused(tmp_path):
    with pytest.raises(InputError, match="No two columns"):
        read(tmp_path, "0 1 1\n1 0 0\n1 0 0\n")


TYPED = "source,target,type\nTP53,MDM2,pp\nTP53,ATM,binds internally\nTP53,BAX,protein-DNA\nATM,ATR,Genetic\n"


def test_edge_types_are_listed_with_counts_and_can_be_chosen(tmp_path):
    network, account = read(tmp_path, TYPED)
    assert edges_of(network).keys() == {"MDM2 TP53", "ATM TP53"}
    assert "left out: protein-DNA (1), Genetic (1)" in account.warnings[0]
    assert read(tmp_path, TYPED, keep_genetic=True)[0].edge_count == 3
    assert edges_of(read(tmp_path, TYPED, edge_types=["PP", "protein dna"])[0]).keys() == {
        "MDM2 TP53",
        "BAX TP53",
    }
    with pytest.raises(ChoiceNeeded, match=r'type "pd".*pp \(1\).*--edge-type'):
        read(tmp_path, TYPED, edge_types=["pd"])


def test_a_file_without_protein_protein_edges_is_a_question(tmp_path):
    with pytest.raises(ChoiceNeeded, match=r"pd \(2\)"):
        read(tmp_path, "GAL4 pd GAL1\nGAL4 pd GAL7\n")


def interactor(number, symbol, kind="MI:0326"):
    return (
        f'<interactor id="{number}"><names><shortLabel>x{number}</shortLabel><alias type="gene name">{symbol}'
        f'</alias></names><xref><primaryRef db="uniprotkb" id="{ACCESSIONS[symbol]}"/></xref><interactorType>'
        f'<xref><primaryRef id="{kind}"/></xref></interactorType><organism ncbiTaxId="9606"/></interactor>'
    )


def interaction(*members, bait=None, more=""):
    role = "<experimentalRoleList><experimentalRole><names><shortLabel>bait</shortLabel></names>"
    role += "</experimentalRole></experimentalRoleList>"
    parts = (
        f"<participant><interactorRef>{m}</interactorRef>{role * (m == bait)}</participant>" for m in members
    )
    return f"<interaction><participantList>{''.join(parts)}</participantList>{more}</interaction>"


def test_psimi_xml_follows_the_rules_of_mitab(tmp_path):
    proteins = (
        interactor(1, "TP53")
        + interactor(2, "MDM2")
        + interactor(3, "ATM")
        + interactor(4, "MDM4", "MI:0320")
    )
    pairs = (
        interaction(1, 2, 3, bait=2) + interaction(1, 4) + interaction(1, 3, more="<negative>true</negative>")
    )
    network = read(
        tmp_path,
        f"<entrySet><entry><interactorList>{proteins}</interactorList>"
        f"<interactionList>{pairs}</interactionList></entry></entrySet>",
    )[0]
    assert edges_of(network).keys() == {"P04637 Q00987", "Q00987 Q13315"}
    assert (network.symbols, network.taxon) == (("TP53", "MDM2", "ATM"), 9606)


def test_a_hub_called_na_is_pointed_out(tmp_path):
    content = table("{a}\t{b}\n{a}\tNA\n{b}\tNA", "from\tto\n")
    assert read(tmp_path, content)[1].warnings[0].startswith("NA counts as a protein, with 5 partners")
    assert edges_of(read(tmp_path, content, filters=["to!=NA"])[0]).keys() == EDGES


def test_a_taxon_column_counts_and_a_column_of_orthologues_does_not(tmp_path):
    assert read(tmp_path, table("{a},{b},10090", "gene1,gene2,taxid\n"))[0].taxon == 10090
    assert read(tmp_path, table("{a},{b},ENSG00000141510", "gene1,gene2,ortholog\n"))[0].taxon is None


def test_a_stray_byte_does_not_split_a_name_in_two(tmp_path):
    rows = "IκBα\tRELA\n" * 40_000
    network, account = read(tmp_path, rows.encode() + b"caf\xe9\tRELA\n" + rows.encode())
    assert network.proteins == ("IκBα", "RELA", "caf\\xe9")
    assert "encoding" in account.warnings[0]


def alternating(header, form, yes, no):
    """The five pairs, each followed by a pair that must not count."""
    rows = [
        form.format(a, b, yes) + "\n" + form.format(a, f"USP{n + 1}", no) for n, (a, b) in enumerate(PAIRS)
    ]
    return "\n".join([header, *rows, ""]).lstrip("\n")


@pytest.mark.parametrize(
    ("header", "form", "yes", "no"),
    [
        ("Protein1,Protein2,Interaction", "{},{},{}", "Interaction", "No interaction"),
        ("Protein1,Protein2,Status", "{},{},{}", "positive", "negative"),
        ("Protein1,Protein2,target", "{},{},{}", "1", "0"),
        ("", "{2}\t{0}\t{1}", "1", "0"),
        ("Source,Target,Layer", "{},{},{}", "protein-protein", "protein-DNA"),
        ("Source,Target,Type", "{},{},{}", "PPI", "TF-gene"),
        ("Effector,Affected,Interaction Type", "{},{},{}", "Physical", "Predicted"),
        ("item_id_a,item_id_b,mode", "{},{},{}", "binding", "expression"),
        ("", "1\t-\t-\t1\t2\t-\t-\t{}\t{}\t-\t-\t{}\tphysical" + "\t-" * 11, "Two-hybrid", "Protein-RNA"),
    ],
)
def test_rows_that_the_file_says_are_no_protein_interactions_are_left_out(tmp_path, header, form, yes, no):
    assert edges_of(read(tmp_path, alternating(header, form, yes, no))[0]).keys() == EDGES


def test_a_few_unknowns_do_not_hide_a_column_of_yes_and_no(tmp_path):
    content = alternating("Protein1,Protein2,Interacting", "{},{},{}", "Yes", "No") + "TP53,ATM,Unknown\n"
    assert edges_of(read(tmp_path, content)[0]).keys() == EDGES


def test_of_equal_scores_none_is_taken_so_that_its_zeros_drop_nothing(tmp_path):
    content = table("{a},{b},{n},0.{n}5", "Bait,Prey,HeLaScore,K562Score\n")
    network, account = read(tmp_path, content)
    assert edges_of(network) == dict.fromkeys(EDGES)
    assert "HeLaScore, K562Score" in account.warnings[0]
    with pytest.raises(ChoiceNeeded, match="--weight-column"):
        read(tmp_path, content, cutoff=0.5)
    assert read(tmp_path, content.replace("K562", "Final"))[0].weight_title == "FinalScore"


def test_the_number_of_a_complex_is_no_weight(tmp_path):
    content = table("{a}\t{b}\t1{n}\tsome complex", "protein_1\tprotein_2\tcomplex_id\tcomplex_name\n")
    assert read(tmp_path, content)[0].weights is None


def test_the_row_names_of_a_filtered_r_table_are_no_proteins(tmp_path):
    content = table('"1{n}" "{a}" "{b}" 0.5', '"from" "to" "weight"\n')
    assert edges_of(read(tmp_path, content)[0]) == dict.fromkeys(EDGES, 0.5)


def test_coordinates_are_not_taken_for_proteins_unasked(tmp_path):
    with pytest.raises(InputError, match="--first-column"):
        read(tmp_path, table("7\t31{n}000\t32{n}500\t0.{n}1", "chr\tstart\tend\tscore\n"))


@pytest.mark.parametrize(("name", "taxon"), [("Sus scrofa", 9823), ("rat", 10116), ("taxid:9913(cow)", 9913)])
def test_an_organism_may_be_given_by_its_name(tmp_path, name, taxon):
    assert read(tmp_path, table("{a},{b}," + name, "GeneA,GeneB,Organism\n"))[0].taxon == taxon


def test_a_column_that_ranks_the_rows_is_no_weight(tmp_path):
    rows = "".join(f"{a}\t{b}\t{rank}\n" for (a, b), rank in zip(PAIRS, (1, 2, 2, 4, 7), strict=True))
    assert edges_of(read(tmp_path, "tail\thead\tpath\n" + rows)[0]) == dict.fromkeys(EDGES)


def test_numbered_genes_beside_their_groups_are_not_read_as_a_network_unasked(tmp_path):
    rows = "".join(f"{n + 1},Zm.{n * 37}x,{'early' if n < 5 else 'late'}\n" for n in range(10))
    with pytest.raises(InputError, match="--first-column"):
        read(tmp_path, "X,gene,stage\n" + rows)


@pytest.mark.parametrize("minus", ["-", "−"])
def test_a_minus_among_pluses_is_no_interaction(tmp_path, minus):
    header = "protein1\tprotein2\tinteraction\n"
    network, account = read(tmp_path, table("{a}\t{b}\t+", header) + f"ATR\tUSP7\t{minus}\n")
    assert edges_of(network).keys() == EDGES
    assert [entry.count for entry in account.entries if "no interaction" in entry.reason] == [1]


@pytest.mark.parametrize(("title", "others"), [("sign", "+"), ("", "yes"), ("direct", "yes")])
def test_a_sign_or_a_gap_denies_nothing(tmp_path, title, others):
    content = table("{a},{b}," + others, title and f"protein1,protein2,{title}\n") + "ATR,USP7,-\n"
    assert read(tmp_path, content)[0].edge_count == 6


def test_untitled_signs_are_a_question(tmp_path):
    content = table("{a},{b},+") + "ATR,USP7,-\n"
    with pytest.raises(InputError, match=r'yes and no.*--filter "column 3=\+", or --first-column 1'):
        read(tmp_path, content)
    assert edges_of(read(tmp_path, content, filters="column 3=+")[0]).keys() == EDGES
    assert read(tmp_path, content, first_column=1)[0].edge_count == 6


def test_a_sign_between_two_proteins_is_no_third_name(tmp_path):
    content = "TP53\t+\tMDM2\nTP53\t-\tATM\nATM\t+\tMDM2\nATM\t-\tCHEK2\n"
    with pytest.raises(InputError, match=r"\+ and - in column 2"):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "content",
    [
        table("{a} {b}", "5 5\n"),
        table("{a}\t{b}\t0.{n}1", "5\t5\n"),
        table("{a} {b}", "5 5\nsource target\n"),
        "4 5\n0 1\n0 2\n1 2\n2 3\n1 3\n",
        "4 4 5\n1 2\n1 3\n2 3\n3 4\n2 4\n",
        "4 5\n7157 4193\n7157 472\n4193 472\n472 11200\n7157 11200\n",
    ],
)
def test_a_first_line_of_counts_is_no_interaction(tmp_path, content):
    network, account = read(tmp_path, content)
    assert (network.edge_count, account.rows) == (5, 5)
    assert any("counts nodes and edges" in note for note in account.notes)


@pytest.mark.parametrize("first", ["4 6", "1 5", "9 3"])
def test_a_first_pair_of_numbers_that_counts_nothing_is_an_interaction(tmp_path, first):
    assert read(tmp_path, f"{first}\n1 2\n1 3\n2 3\n3 4\n2 4\n")[0].edge_count == 6


def test_matrix_market_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="Matrix Market"):
        read(tmp_path, "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 1\n", "a.mtx")


@pytest.mark.parametrize(("first", "edges"), [("30001 30000", 30_000), ("30001 29999", 30_001)])
def test_counts_above_a_large_table_of_gene_numbers_are_checked(tmp_path, first, edges):
    rows = "".join(f"{100_000 + n} {100_001 + n}\n" for n in range(30_000))
    assert read(tmp_path, f"{first}\n{rows}")[0].edge_count == edges


@pytest.mark.parametrize(
    "content",
    [
        table("{a}\t{b}", "HUMAN\tMOUSE\n"),
        table("{a}\t{b}", "KINASE\tSUBSTRATE\n"),
        table("{a}\t{b}", "TF\tTARGET\n"),
        table("0.{n}1\t{n}.5\t{a}\t{b}", "#0:PFC\t1:FBS\t2:Gene1\t3:Gene2\n"),
        table("{a}\tin-complex-with\t{b}\tx", "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tSOURCE\n")
        + "\nPARTICIPANT\tPARTICIPANT_TYPE\tPARTICIPANT_NAME\nTP53\tProteinReference\tP53_HUMAN\n",
        table("{a},{b},0", "Protein A,Protein B,Interaction in CORUM\n"),
        table("{a} (pp) {b},9606.ENSP{A},9606.ENSP{B}", "name,node1_string_id,node2_string_id\n"),
    ],
)
def test_titles_and_lists_of_nodes_are_no_interactions_and_new_pairs_are(tmp_path, content):
    network = read(tmp_path, content)[0]
    assert (edges_of(network).keys(), set(network.proteins)) == (EDGES, set(ACCESSIONS))


def test_transferrin_in_the_first_row_is_no_title(tmp_path):
    assert "TF TFRC" in edges_of(read(tmp_path, table("{a}\t{b}", "TF\tTFRC\n"))[0])


def test_cross_links_to_decoys_are_dropped(tmp_path):
    content = table("{a},{b},false,false", "Protein1,Protein2,Decoy1,Decoy2\n")
    network, account = read(tmp_path, content + "ATR,TP53,true,false\nATM,USP7,false,TRUE\n")
    assert edges_of(network).keys() == EDGES
    assert counts(account, "dropped") == {"matches to decoys": 2}


def test_a_weight_may_stand_for_the_relation_of_a_sif(tmp_path):
    network = read(tmp_path, "TP53 0.5 MDM2\nTP53 1 ATM\n", "guild.sif")[0]
    assert edges_of(network) == {"MDM2 TP53": 0.5, "ATM TP53": 1}


def test_the_confidence_of_funcoup_comes_before_the_proteins(tmp_path):
    content = table("0.5\t{n}.5\t{a}\t{b}\t{n}.1", "#0:PFC\t1:FBS_max\t2:Gene1\t3:Gene2\t4:FBS_PPI\n")
    assert edges_of(read(tmp_path, content)[0]) == dict.fromkeys(EDGES, 0.5)


def test_bare_scores_in_mitab_are_weights(tmp_path):
    content = mitab_row("uniprotkb:P04637", "uniprotkb:Q00987", c15="0.4|0.2")
    assert list(edges_of(read(tmp_path, content)[0]).values()) == [0.4]


def test_p_values_above_one_may_be_logarithms(tmp_path):
    content = table("{a},{b},{n}.5", "bait,prey,pval\n")
    with pytest.raises(ChoiceNeeded, match="log10"):
        read(tmp_path, content)
    assert not read(tmp_path, content, lower_is_better=False)[0].lower_is_better
    assert read(tmp_path, content.replace("pval", "FDR (%)"))[0].lower_is_better


@pytest.mark.parametrize(("channel", "functional"), [("0.3", True), ("", False)])
def test_the_channels_of_stringapp_tell_a_functional_network(tmp_path, channel, functional):
    content = table(f"{{a}} (pp) {{b}},{channel},0.9", "name,stringdb::coexpression,stringdb::score\n")
    assert read(tmp_path, content)[0].functional == functional
