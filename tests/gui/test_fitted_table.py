import numpy as np
import pytest

from ppigui.gui.widgets.fitted_table import FittedTable

LONG = "DNA-dependent protein kinase and DNA ligase 4 complex"
COLUMNS = {
    "Name": np.array(["exosome", LONG] * 200, object),
    "Size": np.arange(400),
    "Members": np.array(["EXOSC1, " * 40] * 400, object),
    "P": np.full(400, 0.5),
}


@pytest.fixture
def table(window, qtbot):
    made = FittedTable(window.session.jobs, "rows", ("Name", "Members"), wraps=True)
    qtbot.addWidget(made)
    made.last_in_view = ("Members", "Size")
    made.resize(made.fontMetrics().horizontalAdvance(LONG) + 100, 300)
    with qtbot.waitExposed(made):
        made.show()
    made.set_columns(COLUMNS)
    qtbot.wait(10)
    return made


def test_long_names_wrap_and_the_view_ends_with_a_whole_column(table):
    view = table.view
    assert view.columnViewportPosition(3) == view.viewport().width()
    assert view.rowHeight(1) > 1.5 * view.rowHeight(0)
    table.mark(np.array([301]))
    assert view.rowHeight(301) == view.rowHeight(1)
    assert view.viewport().rect().contains(view.visualRect(table.model.index(301, 0)))
    view.scrollToTop()
    table.filter.setText("exosome")
    assert view.rowHeight(1) == view.rowHeight(0)


def test_a_dragged_width_outlasts_new_rows(table):
    table.view.setColumnWidth(0, 900)
    table.set_columns({title: values[:50] for title, values in COLUMNS.items()})
    assert table.view.columnWidth(0) == 900 and table.view.rowHeight(1) == table.view.rowHeight(0)


def test_a_narrow_table_shows_a_column_fewer_for_the_sake_of_the_names(table):
    table.resize(table.fontMetrics().horizontalAdvance("0") * 36, 300)
    assert table.view.columnViewportPosition(2) == table.view.viewport().width()


def test_a_table_without_a_scroll_bar_ends_with_a_whole_column_too(table, qtbot):
    table.set_columns({title: values[:3] for title, values in COLUMNS.items()})
    view = table.view
    qtbot.waitUntil(lambda: not view.verticalScrollBar().isVisible())
    assert view.columnViewportPosition(3) == view.viewport().width()
