import shutil
from dataclasses import replace

import numpy as np
import pytest

import ppigui
from ppigui.core.account import Account
from ppigui.core.arrays import Rows
from ppigui.core.evidence import GeneList
from ppigui.core.progress import Progress
from ppigui.project.channels import channels_for
from ppigui.project.dataset import Knowledge
from ppigui.project.disease import study_tables
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.document import Project
from ppigui.project.storage.saving import open_project, save_project
from ppigui.workflows.loading import new_dataset
from tests.loopback import GENES, serving
from tests.sources.test_context import chain_of

QUIET = Progress()


def project_about(names, organism="human"):
    dataset = new_dataset(chain_of(names), Account("", "", 0), QUIET, Knowledge(organism=organism))
    return Project(disease=DiseaseStudy((GeneList("Disease", names[:1]),))).opening(dataset)


def tables_of(project):
    members = Rows.from_sets([range(project.dataset.loaded.protein_count)])
    return study_tables(project.disease, project.dataset, members, [""], QUIET)


def reopened(project, folder):
    save_project(project, folder / "saved.ppigui", QUIET)
    return open_project(folder / "saved.ppigui", QUIET)


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path):
        ppigui.get("human", "evidence")
        yield project_about((*GENES[1:], "TP53"))


def test_a_project_shows_the_same_evidence_where_it_was_never_fetched(fetched, tmp_path):
    before = tables_of(fetched).cited(np.arange(3), QUIET)
    project = reopened(fetched, tmp_path)
    shutil.rmtree(tmp_path / "cache")
    project = reopened(project, tmp_path)
    assert (project.dataset.channels.genes, len(project.dataset.channels.ends)) == (GENES[1:], 3)
    assert before["Text mining"].tolist() == ["Yes", "Yes", "Not checked"]
    np.testing.assert_equal(tables_of(project).cited(np.arange(3), QUIET), before)
    assert project.dataset.with_knowledge(Knowledge(organism="mouse"), QUIET).channels is None


def test_channels_that_no_table_uses_are_not_saved(fetched, tmp_path):
    for study in (DiseaseStudy(), replace(fetched.disease, built_in=False)):
        assert reopened(replace(fetched, disease=study), tmp_path).dataset.channels is None


def test_the_projects_channels_outrank_another_download(fetched, tmp_path):
    dataset = reopened(fetched, tmp_path).dataset
    assert channels_for(dataset, QUIET).genes == GENES
    older = replace(dataset.channels, release="11.5")
    assert channels_for(replace(dataset, channels=older), QUIET) is older


def test_a_mouse_borrows_human_places_and_its_project_keeps_them(tmp_path):
    project = reopened(project_about(("Rps26", "Rps24", "Gm9242"), "mouse"), tmp_path)
    table = tables_of(project).cited(np.arange(2), QUIET)
    assert dict(zip(table["Member"], table["Co-localisation"], strict=True)) == {
        "Rps24": "Yes",
        "Gm9242": "Not checked",
    }
    assert "experimental evidence, lent from human" in "".join(table["Sources"])
