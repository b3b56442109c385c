import pytest
from PySide6.QtCore import Qt

from ppigui.core.organisms import YEAST
from ppigui.gui.dialogs.get_data import AddressDialog, GetDataDialog
from tests.loopback import GENES, cached_files, serving
from tests.support import dataset


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def opened(window, *keys):
    window.menus.actions["Get data"].trigger()
    dialog = next(each for each in window.findChildren(GetDataDialog) if each.isVisible())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    for key, tick in dialog.ticks.items():
        tick.setChecked(not keys or key in keys)
    return dialog


def press(window, button):
    button.click()
    window.session.jobs.wait()


def test_everything_is_downloaded_and_loaded_and_later_loads_offline(window, server):
    dialog = opened(window)
    assert server.calls == [] and not dialog.use_copies.isEnabled()
    press(window, dialog.fetch)
    assert not dialog.isVisible()
    loaded = window.session.dataset
    assert (loaded.labels, loaded.annotations.ontology.release) == (GENES, "2026-09-01")
    assert (loaded.known.sets.names, loaded.network.cutoff) == (("Folding machine",), 0.7)
    assert window.session.project.disease.pathways[0].source.startswith("Reactome, downloaded ")
    tab = window.show_tab("Disease")
    window.session.jobs.wait()
    assert tab.search.catalogues[0].names == ("Folding disease",)

    calls, dialog = len(server.calls), opened(window)
    assert "release 2026-09-01" in dialog.dates["ontology"].text()
    press(window, dialog.use_copies)
    assert (len(server.calls), len(window.session.project.datasets)) == (calls, 2)


def test_one_failure_is_told_and_the_rest_is_loaded(window, server):
    server.faults["complex-portal"] = "page"
    dialog = opened(window)
    press(window, dialog.fetch)
    assert dialog.isVisible()
    assert "Complex Portal: 127.0.0.1 sent a web page" in dialog.notice.text
    assert (dialog.dates["complex-portal"].text(), window.session.dataset.labels) == ("none", GENES)


def test_cancel_keeps_nothing(window, server, qtbot, tmp_path):
    server.faults["ontology"] = "stall"
    dialog = opened(window, "ontology")
    dialog.fetch.click()
    qtbot.waitUntil(lambda: bool(server.calls))
    assert dialog.stop.text() == "Cancel"
    press(window, dialog.stop)
    qtbot.waitUntil(lambda: cached_files(tmp_path) == [])
    assert dialog.isVisible() and dialog.fetch.isEnabled()


def test_an_edited_address_is_the_one_asked(window, server):
    server.files["elsewhere"] = server.files["diseases"]
    dialog = opened(window, "diseases")
    dialog.edit_addresses.click()
    editor = dialog.findChild(AddressDialog)
    editor.fields["diseases"].setText("not an address")
    editor.save.click()
    assert "not a web address" in editor.notice.text
    editor.fields["diseases"].setText(f"http://127.0.0.1:{server.server_port}/elsewhere")
    editor.save.click()
    press(window, dialog.fetch)
    assert [word for _, word, _ in server.calls] == ["elsewhere"]


def test_real_yeast_files(window, server):
    for key, name in {
        "string-network": "networks/yeast_string12_physical.links.detailed.txt.gz",
        "string-names": "go/4932.protein.info.v12.0.txt.gz",
        "string-aliases": "go/4932.protein.aliases.v12.0.txt.gz",
        "ontology": "go/go_2019-01.obo.gz",
        "annotations": "go/gene_association_2011-12.sgd.gz",
        "complex-portal": "references/yeast_complexportal_559292.tsv",
    }.items():
        server.files[key] = dataset(name).read_bytes()
    window.session.set_parameters(window.session.project.parameters_of("mcode"), "mcode")
    dialog = opened(window)
    dialog.organism.set_value(YEAST)
    press(window, dialog.fetch)
    assert dialog.notice.text == ""
    assert len(server.calls) == 7
    assert any("proteasome" in name.lower() for name in window.session.catalogue.names)
    assert not window.session.dataset.known.demonstration
