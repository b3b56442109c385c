import io
import json
import random
import shlex
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from html.parser import HTMLParser
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from ppigui.__main__ import main
from ppigui.core.annotations import Annotations
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.export.methods_paragraph import repeat_command
from ppigui.export.named_figures import shown_catalogue
from ppigui.export.report import write_report
from ppigui.formats.complexes.writers import complexes_text
from ppigui.project.dataset import Dataset
from ppigui.project.disease import catalogue_tables
from ppigui.project.document import Project
from ppigui.project.runs import Run
from ppigui.project.storage import inputs, schema
from ppigui.project.storage.codecs import Codec
from ppigui.project.storage.saving import open_project, save_project
from ppigui.project.tuning import Tuning
from ppigui.sources.context import Context
from tests.project.sample import FILES, GROUPS, sample_project

VERSION_1 = Path(__file__).with_name("version-1.ppigui")


def assert_same(first, second, seen=None):
    seen = {} if seen is None else seen
    if first is second or (id(first), id(second)) in seen:
        return
    if is_dataclass(first):
        seen[id(first), id(second)] = first, second
        assert type(first) is type(second)
        for each in fields(first):
            assert_same(getattr(first, each.name), getattr(second, each.name), seen)
    elif isinstance(first, Mapping):
        assert tuple(first) == tuple(second)
        assert_same(tuple(first.values()), tuple(second.values()), seen)
    elif isinstance(first, tuple) and first and not isinstance(first[0], str):
        for pair in zip(first, second, strict=True):
            assert_same(*pair, seen)
    elif isinstance(first, str | tuple):
        assert first == second
    else:
        np.testing.assert_equal(first, second)
        assert getattr(first, "dtype", None) == getattr(second, "dtype", None) or np.isscalar(first)


def rewritten(tmp_path, change):
    """A copy of the version 1 file, after `change(members, index)`."""
    with ZipFile(VERSION_1) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members["project.json"])
    change(members, index)
    with ZipFile(tmp_path / "changed.ppigui", "w") as archive:
        for name, data in (members | {"project.json": json.dumps(index)}).items():
            archive.writestr(name, data)
    return tmp_path / "changed.ppigui"


def test_a_project_reopens_whole_with_its_inputs_gone(tmp_path):
    project = sample_project(tmp_path)
    save_project(project, tmp_path / "p.ppigui", Progress())
    for name in FILES:
        (tmp_path / name).unlink()
    opened = open_project(tmp_path / "p.ppigui", Progress())
    assert_same(project, opened)
    assert opened.run.answers(opened.dataset, opened.method, opened.parameters)
    assert_same(shown_catalogue(project, Progress()).table, shown_catalogue(opened, Progress()).table)
    with ZipFile(tmp_path / "p.ppigui") as archive:
        assert str(tmp_path) not in archive.read("project.json").decode()


def test_the_file_of_version_1_opens():
    project = open_project(VERSION_1, Progress())
    catalogue = shown_catalogue(project, Progress())
    assert {frozenset(each) for each in project.run.protein_sets().members} == set(map(frozenset, GROUPS[:2]))
    assert "<i>P</i> complex" in catalogue.names
    assert (project.parameters.alpha, project.parameters.beta, project.run.network.cutoff) == (
        0.25,
        0.75,
        0.5,
    )
    assert (len(project.kept), project.dataset.style.colour_by, project.notes) == (
        8,
        "Fold",
        "<script>β</script>",
    )
    assert project.dataset.positions[4].tolist() == [1, 2]
    assert len(catalogue_tables(project.disease, catalogue, Progress()).association_sheet) == 7


def test_version_1_opens_with_its_runs_as_stored_and_pruning_off(tmp_path):
    project = open_project(VERSION_1, Progress())
    assert project.up_to_date and project.run.seconds > 0
    assert [run.parameters.prune for run in (*project.kept[:2], project.run)] == [0, 0, 0]
    assert project.parameters_of("weak-ties").prune == 0
    assert len({run.id for run in project.runs}) == 9
    assert {run.release for run in project.runs} == {"1.0.0"}
    assert (project.kept[2].model, repeat_command(project.kept[2], project.dataset)) == ("1", "")
    assert project.dataset.origin.file == "edges.tsv" and project.dataset.columns["Fold"][3] == 2
    save_project(project, tmp_path / "p.ppigui", Progress())
    assert_same(project, open_project(tmp_path / "p.ppigui", Progress()))


def keys_in(value, at=""):
    """Every path of keys in some JSON."""
    if isinstance(value, dict):
        return {
            each for key, inner in value.items() for each in (f"{at}/{key}", *keys_in(inner, f"{at}/{key}"))
        }
    return {each for inner in value for each in keys_in(inner, at)} if isinstance(value, list) else set()


def test_the_file_of_version_2_opens_and_has_the_keys_that_are_saved(tmp_path):
    """A new key needs a new format version, so that an older ppigui refuses the file and drops nothing."""
    stored = VERSION_1.with_name("version-2.ppigui")
    project = open_project(stored, Progress())
    assert "<i>P</i> complex" in shown_catalogue(project, Progress()).names and len(project.kept) == 9
    save_project(project, tmp_path / "again.ppigui", Progress())
    with ZipFile(stored) as first, ZipFile(tmp_path / "again.ppigui") as second:
        assert keys_in(json.loads(first.read("project.json"))) == keys_in(
            json.loads(second.read("project.json"))
        )


def test_a_run_of_an_unknown_method_opens_as_an_imported_result(tmp_path):
    def rename(members, index):
        index |= json.loads(json.dumps(index).replace('"csc"', '"far"').replace(":csc", ":far"))

    project, whole = (open_project(path, Progress()) for path in (rewritten(tmp_path, rename), VERSION_1))
    assert (project.method, project.run.method, project.run.parameters) == ("weak-ties", None, None)
    assert project.run.protein_sets().members == whole.run.protein_sets().members
    assert project.is_kept(project.run) and len(project.kept) == 9


def test_a_removed_import_stays_away_after_reopening(tmp_path):
    project = sample_project(tmp_path)
    imported = next(run for run in project.kept if run.method is None)
    project = project.showing_run(imported).without_run(imported)
    save_project(project, tmp_path / "p.ppigui", Progress())
    assert imported.id not in {run.id for run in open_project(tmp_path / "p.ppigui", Progress()).runs}


def test_every_field_of_a_stored_class_has_a_key():
    """Otherwise it would be lost on saving, without a word."""
    worked_out = {
        Dataset: {"reference", "reference_problem"},
    }
    built = {schema.PROJECT: Project, schema.DATASET: Dataset, schema.RUN: Run, schema.TUNING: Tuning}
    built |= {inputs.NETWORK: Network, inputs.ANNOTATIONS: Annotations, inputs.GENES: Context}
    for codec in (each for module in (inputs, schema) for each in vars(module).values()):
        if isinstance(codec, Codec) and is_dataclass(kind := built.get(codec, codec.build)):
            stored = {(each.attribute or key).partition(".")[0] for key, each in codec.keys.items()}
            assert {each.name for each in fields(kind)} - stored == worked_out.get(kind, set()), kind


@pytest.mark.parametrize("name", ["work.ppigui", "cutoff 0.7"])
def test_a_command_replaces_work_only_if_forced(name, tmp_path, capsys):
    (tmp_path / "edges.tsv").write_text(FILES["edges.tsv"])
    (path := tmp_path / name).write_bytes(VERSION_1.read_bytes())
    command = ["predict", str(tmp_path / "edges.tsv"), "-o", str(path)]
    assert main(command) == 2 and "--force" in capsys.readouterr().err
    path.chmod(0o444)
    assert main([*command, "--force"]) == 2 and "read-only" in capsys.readouterr().err
    assert path.read_bytes() == VERSION_1.read_bytes()
    path.chmod(0o644)
    assert main([*command, "--force"]) == 0
    assert path.read_bytes() != VERSION_1.read_bytes()
    assert main(command) == 0  # What a command wrote, it may write again.


def edges_of(index):
    return next(each for each in index["records"] if each["type"] == "Network")["fields"]["edges"]["array"]


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members, index: index.update(version=99, written_by="9.0"), r"newer ppigui \(9.0"),
        (lambda members, index: index["records"][-1]["fields"].update(notes=[1]), "damaged"),
        (lambda members, index: members.pop(edges_of(index)), "damaged"),
        (lambda members, index: members.update({edges_of(index): npy(np.array([[0, 99]]))}), "damaged"),
        (lambda members, index: members.update({edges_of(index): npy(np.array([{}]))}), "allow_pickle"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(change, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        open_project(rewritten(tmp_path, change), Progress())


def test_a_cut_or_garbled_file_is_refused_or_reads_the_same(tmp_path):
    data, chance, whole = VERSION_1.read_bytes(), random.Random(1), open_project(VERSION_1, Progress())
    for attempt in range(60):
        place = chance.randrange(len(data))
        (tmp_path / "x.ppigui").write_bytes(
            data[:place] + (b"\xa5" + data[place + 1 :] if attempt % 4 else b"")
        )
        try:
            assert_same(whole, open_project(tmp_path / "x.ppigui", Progress()))
        except InputError as problem:
            assert "x.ppigui" in str(problem)


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_or_a_full_disk_during_a_save_leaves_a_whole_file(tmp_path):
    script = """
import os, pathlib, random, resource, sys, time
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.project.storage.saving import open_project, save_project
source, path = map(pathlib.Path, sys.argv[1:])
project, chance = open_project(source, Progress()), random.Random(1)
save_project(project, path, Progress())
for _ in range(40):
    if not (child := os.fork()):
        while True:
            save_project(project, path, Progress())
    time.sleep(chance.uniform(0, 0.06))
    os.kill(child, 9)
    os.wait()
    assert len(open_project(path, Progress()).kept) == 8
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
try:
    save_project(project, path, Progress())
except InputError as problem:
    print(problem)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script, VERSION_1, tmp_path / "p.ppigui"], text=True
    )
    assert "Could not be written" in printed
    assert_same(open_project(VERSION_1, Progress()), open_project(tmp_path / "p.ppigui", Progress()))


def test_each_recorded_command_repeats_its_run(tmp_path, monkeypatch, capsys):
    project = sample_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    for run in (each for each in project.runs if each.method):
        assert main(shlex.split(repeat_command(run, project.dataset))[1:]) == 0
        assert capsys.readouterr().out == complexes_text(run.protein_sets())


def test_the_report_is_self_contained_and_keeps_text_as_text(tmp_path):
    write_report(open_project(VERSION_1, Progress()), tmp_path / "report.html", Progress())
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed((tmp_path / "report.html").read_text("utf-8"))
    assert not {name for name, _ in tags} & {"script", "b", "i", "link", "a"}
    pictures = [dict(attributes)["src"] for name, attributes in tags if name == "img"]
    assert len(pictures) == 6 and all(source.startswith("data:image/png") for source in pictures)
    wanted = (
        "<script>β</script>",
        "<b>x</b>",
        "ppigui predict edges.tsv --cutoff 0.5",
        "Sharma",
        "2026-01-01",
    )
    assert all(words in "".join(texts) for words in (*wanted, "Import account", "Matched F", "Associations"))
