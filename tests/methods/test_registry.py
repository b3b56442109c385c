"""Another package adds a method through an entry point."""

import pytest

from ppigui.cli.main import run_command
from ppigui.methods import registry

PLUGIN = """
from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.parameters import Parameters
from ppigui.methods.method import Method

def find(network, annotations, parameters, progress):
    return Complexes(Rows.from_sets([range(network.protein_count)]))

METHOD = Method(title="Everything", summary="One complex.", citation="", defaults=Parameters(), find=find)
"""
ENTRY_POINTS = """[ppigui.methods]
everything = everything_plugin:METHOD
broken = no_such_module:METHOD
wrong = everything_plugin:find
mcl = everything_plugin:METHOD
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "everything_plugin.py").write_text(PLUGIN)
    info = tmp_path / "everything-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: everything\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    (tmp_path / "net.txt").write_text("A B\nB C\nC D\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry._offered.cache_clear(), registry.method_names.cache_clear()
    yield tmp_path / "net.txt"
    registry._offered.cache_clear(), registry.method_names.cache_clear()


def test_an_installed_method_is_offered_and_runs(installed, capsys):
    assert registry.method_names() == (*registry.BUILT_IN, "everything")
    assert registry.method_named("mcl").title == "MCL"
    assert run_command("predict", [str(installed), "--method", "everything"]) == 0
    assert capsys.readouterr().out.split() == list("ABCD")


@pytest.mark.parametrize(("name", "cause"), [("broken", "no_such_module"), ("wrong", "not a Method")])
def test_one_that_cannot_be_loaded_says_why(installed, capsys, name, cause):
    assert run_command("predict", [str(installed), "--method", name]) == 2
    assert cause in capsys.readouterr().err
