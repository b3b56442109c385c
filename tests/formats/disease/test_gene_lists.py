import pytest

from ppigui.core.errors import InputError
from ppigui.formats.disease.gene_cells import pasted_genes
from ppigui.formats.disease.gene_tables import GeneOptions
from ppigui.formats.disease.genes import read_genes
from ppigui.formats.recognise import FileKind, recognise
from tests.support import dataset


def read(tmp_path, text, name="my genes.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_genes(tmp_path / name)[0]


@pytest.mark.parametrize(
    "text",
    [
        "APP\nNA\nPSEN1\n",
        "\ufeffGene\r\nAPP\r\n\r\nNA\r\nPSEN1 \r\nAPP\r\n",
        "Gene symbol\nAPP\nNA\nPSEN1",
        "Genes of my screen\n\nAPP\nNA\nPSEN1\n",
        "# from the lab\nAPP, NA, PSEN1\n",
        "APP NA\nPSEN1\n",
        "APP;NA;PSEN1",
        "1. APP\n2. NA\n3. PSEN1\n",
        "• APP (amyloid precursor)\n• NA\n• PSEN1 (presenilin 1)\n",
        "APP, NA and PSEN1.",
        "['APP', 'NA', 'PSEN1']",
        '[1] "APP" "NA" "PSEN1"',
        '"","x"\n"1","APP"\n"2","NA"\n"3","PSEN1"\n',
        ",0\n0,APP\n1,NA\n2,PSEN1\n",
        "| Gene | Note |\n|---|---|\n| APP | x |\n| NA | y |\n| PSEN1 | z |\n",
        "hit\tp-value\nAPP\t0.001\nNA\t0.01\nPSEN1\t0.04\n",
        "Gene\nAPP\nNA\nPSEN1\n\nSource: OMIM, 2020\n",
        "```text\nAPP\nNA\nPSEN1\n```\n",
        "APP\nNA\nPSEN1\nTotal: 3 genes\n",
        "Symbol,Note\nAPP,x\nNA,y\nPSEN1,z\nTotal,3\n",
        "Genes of my screen\n#Rank\tSymbol\n1\tAPP\n2\tNA\n3\tPSEN1\n",
        "APP\tamyloid precursor\nNA\tan enzyme\nPSEN1\tpresenilin 1\n",
        "Rank,Symbol,Note\n1,APP,x\n2,NA,y\n3,PSEN1,z\n",
    ],
)
def test_a_list_as_people_write_it(tmp_path, text):
    genes = read(tmp_path, text).gene_list(0)
    assert (genes.disease, genes.genes, genes.scores) == ("my genes", ("APP", "NA", "PSEN1"), None)


@pytest.mark.parametrize(
    "text",
    [
        "APP\t9.5\nMAPT\t2\nAPP\t1\n",
        "hit;strength\nAPP;9,5\nMAPT;2\n",
        'Gene Symbol,Description,Gifts,Relevance score\n"APP","A, b","60","9.5"\n"MAPT","C","70","2"\n',
    ],
)
def test_a_cutoff_keeps_genes_at_or_above_it(tmp_path, text):
    genes = read(tmp_path, text).gene_list(0, cutoff=9.5)
    assert (genes.genes, genes.scores.tolist(), genes.kept.tolist()) == (
        ("APP", "MAPT"),
        [9.5, 2],
        [True, False],
    )


@pytest.mark.parametrize(
    "rest", ["Curators\tCURATED\t3.5", "GWAS\tp-value = 1e-9\t3.5", "7.1\t3.5\thttps://example.org/x"]
)
def test_each_channel_of_diseases_gives_its_confidence(tmp_path, rest):
    catalogue = read(
        tmp_path, f"ENSP01\tAPP\tDOID:1\tOne disease\t{rest}\nENSP02\tMAPT\tDOID:2\tTwo\t{rest}\n"
    )
    genes = catalogue.gene_list(catalogue.called("doid:1")[0])
    assert (genes.disease, genes.genes, genes.identifiers) == ("One disease", ("APP",), ("ENSP01",))
    assert genes.scores.tolist() == [3.5]


def test_hpo_takes_names_from_the_file_beside_it(tmp_path):
    text = "ncbi_gene_id\tgene_symbol\thpo_id\thpo_name\tdisease_id\n351\tAPP\tHP:1\tForgetting\tOMIM:1\n"
    assert read(tmp_path, text).names == ("OMIM:1", "Forgetting")
    (tmp_path / "phenotype.hpoa").write_text("#version: 1\ndatabase_id\tdisease_name\nOMIM:1\tOne disease\n")
    assert read(tmp_path, text).names == ("One disease", "Forgetting")


def test_names_match_whatever_their_case_accents_and_apostrophes(tmp_path):
    rows = ["A\tAlzheimer disease", "B\tAlzheimer disease 2", "C\tAlzheimer disease 2", "D\tSjögren syndrome"]
    catalogue = read(tmp_path, "\n".join(["gene\tdisease", *rows]))
    assert catalogue.matching("alzh") == catalogue.matching("disease ALZHEIMERS") == [1, 0]
    assert catalogue.called("Alzheimer’s Disease") == [0]
    assert catalogue.matching("sjogren") == [2]
    assert catalogue.matching("heimer") == []


def test_pasted_text():
    assert pasted_genes('Gene\n"APP", MAPT;HLA-A\tAPP\n').genes == ("APP", "MAPT", "HLA-A")


@pytest.mark.parametrize("text", ["Gene\n", "Gene Symbol,Category,Relevance score\n"])
def test_a_header_alone_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="no gene"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "format_name", "disease", "count"),
    [
        ("diseases_knowledge_full.tsv.gz", "DISEASES", "Alzheimer disease", 16),
        ("disgenet3_curated.txt.gz", "DisGeNET", "Alzheimer's disease", 83),
        ("genecards_alzheimer.csv.gz", "GeneCards", "genecards alzheimer", 15252),
        ("hpo_genes_to_disease.txt.gz", "HPO", "ORPHA:1020", 7),
    ],
)
def test_real_exports(name, format_name, disease, count):
    path = dataset(f"disease/{name}")
    catalogue, account = read_genes(path)
    (found,) = catalogue.called(disease)
    genes = catalogue.gene_list(found).genes
    assert (*recognise(path), account.format, len(genes)) == (FileKind.GENES, format_name, count)
    assert "APP" in genes


def test_a_pasted_fence_and_total_are_no_genes():
    assert pasted_genes("```text\nAPP, PSEN1\nTotal: 2\n```").genes == ("APP", "PSEN1")


def test_brackets_inside_a_name_stay():
    assert pasted_genes("l(2)gl, Su(H), c(3)G, beta'COP").genes == ("l(2)gl", "Su(H)", "c(3)G", "beta'COP")


@pytest.mark.parametrize(
    ("format_name", "text"),
    [
        (
            "OMIM",
            "# Copyright\n# Phenotype\tGene/Locus And Other Related Symbols\tMIM Number\tCyto Location\n"
            "Alzheimer disease 1, familial, 104300 (3)\tAPP, AAA, CVAP\t104760\t21q21.3\n"
            "{Alzheimer disease, susceptibility to}, 104310 (3)\tAPOE, AD2\t107741\t19q13.32\n"
            "Marfan syndrome, 154700 (3)\tFBN1, MFS1\t134797\t15q21.1\n",
        ),
        (
            "OMIM",
            "# Chromosome\tMIM Number\tGene Symbols\tGene Name\tApproved Gene Symbol\tPhenotypes\n"
            "chr21\t104760\tAPP, AAA\tAmyloid\tAPP\tAngiopathy, 605714 (3), Dominant; "
            "Alzheimer disease 1, 104300 (3)\n"
            "chr19\t107741\tAPOE, AD2\tLipoprotein E\tAPOE\t?Alzheimer disease 2 (3)\n"
            "chr1\t1\tA1BG\tAlpha\tA1BG\t\n",
        ),
        (
            "GWAS Catalog",
            "riskAllele\tpValue\tmappedGenes\ttraitName\nrs1-A\t1e-9\tAPP,APOE\tAlzheimer's disease\n"
            "rs2-C\t1e-8\tFTO\tBody mass index\nrs3-C\t1e-8\t-\tAlzheimer's disease\n",
        ),
        (
            "PanelApp",
            "Entity Name\tEntity type\tGene Symbol\tLevel4\tPhenotypes\tGEL_Status\n"
            "APP\tgene\tAPP\tAlzheimer panel\tAngiopathy\t3\nAPOE\tgene\tAPOE\tAlzheimer panel\t\t2\n",
        ),
        (
            "DisGeNET",
            "Disease,Disease_id,Gene,Gene_id,Gene_Full_Name,DSI_g,Score_gda\n"
            "Alzheimer's Disease,C1,APP,351,amyloid precursor,0.4,0.9\n"
            "Alzheimer's Disease,C1,APOE,348,lipo E,0.3,0.7\n",
        ),
        (
            "gene list",
            "GENE SYMBOL,GENE ID (HGNC),DISEASE LABEL,DISEASE ID (MONDO),MOI\n"
            "APP,HGNC:620,Alzheimer disease,MONDO:1,AD\nAPOE,HGNC:613,Alzheimer disease,MONDO:1,AD\n"
            "FBN1,HGNC:3603,Marfan syndrome,MONDO:2,AD\n",
        ),
        ("gene list", "locus\tcandidate\tcondition\n1\tAPP x APOE\tAlzheimer\n2\tFBN1\tMarfan\n"),
    ],
    ids=["morbidmap", "genemap2", "GWAS", "PanelApp", "DisGeNET", "ClinGen", "by values"],
)
def test_a_disease_is_picked_from_each_export(tmp_path, format_name, text):
    (tmp_path / "export.txt").write_text(text)
    catalogue, account = read_genes(tmp_path / "export.txt")
    genes = {gene for found in catalogue.matching("alzheimer") for gene in catalogue.gene_list(found).genes}
    assert (account.format, genes) == (format_name, {"APP", "APOE"})
    assert recognise(tmp_path / "export.txt") == (FileKind.GENES,)


def test_a_long_list_of_p_values_can_be_cut(tmp_path):
    genes = read(tmp_path, "gene\tP\nAPP\t1e-8\n" + "".join(f"X{n}\t0.5\n" for n in range(1500))).gene_list(0)
    assert (genes.needs_cutoff, genes.genes[0], genes.scores[0]) == (True, "APP", 8)


@pytest.mark.parametrize("title", ["ClinicalSignificance", "Germline classification", "classification_title"])
def test_rows_that_deny_a_tie_to_the_disease_are_dropped(tmp_path, title):
    verdicts = {"APP": "Pathogenic", "PSEN1": "Limited", "TP53": "Likely benign", "ATM": "Refuted Evidence"}
    lines = (f"{gene}\t{verdict}\tX:1,Y:2|X:3\tDementia|Ataxia\n" for gene, verdict in verdicts.items())
    (tmp_path / "t.txt").write_text(f"GeneSymbol\t{title}\tPhenotypeIDS\tPhenotypeList\n" + "".join(lines))
    catalogue, account = read_genes(tmp_path / "t.txt")
    assert catalogue.names == ("Dementia", "Ataxia")
    assert catalogue.gene_list(0).genes == ("APP", "PSEN1")
    assert account.count("dropped") == 2 and "Likely benign" in " ".join(account.lines())


def test_a_table_of_nothing_but_denials_says_so(tmp_path):
    with pytest.raises(InputError, match="except in rows classed as benign"):
        read(tmp_path, "Gene,Classification\nAPP,Benign\nATM,Uncertain significance\n")


def test_direct_evidence_passes_any_cut_off_on_inferred_scores(tmp_path):
    rows = "APP,Ataxia,marker/mechanism,\nTP53,Ataxia,,80.5\nATM,Ataxia,,3.1\nPSEN1,Ataxia,therapeutic,2\n"
    genes = read(tmp_path, f"GeneSymbol,DiseaseName,DirectEvidence,InferenceScore\n{rows}").gene_list(0)
    scores = dict(zip(genes.genes, genes.scores, strict=True))
    assert scores == {"APP": 80.5, "PSEN1": 80.5, "TP53": 80.5, "ATM": 3.1}


def test_lists_side_by_side_are_the_diseases_in_their_titles(tmp_path):
    text = "Alzheimer,Parkinson,Ataxia\nAPP,SNCA,ATM\nPSEN1,LRRK2,\nPSEN2,PRKN,\nAPOE,,\n"
    catalogue = read(tmp_path, text)
    assert catalogue.names == ("Alzheimer", "Parkinson", "Ataxia")
    assert [catalogue.gene_list(n).genes for n in (1, 2)] == [("SNCA", "LRRK2", "PRKN"), ("ATM",)]
    merged, _ = read_genes(tmp_path / "my genes.txt", options=GeneOptions(disease_column="none"))
    assert len(merged.gene_list(0).genes) == 8


def test_a_rule_below_the_titles_is_no_gene(tmp_path):
    assert read(tmp_path, 'Gene,Disease\n"++++","+++++"\nAPP,Dementia\n').names == ("Dementia",)


def test_the_gwas_catalogs_web_table_is_scored_by_its_p_values(tmp_path):
    text = "pValue\tmappedGenes\ttraitName\n1E-8\tAPP\tDementia\n1E-30\tAPOE\tDementia\n"
    genes = read(tmp_path, text).gene_list(0)
    assert dict(zip(genes.genes, genes.scores, strict=True)) == pytest.approx({"APP": 8, "APOE": 30})


def test_diseases_titled_as_terms_of_the_disease_ontology(tmp_path):
    text = "DBObjectSymbol\tAssociationType\tDOID\tDOtermName\n"
    text += "APP\tis_implicated_in\tDOID:1\tDementia\nATM\tis_not_implicated_in\tDOID:1\tDementia\n"
    catalogue = read(tmp_path, text)
    assert (catalogue.names, catalogue.codes) == (("Dementia",), ("DOID:1",))
    assert catalogue.gene_list(0).genes == ("APP",)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        (
            "a.tsv",
            "# disease\tn_genes\tOMIM_genes\tGWAS_genes\n{0}\t5\t{2};{3}\t{4};{5};{6}\n{1}\t2\t{7}\t{8}\n",
        ),
        (
            "a.csv",
            "Disease ID,Disease Name,Associated Gene IDs\n"
            'C1,{0},"{2}, {3}, {4}, {5}, {6}"\nC2,{1},"{7}, {8}"\n',
        ),
        ("a.tsv", "{0}\t{2}\t{3}\t{4}\t{5}\t{6}\n{1}\t{7}\t{8}\n"),
        ("a.tsv", "\t{0}\t{2}\t{3}\t{4}\t{5}\t{6}\n\t{1}\t{7}\t{8}\n"),
        ("a.txt", "{0}: {2}, {3}, {4}, {5}, {6}\n{1}: {7}, {8}\n"),
        ("a.gmt", "{0}\tna\t{2}\t{3}\t{4}\t{5}\t{6}\n{1}\tna\t{7}\t{8}\n"),
    ],
)
@pytest.mark.parametrize("genes", ["APP PSEN1 PSEN2 APOE CLU IL13 IL33", "351 5663 5664 348 1191 3596 90865"])
def test_one_disease_a_row(tmp_path, name, form, genes):
    genes = genes.split()
    catalogue = read(tmp_path, form.format("Alzheimer disease", "asthma", *genes), name)
    assert catalogue.names == ("Alzheimer disease", "asthma")
    assert [list(catalogue.gene_list(place, None).genes) for place in (0, 1)] == [genes[:5], genes[5:]]
    assert name.endswith("gmt") or FileKind.GENES in recognise(tmp_path / name)


def test_a_mostly_empty_column_of_diseases_is_pointed_out(tmp_path):
    (tmp_path / "a.csv").write_text("Gene,Cancer Syndrome\nTP53,Li-Fraumeni syndrome\nKRAS,\nMYC,\n")
    assert "nothing under Cancer Syndrome" in read_genes(tmp_path / "a.csv")[1].warnings[0]


def test_the_ranks_of_sfari_are_no_scores(tmp_path):
    assert read(tmp_path, "gene-symbol,genetic-category,gene-score\nCHD8,Rare,1\nACE,Rare,3\n").scores is None
