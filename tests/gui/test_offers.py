import pytest
from PySide6.QtCore import Qt

from ppigui.gui.panels.data_panel import DataPanel
from ppigui.gui.widgets.offer import OfferBar
from tests.loopback import GENES, serve_real_files, serving


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def open_network(window, folder, names):
    path = folder / f"{names[0]}.tsv"
    path.write_text("".join(f"{a}\t{b}\n" for a in names for b in names if a < b))
    window.opener.open([path])
    window.session.jobs.wait()
    return window.findChild(DataPanel)


def click(qtbot, window, offer):
    assert offer.isVisible()
    qtbot.mouseClick(offer.button, Qt.MouseButton.LeftButton)
    window.session.jobs.wait()


def test_one_click_names_this_network_and_every_later_one(qtbot, window, server, tmp_path):
    serve_real_files(server, "human", "complex-portal")
    offer = open_network(window, tmp_path, ["PSEN1", "PSENEN", "NCSTN", "APH1A"]).complex_offer
    assert (offer.button.text(), offer.terms.text(), server.calls) == (
        "Get Complex Portal",
        "About 6 MB, CC0.",
        [],
    )
    click(qtbot, window, offer)
    assert window.session.dataset.reference.source.startswith("Complex Portal") and not offer.isVisible()
    window.session.undo()
    assert window.session.dataset.known.demonstration
    open_network(window, tmp_path, ["POLA1", "POLA2", "PRIM1", "PRIM2"])
    assert not window.session.dataset.known.demonstration and len(server.calls) == 1


def test_a_failure_shows_beside_the_offer_which_can_be_tried_again(qtbot, window, server, tmp_path):
    server.faults["string-aliases"] = "429"
    offer = open_network(window, tmp_path, [f"9606.ENSP9{place:010}" for place in range(4)]).identifier_offer
    click(qtbot, window, offer)
    assert "too many requests" in offer.notice.text and offer.button.text() == "Try again"
    server.faults.clear()
    click(qtbot, window, offer)
    assert window.session.dataset.labels == GENES and not offer.isVisible()


def test_every_offer_of_a_download_can_cancel_it(qtbot, window, server, tmp_path):
    server.faults["complex-portal"] = "silence"
    offer = open_network(window, tmp_path, ["PSEN1", "PSENEN", "NCSTN"]).complex_offer
    qtbot.addWidget(other := OfferBar(window.session, "complexes"))
    offer.button.click()
    assert other.button.text() == "Cancel"
    click(qtbot, window, other)
    assert offer.button.text() == "Get Complex Portal" and not offer.notice.text
