"""Files that are no network, and that need a word from the user before they are used."""

from pathlib import Path

import pytest

from ppigui.gui.dialogs.gene_cutoff import GeneCutoffDialog
from tests.gui.acting import click, drop, press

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
