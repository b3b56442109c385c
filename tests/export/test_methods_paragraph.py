from pathlib import Path

from ppigui.core.progress import Progress
from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.export.report import write_report
from ppigui.project.catalogue import catalogue_of
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.document import project_of
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import open_dataset, with_best_known


def test_scores_of_changed_parameters_come_with_a_warning():
    dataset = with_best_known(open_dataset(Path("example"), Progress()))
    for values in ({}, {"haircut": False}):
        run = run_method(dataset, "mcode", parameters_for("mcode", values), Progress())
        paragraph = methods_paragraph(catalogue_of(run, dataset, Progress()), DiseaseStudy())
        assert ("not the defaults" in paragraph) == bool(values)


def test_a_cutoff_that_leaves_nothing_still_has_a_report(tmp_path):
    (tmp_path / "weak.tsv").write_text("A\tB\t0.1\nB\tC\t0.2\n")
    dataset = open_dataset(tmp_path / "weak.tsv", Progress()).with_cutoff(0.9)
    run = run_method(dataset, "mcode", parameters_for("mcode", {}), Progress())
    write_report(project_of(dataset, run), tmp_path / "report.html", Progress())
    assert "weight 0.9 or more" in (tmp_path / "report.html").read_text("utf-8")
