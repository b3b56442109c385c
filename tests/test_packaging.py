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

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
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


def python(script, *words, **options):
    return subprocess.run([sys.executable, "-c", script, *words], cwd=ROOT, capture_output=True, **options)


KERNEL = """
import numpy
from ppigui.methods.graph.components import _labels, component_labels
print(component_labels(3, numpy.array([[1, 2]])), len(_labels.stats.cache_hits))
"""


def test_kernels_run_with_nowhere_to_keep_them(monkeypatch):
    monkeypatch.delenv("PPIGUI_KERNELS", raising=False)
    refusing = (
        "import tempfile\ndef refuse(*_, **__): raise PermissionError\ntempfile.TemporaryFile = refuse\n"
    )
    assert python(refusing + KERNEL, text=True).stdout.strip() == "[0 1 1] 0"


def test_a_builds_kernels_are_found_wherever_they_are_moved(tmp_path, monkeypatch):
    monkeypatch.setenv("PPIGUI_KERNELS", str(tmp_path / "built"))
    assert python(KERNEL, text=True).stdout.strip() == "[0 1 1] 0"
    monkeypatch.setenv("PPIGUI_KERNELS", str((tmp_path / "built").rename(tmp_path / "moved")))
    assert python(KERNEL, text=True).stdout.strip() == "[0 1 1] 1"


@on_linux
def test_a_full_disk_behind_standard_output_is_explained(tmp_path):
    (tmp_path / "net.txt").write_text("A B\nB C\nA C\n")
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "ppigui", "info", tmp_path / "net.txt"]
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "ppigui: The output could not be written: No space left on device.\n",
    )


def test_redirected_notes_keep_their_greek_letters(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "τ.tsv" in python("from ppigui.__main__ import main; main()", "info", "τ.tsv").stderr.decode()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")
def test_a_file_that_another_program_has_open_is_named_as_such(tmp_path):
    (path := tmp_path / "table.xlsx").write_text("old")
    with path.open(), pytest.raises(InputError, match="such as Excel"), replacing(path) as draft:
        draft.write_text("new")
    assert path.read_text() == "old" and list(tmp_path.glob(".ppigui*")) == []


def test_a_file_from_the_finder_is_opened(tmp_path):
    script = """
import sys
from PySide6.QtGui import QFileOpenEvent
from ppigui.gui.shell.application import Application
application = Application()
application.file_opened.connect(lambda path: print(path.name))
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
"""
    assert python(script, tmp_path / "work.ppigui", text=True).stdout.strip() == "work.ppigui"
