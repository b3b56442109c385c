"""Files that are no network, and that need a word from the user before they are used."""

from pathlib import Path

import pytest

from ppigui.gui.dialogs.gene_cutoff import GeneCutoffDialog
from ppigui.gui.dialogs.importing.preview import PreviewDialog
from tests.gui.acting import choose, click, drop, go_to, press

CASES = Path(__file__).parents[1] / "formats" / "cases"


@pytest.fixture
def opened(window):
    drop(window, CASES / "ad_net.tsv")
    return window


def test_a_long_scored_list_is_cut_before_it_is_used(opened, tmp_path):
    rows = ["Gene Symbol,Relevance score", "PSEN1,9000", "APOE,8000", *(f"X{n},{n}" for n in range(2000))]
    (tmp_path / "cards.csv").write_text("\n".join(rows))
    drop(opened, tmp_path / "cards.csv")
    assert not opened.session.project.disease.diseases
    dialog = opened.findChild(GeneCutoffDialog)
    assert "1802 or more keeps 200 genes" in dialog.outcome.text()
    dialog.count.setValue(2)
    click(opened, dialog.use)
    assert opened.session.project.disease.diseases[0].kept.sum() == 2


def test_a_gene_list_is_a_question_and_no_network(opened):
    drop(opened, CASES / "gene_list_named.tsv")
    assert len(opened.session.project.datasets) == 1
    press(opened, opened.notice, "Disease genes")
    assert opened.session.project.disease.diseases[0].genes[0] == "ADA"


def test_spreadsheet_errors_leave_a_column_of_numbers_to_colour_by(opened):
    drop(opened, CASES / "spreadsheet_errors.csv")
    press(opened, opened.notice, "Protein table")
    assert opened.session.style.colour_by == "Ratio"
    assert opened.session.dataset.columns["Ratio"].dtype == float


@pytest.fixture
def node_table(tmp_path):
    rows = ["name,__mclCluster,__glayCluster", "PSEN1,1,1", "NCSTN,1,1", "APH1A,1,1", "PSENEN,1,2"]
    (tmp_path / "nodes.csv").write_text("\n".join([*rows, "APOE,2,2", "CLU,2,2", "LRP1,2,2"]))
    return tmp_path / "nodes.csv"


def test_two_readings_of_complexes_get_the_preview(opened, node_table):
    drop(opened, node_table)
    dialog = opened.findChild(PreviewDialog)
    assert not dialog.open_button.isEnabled()
    press(opened, dialog.notice, "__glayCluster")
    assert dialog.counts.text() == "2 complexes"
    click(opened, dialog.open_button)
    assert opened.session.dataset.known.sets.members[0] == ("PSEN1", "NCSTN", "APH1A")


def test_an_imported_result_gets_it_too(opened, node_table):
    go_to(opened, "Compare").import_result(node_table)
    opened.session.jobs.wait()
    dialog = opened.findChild(PreviewDialog)
    choose(opened, dialog.choices.choosers["complex_column"], "2")
    click(opened, dialog.open_button)
    assert sorted(opened.session.project.kept[0].complexes.members.sizes) == [3, 4]


def test_complexes_can_be_read_again_in_another_way(opened):
    drop(opened, CASES / "complexes_member_columns.tsv")
    press(opened, opened.notice, "Change how it was read")
    dialog = opened.findChild(PreviewDialog)
    choose(opened, dialog.choices.choosers["member_column"], "3")
    for header in (False, True):
        dialog.choices.header.click()
        opened.session.jobs.wait()
        assert dialog.choices.options.header is header
    click(opened, dialog.open_button)
    assert opened.session.dataset.known.sets.members[0] == ("Q92542", "Q96BI3", "Q9NZ42")
