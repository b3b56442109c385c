from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, hypergeom

from ppigui.analysis.disease import candidates as candidates_module
from ppigui.analysis.disease import tables as tables_module
from ppigui.analysis.disease.associations import Sources
from ppigui.analysis.disease.genes import disease_genes, ranked_complexes
from ppigui.analysis.disease.groups import listed_pathways, pathway_groups, place_groups
from ppigui.analysis.disease.tables import disease_tables
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import DENIED, KIND_TITLES, Evidence, EvidenceKind, GeneList
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import PublishedLinks
from ppigui.drawing.disease_scene import disease_drawing
from ppigui.drawing.scene import Dash, Shape
from ppigui.project.disease_study import DiseaseStudy
from ppigui.sources import bundled
from tests.support import network_of, networks

PHYSICAL, COEXPRESSION, PREDICTED, PATHWAY, COLOCALISATION, DATABASE, TEXT_MINING = KIND_TITLES


def evidence_of(rows, genes="", **details):
    """From (pair such as "AB", kind, score)."""
    genes = sorted({*genes, *(gene for pair, _, _ in rows for gene in pair)})
    kinds = tuple(sorted({int(kind) for _, kind, _ in rows}))
    scores = np.full((len(rows), len(kinds)), np.nan, np.float32)
    for row, (_, kind, score) in enumerate(rows):
        scores[row, kinds.index(kind)] = score
    ends = np.array([[genes.index(gene) for gene in pair] for pair, _, _ in rows], np.int32).reshape(-1, 2)
    return Evidence("Lab", "2", tuple(genes), ends, kinds, scores, **{"covers": kinds, **details})


def tables_of(network, complexes, genes, pathways=None, **sources):
    index, progress = ProteinIndex(network), Progress()
    members = Rows.from_sets([index.find(each).tolist() for each in complexes])
    if pathways:
        sets = ProteinSets(tuple(map(tuple, pathways.values())), tuple(pathways), "Atlas")
        listed = listed_pathways(index, (sets,), progress=progress)
        sources["pathways"] = (pathway_groups(listed, network.protein_count, progress=progress),)
    found = disease_genes([GeneList("Disease", tuple(genes))], index, progress)
    names = [""] * len(members)
    return disease_tables(found, members, names, Sources(network, index, **sources), progress)


def column(tables, title):
    return tables.association_sheet.columns[title].tolist()


def test_the_central_gene_counts_each_partner_and_kind():
    # A: B, C and D physical = 3.   B: A physical, C co-expression, C text mining, D database = 4.
    # C: A, and B twice = 3.   D: A, B = 2.   So B is central, though A has as many partners.
    rows = [
        ("BC", EvidenceKind.COEXPRESSION, 1),
        ("BC", EvidenceKind.TEXT_MINING, 1),
        ("BD", EvidenceKind.DATABASE, 1),
    ]
    tables = tables_of(network_of("A-B A-C A-D"), ["ABCD"], "D", evidence=(evidence_of(rows),))
    assert tables.links.counts.tolist() == [3, 4, 3, 2]
    assert (column(tables, "Member"), column(tables, "Central gene")) == (
        ["A", "B", "C"],
        ["No", "Yes", "No"],
    )


def test_tied_genes_are_all_central_and_a_second_source_adds_nothing():
    # The path A-B-C-D gives 1, 2, 2, 1, however many sources know of A-B. B is also the disease gene.
    again = evidence_of([("AB", EvidenceKind.PHYSICAL, 1), ("BA", EvidenceKind.PHYSICAL, 2)])
    tables = tables_of(network_of("A-B B-C C-D"), ["ABCD"], "B", evidence=(again,))
    assert tables.links.counts.tolist() == [1, 2, 2, 1]
    assert tables.complex_sheet.columns["Central genes"].tolist() == ["B, C"]


def test_without_any_association_no_gene_is_central():
    tables = tables_of(network_of("A-B B-C"), ["ABC"], "A", network_kind=None)
    assert column(tables, "Central gene") == column(tables, PHYSICAL) == ["Not checked"] * 2


def test_no_needs_a_source_that_covers_the_kind_and_both_genes():
    evidence = evidence_of(
        [("AB", EvidenceKind.COEXPRESSION, 0.25), ("AE", EvidenceKind.COEXPRESSION, DENIED)], genes="C"
    )
    tables = tables_of(network_of("A-B B-C C-D D-E"), ["ABCDE"], "A", evidence=(evidence,))
    assert column(tables, COEXPRESSION) == ["Yes", "No", "Not checked", "No"]
    assert column(tables, PHYSICAL) == ["Yes", "No", "No", "No"]
    assert column(tables, PREDICTED) == ["Not checked"] * 4
    assert (
        tables.explanation(0, EvidenceKind.COEXPRESSION) == "Yes, according to:\nLab, release 2, score 0.25"
    )
    assert tables.cited(np.arange(2), Progress())["Sources"].tolist() == [
        "Physical interaction: Input network “Network” | Co-expression: Lab, release 2, score 0.25",
        "",
    ]


@pytest.mark.parametrize(
    ("floor", "threshold", "expected"),
    [
        (0.15, 0.4, ["Yes", "No", "No"]),
        (0.15, 0.3, ["Yes", "Yes", "No"]),
        (0.7, 0.4, ["Yes", "No", "Not checked"]),
        (0.7, 0.7, ["Yes", "No", "No"]),
    ],
)
def test_a_channel_meets_the_threshold_and_a_high_cut_is_silent_on_the_rest(floor, threshold, expected):
    evidence = evidence_of(
        [("AB", EvidenceKind.DATABASE, 0.7), ("AC", EvidenceKind.DATABASE, 0.3)], "D", floor=floor
    )
    tables = tables_of(network_of("A-B C-D"), ["ABCD"], "A", evidence=(evidence,), threshold=threshold)
    assert column(tables, DATABASE) == expected


@pytest.mark.parametrize(
    ("weights", "cutoff", "lacking"),
    [([0.9, 0.2], None, "No"), ([0.9, 0.2], 0.7, "Not checked"), ([0.9, 0.8], None, "Not checked")],
)
def test_a_network_cut_at_a_high_score_gives_no_no(weights, cutoff, lacking):
    network = Network.from_pairs(["AB", "BC"], weights).above(cutoff)
    assert column(tables_of(network, ["ABC"], "A"), PHYSICAL) == ["Yes", lacking]


def test_the_pathway_match_lists_ties_and_leaves_out_huge_pathways():
    # With A: "One" and "Two" hold 2 of the 4. "Others" holds 3, but not A. "All" has over 500 genes.
    huge = [*"ABCD", *map(str, range(497))]
    pathways = {"One": "AB", "Two": "ACX", "Others": "BCD", "All": huge}
    tables = tables_of(network_of("A-B B-C C-D D-E"), ["ABCD", "CDE"], "AE", pathways)
    sheet = tables.pathway_sheet.columns
    of_a = sheet["Disease gene"] == "A"
    assert set(sheet["Match %"][of_a]) == {50}
    assert set(sheet["Matching pathways"][of_a]) == {"One; Two"}
    assert sheet["Member's pathways"][of_a].tolist() == ["One; Two", "One; Others", "Others; Two", "Others"]
    assert np.isnan(sheet["Match %"][~of_a]).all()
    assert column(tables, PATHWAY) == ["Not checked", "Not checked", "Yes", "Yes", "No"]


def test_more_evidence_never_removes_a_yes():
    denial = evidence_of([("AB", EvidenceKind.PATHWAY, DENIED)])
    tables = tables_of(network_of("A-B B-C"), ["ABC"], "A", {"One": "ABC"}, evidence=(denial,))
    assert column(tables, PATHWAY) == ["Yes", "Yes"]
    assert (
        tables.explanation(0, EvidenceKind.PATHWAY) == "Yes, according to:\nAtlas: One\nNot in Lab, release 2"
    )


def test_a_second_file_of_the_same_name_does_not_displace_the_first():
    first = replace(evidence_of([("AB", EvidenceKind.PATHWAY, 1)]), release="")
    second = replace(evidence_of([("AC", EvidenceKind.PATHWAY, 1)], "B"), release="")
    assert DiseaseStudy().adding(first, second, replace(first)).evidence[0] is second
    assert len(DiseaseStudy().adding(first, second).evidence) == 2


def test_co_localisation_needs_experiments_and_a_specific_place():
    ids = ("GO:root", "GO:0032991", "GO:machine", "GO:niche", "GO:0005829")
    parents = Rows.from_sets([[], [0], [1], [0], [0]])
    ontology = Ontology(ids, tuple(i[3:] for i in ids), np.full(5, 2), parents, np.zeros(4, bool))
    # With A, B shares a complex, C the cytosol, D a rare place, and E that place by prediction alone.
    rows = [(0, 2), (1, 2), (1, 4), (0, 4), (2, 4), (0, 3), (3, 3), (4, 3)]
    codes = np.array(["IDA"] * 7 + ["IEA"])
    annotations = Annotations(ontology, 5, *np.array(rows).T, codes, "GO", "2020")
    places = place_groups(annotations, False, progress=Progress())
    tables = tables_of(network_of("A-B B-C C-D D-E"), ["ABCDE"], "A", places=(places,))
    assert column(tables, COLOCALISATION) == ["No", "No", "Yes", "Not checked"]
    assert tables.explanation(2, EvidenceKind.COLOCALISATION).endswith(
        "experimental evidence, GO, 2020: niche"
    )


def test_a_complex_gives_its_place_and_one_without_any_covers_nothing():
    # A is in the COG complex, B in the Golgi apparatus, and C in some complex.
    ontology = bundled.ontology()
    terms = [ontology.index[term] for term in ("GO:0017119", "GO:0005794", "GO:0032991")]
    annotations = Annotations(ontology, 3, np.arange(3), np.array(terms), np.full(3, "IDA"))
    places = place_groups(annotations, False, progress=Progress())
    tables = tables_of(network_of("A-B B-C"), ["ABC"], "A", places=(places,))
    assert column(tables, COLOCALISATION) == ["Yes", "Not checked"]
    assert tables.explanation(1, EvidenceKind.COLOCALISATION).endswith("no place from experiments for C.")


def test_intact_says_yes_and_no_and_a_link_of_the_input_alone_is_marked():
    network = network_of("A-B A-C B-D D-E")
    intact = PublishedLinks("IntAct", "IntAct 2022", True, network.with_edges([0]), np.arange(5) < 4)
    tables = tables_of(network, ["ABCDE"], "A", published=(intact,), network_was_cut=True)
    assert column(tables, PHYSICAL) == ["Yes", "Yes", "No", "Not checked"]
    shown = tables.associations_to_read
    assert list(shown)[3:] == ["Central gene", "Physical interaction (IntAct)"]
    assert shown["Physical interaction (IntAct)"].tolist() == ["Yes", "Yes (input)", "No", "Not checked"]
    assert tables.unchecked_in_words.endswith("co-localisation, curated database or text mining.")


def test_tied_central_genes_are_ranked_by_their_evidence():
    scores = {"AB": 0.5, "AC": 0.6, "BC": 0.9, "DE": 0.7}
    evidence = evidence_of([(pair, EvidenceKind.DATABASE, score) for pair, score in scores.items()])
    tables = tables_of(
        network_of("A-B C-D D-E"), ["ABC", "DE"], "AD", network_kind=None, evidence=(evidence,)
    )
    assert tables.complex_sheet.columns["Central genes"].tolist() == ["D, E", "C, B, A"]
    assert tables.leading_genes.tolist() == ["D +1 tied", "C +2 tied"]
    assert tables.associations_to_read["Central gene"].tolist() == [
        "1st of 2 tied",
        "2nd of 3 tied",
        "1st of 3 tied",
    ]
    assert tables.cited(np.arange(3), Progress())["Central rank"].tolist() == [1, 2, 1]


def test_candidates_are_the_other_members_with_their_reasons():
    network = network_of("A-C B-C C-D D-E A-F F-G")
    tables = tables_of(network, ["ABCD", "FG"], "AB", {"Import": "ABC"})
    sheet = tables.candidate_sheet(False, Progress()).columns
    assert sheet["Candidate"].tolist() == ["C", "D"]
    assert sheet["Reasons"].tolist() == [
        "In a complex with A, B; linked to A, B (this network); shares the pathway “Import” with A, B",
        "In a complex with A, B",
    ]
    assert tables.candidate_sheet(True, Progress()).columns["Candidate"].tolist() == ["C", "D", "F"]


def test_the_recovery_rate_is_that_of_really_hiding_each_gene(monkeypatch):
    monkeypatch.setattr(candidates_module, "TOP", 3)
    random, names = np.random.default_rng(2), [f"G{number}" for number in range(40)]
    network = Network.from_pairs([*pairwise(names), *random.choice(names, (50, 2)).tolist()])
    complexes = [names[start : start + 4] for start in range(0, 32, 3)]
    pathways = {f"P{number}": random.choice(names, 6, False).tolist() for number in range(8)}
    genes = names[:6] + names[20::5]
    expected = [0, 0]
    for hidden in genes:
        without = tables_of(network, complexes, set(genes) - {hidden}, pathways).candidates
        for outsiders in (False, True):
            expected[outsiders] += network.index[hidden] in without.ranked(outsiders)[:3]
    recovery = tables_of(network, complexes, genes, pathways).candidates.recovery(Progress())
    assert (recovery.tried, recovery.among_members, recovery.among_all) == (10, *expected)
    assert 0 < recovery.among_members < 10


def test_the_index_lists_every_gene_of_several_diseases_once():
    network = network_of("A-B B-C C-D D-E")
    first = GeneList("One", ("a", "E", "X", "B"), scores=np.array([3.0, 2, 2, 1]), cutoff=2)
    genes = disease_genes([first, GeneList("Two", ("A", "C"))], ProteinIndex(network), Progress())
    members, sources = Rows.from_sets([[0, 1, 2], [1, 2, 3]]), Sources(network, ProteinIndex(network))
    tables = disease_tables(genes, members, ["", ""], sources, Progress())
    sheet = tables.gene_sheet.columns
    assert list(zip(*(sheet[title] for title in ("Gene", "Found", "Complexes", "Disease")), strict=True)) == [
        ("A", "In a complex", "1", "One; Two"),
        ("E", "In no complex", "", "One"),
        ("X", "Not in the network", "", "One"),
        ("C", "In a complex", "1, 2", "Two"),
    ]
    assert tables.summary == "2 of 4 disease genes are in 2 complexes; 1 in no complex; 1 not in the network."


def test_ranking_agrees_with_scipy():
    random = np.random.default_rng(1)
    members = Rows.from_sets([random.choice(300, random.integers(3, 12), False) for _ in range(60)])
    marked = random.random(300) < 0.1
    marked[members[0]] = True
    hits = np.array([marked[members[i]].sum() for i in range(60)])
    expected = hypergeom.sf(hits - 1, 300, marked.sum(), members.sizes)
    ranking = ranked_complexes(members, marked, 300)
    assert sorted(ranking.complexes) == np.flatnonzero(hits).tolist()
    assert ranking.p_values == pytest.approx(np.sort(expected[hits > 0]))
    assert ranking.corrected == pytest.approx(false_discovery_control(expected)[ranking.complexes])


def test_a_huge_complex_is_ranked_but_not_gone_through(monkeypatch):
    monkeypatch.setattr(tables_module, "LARGEST_COMPLEX", 3)
    tables = tables_of(network_of("A-B B-C C-D D-E E-F"), ["ABCD", "DEF"], "ABCD")
    assert tables.complex_sheet.columns["Complex"].tolist() == [2, 1]
    assert set(column(tables, "Complex")) == {2}
    assert "leave out 1 of the complexes" in tables.notes[0]


@pytest.mark.parametrize("complexes", [[], ["ABC"]])
def test_no_disease_complex_gives_empty_tables(complexes):
    evidence = (evidence_of([("AB", EvidenceKind.PHYSICAL, 1)]),)
    tables = tables_of(network_of("A-B B-C C-D"), complexes, "DX", {"One": "AB"}, evidence=evidence)
    assert len(tables.candidate_sheet(False, Progress())) == 0
    assert "no telling" in tables.candidates.recovery(Progress()).in_words(False)
    assert [len(each) for each in (tables.complex_sheet, tables.association_sheet, tables.pathway_sheet)] == [
        0
    ] * 3
    assert tables.summary == "No complex holds a disease gene; 1 in no complex; 1 not in the network."


@given(networks(most=9), st.randoms())
def test_cells_and_central_genes_agree_with_plain_loops(network, random):
    names = network.proteins
    complexes = [sorted(random.sample(names, random.randint(2, len(names)))) for _ in range(3)]
    genes = random.sample(names, 2)
    rows = [(random.sample(names, 2), random.choice([1, 5, 6]), random.random()) for _ in range(8)]
    evidence = replace(evidence_of(rows), floor=0.15)
    links = {(frozenset(pair), kind) for pair, kind, score in rows if score >= 0.4}
    links |= {(frozenset(names[end] for end in edge), 0) for edge in network.edges.tolist()}

    def cell(a, b, kind):
        covered = kind == 0 or (kind in evidence.kinds and {a, b} <= set(evidence.genes))
        return "Yes" if (frozenset((a, b)), kind) in links else "No" if covered else "Not checked"

    expected = []
    for number, members in enumerate(complexes, 1):
        counts = {
            a: sum((frozenset((a, b)), k) in links for b in set(members) - {a} for k in EvidenceKind)
            for a in members
        }
        most = max(counts.values())
        for gene, member in [*combinations(members, 2), *combinations(members[::-1], 2)]:
            central = "Not checked" if not most else "Yes" if counts[member] == most else "No"
            if gene in genes:
                expected.append(
                    (number, gene, member, central, *(cell(gene, member, kind) for kind in EvidenceKind))
                )
    sheet = tables_of(network, complexes, genes, evidence=(evidence,)).association_sheet
    assert sorted(zip(*sheet.columns.values(), strict=True)) == sorted(expected)


def test_the_drawing_has_a_strand_for_each_yes_side_by_side():
    rows = [
        ("AB", EvidenceKind.PREDICTED, 1),
        ("AB", EvidenceKind.TEXT_MINING, 1),
        ("AC", EvidenceKind.DATABASE, DENIED),
    ]
    drawing = disease_drawing(
        tables_of(network_of("A-B B-C"), ["ABC"], "A", evidence=(evidence_of(rows),)), 0
    )
    links = drawing.scene.links
    assert drawing.kinds.tolist() == [
        EvidenceKind.PHYSICAL,
        EvidenceKind.PREDICTED,
        EvidenceKind.TEXT_MINING,
        EvidenceKind.PHYSICAL,
    ]
    assert links.dashes.tolist() == [Dash.SOLID, Dash.DASHED, Dash.SOLID, Dash.SOLID]
    assert (np.diff(links.shifts[:3]) > (links.widths[:2] + links.widths[1:3]) / 2).all()
    assert drawing.scene.nodes.shapes.tolist() == [Shape.DIAMOND, Shape.HEXAGON, Shape.CIRCLE]
    legend = [key.text for key in drawing.scene.legend]
    assert legend == [
        "Disease gene",
        "Central gene",
        "Member",
        f"{PHYSICAL} (input network)",
        f"{PREDICTED} (your file)",
        f"{TEXT_MINING} (your file)",
    ]
