import shlex

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from ppigui.__main__ import main
from ppigui.export.methods_paragraph import repeat_command
from ppigui.formats.complexes.writers import complexes_text
from ppigui.formats.networks.reading import read_network
from ppigui.formats.recognise import FileKind
from ppigui.gui.dialogs.importing.preview import PreviewDialog
from ppigui.gui.widgets.table_view import TableView
from tests.formats.networks.network_files import SESSION, edges_of, workbook, zipped
from tests.gui.acting import click, type_number

TRIANGLE = "TP53\tMDM2\nMDM2\tMDM4\nTP53\tMDM4\n"
DOUBTFUL = "TP53\tMDM2\t0.1\t0.7\nMDM2\tMDM4\t0.2\t0.6\nTP53\tMDM4\t0.3\t0.5\n"


@pytest.fixture
def drop(window, tmp_path):
    def open_files(**files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        window.opener.open([tmp_path / name for name in files])
        window.session.jobs.wait()
        return preview_of(window)

    return open_files


@pytest.fixture
def press(window, qtbot):
    def press_button(parent, text):
        (found,) = [
            each for each in parent.findChildren(QPushButton) if each.text() == text and each.isVisible()
        ]
        qtbot.mouseClick(found, Qt.MouseButton.LeftButton)
        window.session.jobs.wait()

    return press_button


def preview_of(window):
    return next((dialog for dialog in window.findChildren(PreviewDialog) if dialog.isVisible()), None)


def pick(window, name, text):
    chooser = preview_of(window).choices.choosers[name]
    assert chooser.isVisible()
    chooser.setCurrentText(text)
    chooser.activated.emit(chooser.currentIndex())
    window.session.jobs.wait()


def test_a_plain_network_opens_with_no_question(window, drop):
    assert drop(network=TRIANGLE) is None
    assert window.session.dataset.network.edge_count == 3


def test_the_preview_counts_anew_for_each_choice(window, drop, press, qtbot):
    dialog = drop(network=DOUBTFUL)
    assert window.session.dataset is None
    assert dialog.counts.text() == "3 proteins, 3 interactions"
    assert dialog.rows.horizontalHeaderItem(2).text() == "Weight\ncolumn 3"
    pick(window, "weight_column", "column 4")
    qtbot.keyClicks(dialog.choices.numbers["cutoff"], "0.65")
    window.session.jobs.wait()
    assert dialog.counts.text() == "2 proteins, 1 interaction"
    press(dialog, "Open")
    assert edges_of(window.session.dataset.network) == {"MDM2 TP53": 0.7}


def test_a_bad_weight_is_the_users_choice(window, drop, press):
    dialog = drop(network="A\tB\t0.5\nB\tC\t-0.95\n")
    assert "line 2" in dialog.notice.text
    assert not dialog.open_button.isEnabled()
    press(dialog, "Take the magnitude")
    press(dialog, "Open")
    assert edges_of(window.session.dataset.network) == {"A B": 0.5, "B C": 0.95}


@pytest.mark.parametrize(
    ("content", "option"),
    [
        (zipped(SESSION), "session_network"),
        (workbook({"Whole": [["A", "B"], ["B", "C"]], "Part": [["A", "B"]]}), "sheet"),
    ],
    ids=["session", "workbook"],
)
def test_one_of_several_networks_is_chosen(window, drop, press, content, option):
    dialog = drop(network=content)
    pick(window, option, "Part")
    press(dialog, "Open")
    assert window.session.dataset.network.edge_count == 1


def test_a_bad_file_or_a_cancelled_preview_leaves_what_was_loaded(window, drop, press):
    drop(network=TRIANGLE)
    loaded = window.session.dataset.id
    drop(page="<html><body>Sign in</body></html>")
    assert "web page" in window.notice.text
    press(drop(other=DOUBTFUL), "Cancel")
    assert [dataset.id for dataset in window.session.project.datasets] == [loaded]


def test_files_dropped_together_wait_for_their_network(window, drop, press):
    press(drop(known="Complex\tGene\np53\tTP53\np53\tMDM2\np53\tMDM4\n", network=DOUBTFUL), "Open")
    assert window.session.dataset.known.sets.names == ("p53",)


def test_each_ambiguous_file_gets_its_question(window, drop, press):
    drop(network=TRIANGLE)
    members = "".join(
        f"{name} group\t{gene}\n" for name in ("p53", "other") for gene in ("TP53", "MDM2", "MDM4")
    )
    drop(first="gene,score\nTP53,1.5\nMDM2,0.25\n", second=members)
    assert window.notice.text.startswith("first")
    press(window.notice, "Skip it")
    assert window.notice.text.startswith("second")
    press(window.notice, "Complexes")
    assert window.session.dataset.known.sets.names == ("p53 group", "other group")


def test_isoforms_are_folded_on_request(window, drop, press):
    drop(network="P10636-8\tP04637\nP10636\tQ00987\n")
    press(window.notice, "Fold isoforms")
    (dataset,) = window.session.project.datasets
    assert dataset.network.proteins == ("P04637", "P10636", "Q00987")


def test_reading_anew_spares_kept_runs(window, drop, press, qtbot):
    drop(network=TRIANGLE)
    window.session.keep(window.session.project.run)
    reread(window).choices.switches["header"].click()
    window.session.jobs.wait()
    press(preview_of(window), "Open")
    assert [dataset.network.edge_count for dataset in window.session.project.datasets] == [3, 2]
    assert len(window.session.project.kept) == 1


def reread(window):
    window.menus.actions["Change how it was read"].trigger()
    window.session.jobs.wait()
    return preview_of(window)


def test_reading_anew_spares_dragged_proteins(window, drop, press):
    drop(network=TRIANGLE)
    tab = window.show_tab("Network")
    window.session.jobs.wait()
    tab.arranger.drag(moved := window.session.dataset.positions + 1, True)
    press(reread(window), "Open")
    np.testing.assert_equal(window.session.project.datasets[0].positions, moved)


def test_the_recorded_command_has_the_previews_choices(window, drop, press, tmp_path, monkeypatch, capsys):
    rows = [
        f"{group}{u}\t{group}{v}\t{first}\t{second}\n"
        for group, first, second in (("A", 0.9, 0.1), ("B", 0.1, 0.9))
        for u in range(5)
        for v in range(u)
    ]
    session = window.session
    monkeypatch.chdir(tmp_path)
    session.set_parameters(session.project.parameters_of("mcode"), "mcode")
    dialog = drop(network="".join(rows))
    for title, group in (("column 4", "B"), ("column 3", "A")):
        dialog = dialog or reread(window)
        pick(window, "weight_column", title)
        press(dialog, "Open")
        session.edit_dataset("Edit", lambda dataset, _: dataset.with_cutoff(0.5))
        session.jobs.wait()
        run, dialog = session.project.run, None
        assert main(shlex.split(repeat_command(run, session.dataset))[1:]) == 0
        printed = capsys.readouterr().out
        assert printed == complexes_text(run.protein_sets())
        assert sorted(printed.split()) == [f"{group}{n}" for n in range(5)]


def test_only_a_list_of_unstated_kind_is_offered_as_a_run(window, drop, press, tmp_path):
    drop(network=TRIANGLE)
    drop(theirs="Complex\tGene\np53\tTP53\np53\tMDM2\np53\tMDM4\n")
    press(window.notice, "It is another program's result")
    assert [run.name for run in window.session.project.kept] == ["theirs"]
    (tmp_path / "known.txt").write_text("TP53\tMDM2\tMDM4\n")
    window.opener.open_as(FileKind.COMPLEXES, tmp_path / "known.txt")
    window.session.jobs.wait()
    assert (len(window.session.dataset.known.sets), window.notice.text) == (1, "")


def test_a_table_that_looks_like_no_network_can_be_given_its_columns(window, press, tmp_path):
    (tmp_path / "ragged").write_text("A B C\nD E F G\nH I\nJ K L M N\n")
    window.opener.importer.open(tmp_path / "ragged")
    window.session.jobs.wait()
    press(window.notice, "Choose the columns…")
    pick(window, "second_column", "column 2")
    press(preview_of(window), "Open")
    assert window.session.dataset.network.edge_count == 4


def test_the_example_goes_to_cytoscape_with_its_complexes(example, choose_files, tmp_path):
    choose_files(path := tmp_path / "example.cx2")
    example.menus.actions["Export network for Cytoscape"].trigger()
    example.session.jobs.wait()
    written, catalogue = read_network(path)[0], example.session.catalogue
    np.testing.assert_equal(written.edges, catalogue.run.network.edges)
    members = [p for p, cell in enumerate(written.protein_columns["complexes"]) if "1" in cell.split("|")]
    assert members == catalogue.complexes.members[0].tolist()


P_VALUES = "TP53\tMDM2\t1e-30\nMDM2\tMDM4\t2e-9\nTP53\tMDM4\t3e-5\nTP53\tATM\t0.04\n"


def test_p_values_are_asked_about_and_cut_from_above(window, drop, press):
    dialog = drop(network=P_VALUES)
    press(dialog, "Lower is better")
    press(dialog, "Open")
    cutoff = window.data.cutoff
    assert (cutoff.direction.text(), cutoff.control.value) == ("lower is better", 0.1)
    type_number(window, cutoff.control, "2e-9")
    assert edges_of(window.session.dataset.network).keys() == {"MDM2 TP53", "MDM2 MDM4"}
    assert cutoff.control.box.text() == "2e-09"
    click(window, cutoff.reset)
    assert window.session.dataset.network.edge_count == 4


def test_rows_are_filtered_from_beside_the_cutoff(window, drop, press, qtbot, capsys, monkeypatch, tmp_path):
    rows = "TP53,MDM2,0.9,0\nMDM2,MDM4,0.8,0\nTP53,MDM4,0.7,0.01\nTP53,ATM,0.9,0.2\nATM,MDM2,0.1,0\n"
    drop(network="gene1,gene2,MIST,BFDR\n" + rows)
    click(window, window.data.cutoff.filter)
    dialog = preview_of(window)
    qtbot.keyClicks(dialog.choices.filter, "bfdr <= 0.01 and saint")
    window.session.jobs.wait()
    assert not dialog.open_button.isEnabled()
    dialog.choices.filter.setText("bfdr <= 0.01 and MIST>=0.7")
    window.session.jobs.wait()
    press(dialog, "Open")
    project = window.session.project
    assert project.dataset.size_text == "3 proteins, 3 interactions"
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(repeat_command(project.run, project.dataset))[1:]) == 0
    assert capsys.readouterr().out == complexes_text(project.run.protein_sets())


def test_edge_types_are_chosen_from_a_list(window, drop, press):
    drop(network="TP53 pp MDM2 MDM4\nTP53 pd BAX\n")
    assert window.session.dataset.network.edge_count == 2
    press(window.notice, "Choose edge types…")
    types = preview_of(window).choices.types
    assert [types.item(place).text() for place in range(2)] == ["pp (2)", "pd (1)"]
    types.item(1).setCheckState(Qt.CheckState.Checked)
    window.session.jobs.wait()
    press(preview_of(window), "Open")
    assert window.session.dataset.network.edge_count == 3


def test_the_cut_off_outlives_a_second_reading(window, drop, press):
    drop(network="gene1,gene2,type,FDR\nTP53,MDM2,pp,0.001\nTP53,ATM,pp,0.4\nTP53,BAX,pd,0.002\n")
    cut = window.session.dataset.with_cutoff(0.01)
    window.session.commit("Cut", lambda project: project.with_dataset(cut))
    window.data.cutoff.filter.click()
    window.session.jobs.wait()
    preview_of(window).choices.types.item(1).setCheckState(Qt.CheckState.Checked)
    window.session.jobs.wait()
    press(preview_of(window), "Open")
    network = window.session.dataset.network
    assert (network.cutoff, network.edge_count) == (0.01, 2)


def test_a_tables_filter_takes_the_same_conditions(window, qtbot):
    table = TableView(window.session.jobs, "rows")
    qtbot.addWidget(table)
    table.set_columns(
        {"Protein": np.array(["A", "B"], object), "Degree": np.array([5, 50]), "P": np.array([1e-9, 1])}
    )
    for query, rows in {"p<1e-3": [0], "degree > 10": [1], "a degree > 10": [], "size>1": []}.items():
        table.filter.setText(query)
        assert table.model.rows.tolist() == rows
    assert 'no column "size"' in table.problem.text
