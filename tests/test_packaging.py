"""What an installation depends on: declared libraries, system libraries and the desktop entry."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from ppigui.gui.shell import system_check

ROOT = Path(__file__).parents[1]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="concerns Linux alone")


def normal(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def test_the_declared_libraries_are_those_that_are_imported():
    imported = set()
    for path in (ROOT / "ppigui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"ppigui"}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    provided = [set(map(normal, providers.get(name, [name]))) for name in libraries]
    assert [each for each in provided if each.isdisjoint(map(normal, declared))] == []
    assert set(map(normal, declared)).difference(*provided) == set()


@on_linux
def test_wayland_asks_for_its_own_libraries_only(monkeypatch):
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr(system_check, "_loads", lambda library: "cursor" not in library)
    assert "sudo apt install libwayland-cursor0 " in system_check.what_qt_lacks()


@on_linux
def test_no_display_is_said_before_qt_can_abort(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(system_check, "_loads", lambda library: True)
    assert "no display" in system_check.what_qt_lacks()


@on_linux
def test_the_desktop_entry_starts_the_application_where_it_lies(tmp_path, monkeypatch):
    folder = tmp_path / "my 100% $apps"
    folder.mkdir()
    for name in ("packaging/add-to-menu", "packaging/ppigui.desktop", "resources/icon.svg"):
        shutil.copy(ROOT / name, folder)
    (folder / "ppigui").touch(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    subprocess.run(["sh", folder / "add-to-menu"], check=True)
    lines = (tmp_path / "applications" / "ppigui.desktop").read_text("utf-8").splitlines()
    assert [line for line in lines if line.startswith("Exec")] == [
        rf'Exec="{tmp_path}/my 100%% \\$apps/ppigui" %F'
    ]
    assert (tmp_path / "icons/hicolor/scalable/apps/ppigui.svg").exists()
