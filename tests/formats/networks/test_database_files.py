import pytest

from ppigui.core.errors import InputError
from tests.formats.networks.network_files import BIOGRID, BIOGRID_HEADER, counts, edges_of, mitab_row, read

P53, MDM2 = "uniprotkb:P04637", "uniprotkb:Q00987"


def test_mitab_gives_one_identifier_a_protein(tmp_path):
    rows = [
        mitab_row(f"DIP-368N|refseq:NP_000537|{P53}", f"intact:EBI-1|{MDM2}", c5="uniprotkb:TP53(gene name)"),
        mitab_row("DIP-368N", "DIP-99N"),
        mitab_row("intact:EBI-1", "entrez gene/locuslink:472", c4="uniprot/swiss-prot:Q13315|biogrid:1"),
    ]
    for content in ("".join(rows), "".join(reversed(rows))):
        network, account = read(tmp_path, content)
        assert edges_of(network).keys() == {"P04637 Q00987", "DIP-99N P04637", "Q00987 Q13315"}
        assert network.symbols[network.index["P04637"]] == "TP53"
        assert account.format == "PSI-MITAB"


def test_mitab_drops_and_counts_what_is_no_protein_interaction(tmp_path):
    content = "#ID(s) interactor A\tID(s) interactor B" + "\tmore" * 40 + "\n"
    content += (
        mitab_row(P53, MDM2, c11="taxid:-1(in vitro)")
        + mitab_row(P53, "uniprotkb:Q13315", c36="true")
        + mitab_row(P53, 'chebi:"CHEBI:15422"(ATP)')
        + mitab_row(P53, "intact:EBI-5", c22='psi-mi:"MI:0320"(ribonucleic acid)')
        + mitab_row("complex:abc", P53)
        + mitab_row(P53, "uniprotkb:P23804", c11="taxid:10090(mouse)")
        + mitab_row(P53, "uniprotkb:P38398", c12='psi-mi:"MI:0208"(genetic interaction)')
        + mitab_row(P53, "-")
    )
    network, account = read(tmp_path, content)
    assert network.proteins == ("P04637", "Q00987")
    assert counts(account, "dropped") == {
        "negative results": 1,
        "interactions with molecules that are not proteins": 2,
        "rows that join a protein to a complex, not to a protein": 1,
        "interactions between two species": 1,
        "genetic interactions": 1,
        "rows that lack one of the two proteins": 1,
    }


def test_miscores_are_weights_only_if_every_row_has_one(tmp_path):
    scored = mitab_row(P53, MDM2, c15="author score:high|intact-miscore:0.56")
    assert edges_of(read(tmp_path, scored)[0]) == {"P04637 Q00987": 0.56}
    network = read(tmp_path, scored + mitab_row(P53, "uniprotkb:Q13315"))[0]
    assert network.weights is None
    assert network.edge_columns["score"][0] == 0.56


def test_a_truncated_mitab_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: The file is cut short"):
        read(tmp_path, mitab_row(P53, MDM2) + mitab_row(P53, "uniprotkb:Q13315")[:60])


def test_biogrid_keeps_physical_rows_within_one_species(tmp_path):
    network, account = read(tmp_path, BIOGRID)
    assert edges_of(network) == {"MDM2 TP53": None}
    assert counts(account, "dropped") == {"genetic interactions": 1, "interactions between two species": 1}
    assert read(tmp_path, BIOGRID, keep_genetic=True)[0].proteins == ("ATM", "MDM2", "TP53")
    assert read(tmp_path, BIOGRID, keep_cross_species=True)[0].proteins == ("MDM2", "Mdm2", "TP53")


def test_biogrid_never_merges_two_genes_of_one_symbol(tmp_path):
    content = BIOGRID_HEADER + (
        "1\t22059\t17246\t-\t-\tTrp53\tMdm2\tphysical\t10090\t10090\t-\n"
        "2\t24842\t314856\t-\t-\tTp53\tMdm2\tphysical\t10116\t10116\t-\n"
        "3\t852457\t855819\tYBR160W\tYPL256C\tCDC28\tCLN2\tphysical\t559292\t559292\t-\n"
    )
    network, account = read(tmp_path, content)
    assert edges_of(network).keys() == {"Mdm2 [17246] Trp53", "Mdm2 [314856] Tp53", "YBR160W YPL256C"}
    assert "3 species" in account.warnings[0]
    assert read(tmp_path, content, taxon=10090)[0].proteins == ("Mdm2", "Trp53")
    assert read(tmp_path, content, taxon=4932)[0].symbols == ("CDC28", "CLN2")


@pytest.mark.parametrize(("source", "warned"), [('"MI:0463"(biogrid)', True), ('"MI:0469"(IntAct)', False)])
def test_biogrid_mitab_warns_that_it_cannot_tell_rna(tmp_path, source, warned):
    cells = mitab_row("uniprotkb:P04637", "uniprotkb:Q00987", c13=f"psi-mi:{source}").split("\t")
    account = read(tmp_path, "\t".join(cells[:15]) + "\n")[1]
    assert any("RNA" in warning for warning in account.warnings) == warned


def test_a_whole_complex_is_no_protein_in_an_edge_list(tmp_path):
    network, account = read(tmp_path, "source\ttarget\nP04637\tQ00987\nCOMPLEX:P09884_P49642\tP04637\n")
    assert network.proteins == ("P04637", "Q00987")
    assert counts(account, "dropped") == {"rows that join a protein to a complex, not to a protein": 1}


def test_a_protein_with_only_alternative_identifiers_is_named_by_its_gene(tmp_path):
    others = "ensembl:ENST00000000001.1|ensembl:ENSP00000000001.1|ensembl:ENSG00000149311.2"
    network, account = read(tmp_path, mitab_row("-", P53, c3=others) + mitab_row(P53, MDM2))
    assert "ENSG00000149311.2 P04637" in edges_of(network) and not counts(account, "dropped")


def test_a_plain_table_of_several_species_says_so_until_it_is_filtered(tmp_path):
    rows = "Protein A;Taxon A;Protein B;Taxon B\nP04637;9606;Q00987;9606\nP02340;10090;P23804;10090\n"
    assert any("several species" in each for each in read(tmp_path, rows)[1].warnings)
    network, account = read(tmp_path, rows, filters=("Taxon A=9606",))
    assert network.edge_count == 1 and not any("species" in each for each in account.warnings)
