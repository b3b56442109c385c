import pytest

from ppigui.core.errors import InputError
from ppigui.formats.recognise import FileKind, recognise
from tests.formats.networks.network_files import BIOGRID, GRAPH_FILES, SESSION, zipped
from tests.support import network_of

NETWORK = network_of("TP53-MDM2 MDM2-MDM4 ATM-TP53 ATM-ATR ATR-CHEK1")
GAF = "!gaf-version: 2.2\nUniProtKB\tP04637\tTP53\tenables\tGO:0003677\t"
GAF += "PMID:1\tIDA\t\tF\tp53\t\tprotein\ttaxon:9606\t20200101\tX\t\t\n"
LONG_FORM = "".join(f"the {name} group\t{gene}\n" for name in "ab" for gene in ("TP53", "ATM", "ATR"))


@pytest.mark.parametrize(
    ("name", "content", "kinds"),
    [
        ("a.txt", "TP53\tMDM2\nMDM2\tMDM4\n", "NETWORK"),
        ("a.txt", "YAL001C YBR123C 0.9\nYAL001C YDR362C 0.8\n", "NETWORK"),
        ("a.txt", "bait,prey,complex\nTP53,MDM2,x\nTP53,ATM,x\n", "NETWORK"),
        ("a.txt", BIOGRID, "NETWORK"),
        ("a.txt", GRAPH_FILES["CX2"], "NETWORK"),
        ("a.cys", zipped(SESSION), "NETWORK"),
        ("a.txt", "TP53 MDM2 MDM4\nATM ATR CHEK1 TP53\nATM ATR\nA B C D E\n", "COMPLEXES"),
        ("a.txt", "Complex\tGene\nSAGA\tGCN5\nSAGA\tADA2\n", "COMPLEXES"),
        ("a.txt", LONG_FORM, "COMPLEXES NETWORK GENES HITS PROTEIN_TABLE"),
        ("a.txt", "TP53\tMDM2\tMDM4\nATM\tATR\tCHEK1\nA\tB\tC\n", "NETWORK COMPLEXES"),
        ("a.gmt", "Apoptosis\tR-HSA-109581\tTP53\tATM\n", "PATHWAYS"),
        ("a.gmt", "SAGA complex\tna\tGCN5\tADA2\n", "COMPLEXES"),
        ("a.gmt", "Set one\tna\tGCN5\tADA2\n", "COMPLEXES PATHWAYS"),
        ("a.txt", "format-version: 1.2\n\n[Term]\nid: GO:0000001\n", "ONTOLOGY"),
        ("a.txt", GAF, "ANNOTATIONS"),
        ("a.txt", "Approved symbol\tEnsembl gene ID\nTP53\tENSG00000141510\n", "MAPPING"),
        ("a.txt", "APP\nPSEN1\nAPOE\n", "GENES HITS PROTEIN_TABLE"),
        ("a.txt", "gene,log2FC\nTP53,-1.5\nATM,0.25\n", "HITS PROTEIN_TABLE"),
        ("a.txt", "Gene,log2FC,Fraction\nTP53,-1.5,nucleus\nATM,0.25,cytosol\n", "HITS PROTEIN_TABLE"),
        ("a.txt", "avg_log2FC,cluster,gene\n1.5,0,TP53\n0.5,0,ATM\n-1,1,TP53\n", "HITS COMPLEXES"),
        ("a.txt", "gene,score\nTP53,1.5\nATM,0.25\n", "HITS PROTEIN_TABLE GENES"),
        (
            "a.txt",
            "Gene 1\tGene 2\tWeight\tNetwork group\nTP53\tATM\t0.1\tCo-expression\n",
            "EVIDENCE NETWORK",
        ),
        ("a.ppigui", zipped({"project.json": "{}"}), "PROJECT"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() and "\n" not in value else "",
)
def test_a_file_is_one_kind_or_a_question(tmp_path, name, content, kinds):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert recognise(tmp_path / name, NETWORK) == tuple(FileKind[kind] for kind in kinds.split())


def test_a_file_of_no_kind_is_refused(tmp_path):
    (tmp_path / "a.tsv").write_text("<html><body>Sign in</body></html>")
    with pytest.raises(InputError, match="web page"):
        recognise(tmp_path / "a.tsv")


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        ("APP\nPSEN1\nAPOE\n", "HITS"),
        ("Protein IDs\tGene names\tRatio\nP04637;K7PPA8\tTP53\t1.5\nQ00987;G3XA89\tMDM2\t0.5\n", "HITS"),
        ("Accession,Ratio\nP04637,-1.5\nQ00987,0.25\n", "HITS"),
        ("APP,PSEN1,PSEN2,APOE,CLU,BIN1", "HITS"),
        ("Protein,Gene,Intensity\nsp|P04637|P53_HUMAN,TP53,1.5\nsp|Q00987|MDM2_HUMAN,MDM2,2.5\n", "HITS"),
        ("Condition Numerator,Genes,Log2 Ratio\nKO,TP53,1.5\nKO,ATM,-1\nKO,ATR,2\n", "HITS"),
        ("Bait\tPrey\tlog2FC\nnsp1\tTP53\t-1.5\nnsp1\tATM\t2.5\n", "NETWORK"),
        (
            "tagged\tfound\tMiST\n" + "".join(f"orf9c\t{g}\t0.9\n" for g in ("TP53", "ATM", "ATR")),
            "COMPLEXES NETWORK HITS",
        ),
        ("Disease\tGenes\nAlzheimer disease\tAPP, PSEN1\nAsthma\tIL13, IL33\n", "GENES"),
    ],
)
def test_on_an_empty_window(tmp_path, content, kinds):
    (tmp_path / "a.txt").write_text(content)
    assert recognise(tmp_path / "a.txt") == tuple(FileKind[kind] for kind in kinds.split())
