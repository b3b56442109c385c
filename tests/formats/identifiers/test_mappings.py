from contextlib import suppress

import pytest
from hypothesis import given

from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.identifiers.mappings import looks_like_mapping, read_mapping
from ppigui.formats.text.tables import peek
from tests.formats.go.test_gene_ontology import damaged, saved


def table(text):
    return text.replace("→", "\t")


def selected(accession, entry, entrez):
    return "\t".join([accession, entry, entrez, *[""] * 19]) + "\n"


# Each file, two of its identifiers, the labels that they get, and another name of the first.
KNOWN = {
    "HGNC custom": (
        table(
            "HGNC ID→Approved symbol→Approved name→Status→Previous symbols→Alias symbols→"
            "Chromosome→NCBI Gene ID\n"
        )
        + table("HGNC:1→KMT2A→lysine methyltransferase 2A→Approved→MLL→TRX1, HRX→11q23.3→4297\n")
        + table("HGNC:2→MLL~withdrawn→symbol withdrawn→Symbol Withdrawn→→→→\n")
        + table("HGNC:3→TP53→tumor protein→Approved→→p53, MLL→17p13.1→7157\n"),
        "4297 7157",
        "KMT2A TP53",
        "MLL",
    ),
    "HGNC complete": (
        table("hgnc_id→symbol→name→locus_group→alias_symbol→entrez_id→ensembl_gene_id→uniprot_ids\n")
        + table('HGNC:1→CDKN2A→cyclin inhibitor→coding→"p16|ARF"→1029→ENSG00000147889→"P42771|Q8N726"\n')
        + table("HGNC:3→TP53→tumor protein→coding→→7157→ENSG00000141510→P04637\n"),
        "Q8N726 ENSG00000141510.18",
        "CDKN2A TP53",
        "ARF",
    ),
    "SGD features": (
        table("S000000001→ORF→Verified→YER069W→ARG5,6→argB|argC→chromosome 5→→5\n")
        + table("S000000002→CDS→→→→→YER069W→→5\nS000000003→ORF→Dubious→YAL069W→→→chromosome 1→→1\n"),
        "YER069W YAL069W",
        "ARG5,6 YAL069W",
        "SGD:S000000001",
    ),
    "STRING aliases": (
        table("#string_protein_id→alias→source\n4932.YOR294W→RRS1→SGD_NAME\n4932.YOR294W→Q08746→UniProt_AC\n")
        + table("4932.YOR294W→a long description→UniProt_DE_RecName_Full\n4932.YDR341C→RRS1→KEGG_NAME\n"),
        "YOR294W YDR341C",
        "RRS1 YDR341C",
        "Q08746",
    ),
    "older STRING aliases": (
        table(
            "## string_protein_id ## alias ## source ##\n"
            "9606.ENSP00000269305→TP53→BioMart_HUGO Ensembl_HGNC\n"
        )
        + table(
            "9606.ENSP00000269305→P04637→BLAST_UniProt_AC Ensembl_UniProt\n"
            "9606.ENSP00000258149→MDM2→Ensembl_HGNC\n"
        ),
        "9606.ENSP00000269305 ENSP00000258149",
        "TP53 MDM2",
        "P04637",
    ),
    "STRING info": (
        table("#string_protein_id→preferred_name→protein_size→annotation\n")
        + table("9606.ENSP00000269305→TP53→393→A tumor antigen\n9606.ENSP00000258149→MDM2→497→A ligase\n"),
        "ENSP00000269305 9606.ENSP00000258149",
        "TP53 MDM2",
        "tp53",
    ),
    "UniProt idmapping.dat": (
        table("P04637→UniProtKB-ID→P53_HUMAN\nP04637→Gene_Name→TP53\nP04637→GeneID→7157\nP04637→PDB→1A1U\n")
        + table("P04637-2→Ensembl_PRO→ENSP00000391127.2\nQ00987→Gene_Name→MDM2\n"),
        "ENSP00000391127 Q00987",
        "TP53 MDM2",
        "7157",
    ),
    "UniProt idmapping_selected.tab": (
        selected("P04637", "P53_HUMAN", "7157") + selected("Q00987", "MDM2_HUMAN", "4193; 1"),
        "P04637 Q00987",
        "P04637 Q00987",
        "7157",
    ),
    "UniProt web": (
        table(
            "From→Entry→Entry Name→Gene Names→Organism→Length\n"
            "7157→P04637→P53_HUMAN→TP53 P53→Homo sapiens→393\n"
        )
        + table("4193→Q00987→MDM2_HUMAN→MDM2→Homo sapiens→491\n"),
        "7157 Q00987",
        "TP53 MDM2",
        "P53",
    ),
    "NCBI gene_info": (
        table(
            "#tax_id→GeneID→Symbol→LocusTag→Synonyms→description\n511145→944742→thrL→b0001→ECK0001→a leader\n"
        )
        + table("511145→945803→thrA→b0002→Hs|thrD→a kinase\n"),
        "b0001 945803",
        "thrL thrA",
        "ECK0001",
    ),
    "BioMart": (
        "Gene stable ID,Protein stable ID,Gene name\nENSG00000141510,ENSP00000269305,TP53\n"
        "ENSG00000141510,ENSP00000391127,TP53\nENSG00000135679,,MDM2\n",
        "ENSP00000391127 ENSG00000135679",
        "TP53 MDM2",
        "ENSP00000269305",
    ),
}
PLAIN = {
    "from and to": ("From\tTo\nP04637\tTP53\nQ00987\tMDM2\n", "P04637 Q00987", "TP53 MDM2", "TP53"),
    "symbol first": ("TP53;P04637\nMDM2;Q00987\nNA;Q00001\n", "P04637 Q00001", "TP53 Q00001", "TP53"),
    "numbered nodes": ("1 TP53\n2 MDM2\n", "1 2", "TP53 MDM2", "TP53"),
    "own names": ("bait_1,TP53\nbait_2,MDM2\n", "bait_1 bait_2", "TP53 MDM2", "TP53"),
    "own names, headed": ("gene,probe\nTP53,bait_1\nMDM2,bait_2\n", "bait_1 bait_2", "TP53 MDM2", "TP53"),
    "R's row numbers": (
        '"","ENTREZID","SYMBOL"\n"1","7157","TP53"\n"2","1","A1BG"\n',
        "1 7157",
        "A1BG TP53",
        "A1BG",
    ),
    "title": ("My genes\n\nid,symbol\nn1,TP53\nn2,MDM2\n", "n1 n2", "TP53 MDM2", "TP53"),
}
FILES = KNOWN | PLAIN


@pytest.mark.parametrize("form", FILES)
def test_mappings(tmp_path, form):
    text, names, labels, other = FILES[form]
    identifiers, _ = read_mapping(saved(tmp_path, text))
    index = ProteinIndex(Network.from_pairs([names.split()]), identifiers)
    places = index.find(names.split())
    assert [index.labels[place] for place in places] == labels.split()
    assert index.find([other]) == places[0]
    assert form in PLAIN or looks_like_mapping(peek(tmp_path / "file.txt"))


@pytest.mark.parametrize(
    "text", ["A\tB\n", "symbol_a\tsymbol_b\nA\tB\n", "Entrez\tSymbol\tDisease\n1\tA\tgout\n"]
)
def test_other_tables_do_not_look_like_mappings(tmp_path, text):
    assert not looks_like_mapping(peek(saved(tmp_path, text)))


@pytest.mark.parametrize("text", ["TP53\nMDM2\n", "TP53\t0.5\nMDM2\t0.7\n", "symbol\tentrez\n"])
def test_what_links_no_names_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="mapping"):
        read_mapping(saved(tmp_path, text))


@given(damaged([text for text, *_ in FILES.values()]))
def test_a_damaged_mapping_gives_a_result_or_a_clear_error(tmp_path, text):
    with suppress(InputError):
        looks_like_mapping(peek(saved(tmp_path, text)))
        assert "" not in read_mapping(tmp_path / "file.txt")[0].names


@pytest.mark.parametrize(
    "text",
    [
        "!gpi-version: 1.2\nFB\tFBgn0000001\tnct\t\tCG7012\tprotein\ttaxon:7227\t\tUniProtKB:Q9VC27\n",
        "!gpi-version: 2.0\nFB:FBgn0000001\tnct\t\tCG7012\tSO:1\tNCBITaxon:7227\t\t\t\tUniProtKB:Q9VC27\n",
    ],
)
def test_gpi_names_the_genes_of_a_gpad(tmp_path, text):
    (tmp_path / "fb.gpi").write_text(text)
    genes = read_mapping(tmp_path / "fb.gpi")[0]
    assert genes.symbols == ("nct",)
    assert genes.genes_at(genes.places(["FBgn0000001", "CG7012", "Q9VC27"])).tolist() == [0, 0, 0]
