"""A small project that has something of everything. `python -m tests.project.sample OUT` saves it."""

import sys
import tempfile
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from ppigui.core.evidence import GeneList
from ppigui.core.experiment import Experiment, HitTable
from ppigui.core.progress import Progress
from ppigui.drawing.scene import Caption, Dash, Head, Shape
from ppigui.drawing.style import ColumnStyle, ProteinStyle, Style
from ppigui.figures.page import Page, Retouches
from ppigui.methods.registry import BUILT_IN, method_named
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.document import project_of
from ppigui.project.figures import ComposedFigure, PanelRecipe
from ppigui.project.runs import import_run, run_method
from ppigui.project.storage.saving import save_project
from ppigui.workflows.disease_files import evidence_at, pathways_at
from ppigui.workflows.loading import known_at, open_dataset, read_knowledge
from ppigui.workflows.statistics import measured

GROUPS = (("=1+1", "<b>x</b>", r"$\alpha$", "NA"), ("p1", "p2", "p3", "p4", "p5"), ("q1", "q2", "q3", "q4"))
FILES = {
    "edges.tsv": "bait\tprey\tscore\tscreen\n"
    + "".join(
        f"{u}\t{v}\t{0.9 - n / 4}\ts{n}\n"
        for n, group in enumerate(GROUPS)
        for u, v in combinations(group, 2)
    )
    + "p1\tq1\t0.2\ts0\n",
    "go.obo": "format-version: 1.2\ndata-version: releases/2026-01-01\n"
    + "".join(
        f"\n[Term]\nid: GO:000000{n + 1}\nname: process {n}\nnamespace: biological_process\n"
        + "is_a: GO:0000001\n" * (n > 0)
        for n in range(4)
    ),
    "genes.gaf": "!gaf-version: 2.2\n"
    + "".join(
        f"DB\tid{n}{k}\t{name}\tinvolved_in\tGO:000000{n + 2}\tREF\tIDA\t\tP"
        "\t\t\tprotein\ttaxon:1\t20260101\tDB\t\t\n"
        for n, group in enumerate(GROUPS)
        for k, name in enumerate(group)
    ),
    "known.gmt": "<i>P</i> complex\tna\tp1\tp2\tp3\tp4\tfar\nQ complex\tna\tq1\tq2\tq3\n",
    "pathways.gmt": "P pathway\tna\tp1\tp2\tp3\n",
    "evidence.tsv": "gene1\tgene2\tkind\np1\tp2\tco-expression\np2\tp3\ttext mining\n",
}


def sample_project(folder):
    progress = Progress()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    knowledge = read_knowledge(progress, ontology=folder / "go.obo", annotations=folder / "genes.gaf")
    dataset = open_dataset(folder / "edges.tsv", progress, knowledge=knowledge)
    dataset = dataset.with_known(known_at(folder / "known.gmt", dataset, progress))
    dataset = replace(
        dataset,
        positions=np.arange(26.0).reshape(13, 2) % 7,
        style=Style(
            colour_by="Fold",
            dash_by="screen",
            columns={
                "Fold": ColumnStyle(palette="Grey to red", high=9, logarithmic=True),
                "screen": ColumnStyle(
                    colours={"s1": "#112233"}, dashes={"s1": Dash.LONG}, heads={"s2": Head.BAR}
                ),
            },
            proteins={"p1": ProteinStyle(colour="#AA0000", shape=Shape.STAR, label_offset=(9.0, -4.0))},
            captions=(Caption("<b>here</b>", 1.0, 2.0),),
        ),
        columns={"Fold": np.array([np.nan, *range(12)])},
        experiment=Experiment(
            hits=HitTable("<b>hits</b>", (*GROUPS[1], "=1+1"), {"padj": np.array([0, 0, 0, 0.5, np.nan, 0])}),
            filters=("padj<0.05",),
            background=HitTable("detected", sum(GROUPS, ())),
        ),
    )
    kept = [run_method(dataset, name, method_named(name).defaults, progress) for name in BUILT_IN]
    kept.append(import_run(dataset, folder / "known.gmt", progress))
    dataset = dataset.with_cutoff(0.5)
    dataset = replace(dataset, statistics=measured(dataset, progress))
    run = run_method(dataset, "csc", method_named("csc").defaults.with_values(alpha=0.25), progress)
    study = DiseaseStudy().adding(
        GeneList("<b>Disease</b>", ("p1", "=1+1"), "typed"),
        evidence_at(folder / "evidence.tsv", dataset.index, progress)[0],
        pathways_at(folder / "pathways.gmt", dataset.index, progress)[0],
    )
    retouches = Retouches(title="P", label_offsets={"p2": (5.0, 8.0)}, captions=(Caption("γ", 0.5, 0.1),))
    panels = (
        PanelRecipe(kind="complex", dataset_id=dataset.id, complexes=(GROUPS[1],), retouches=retouches),
        PanelRecipe(kind="network", dataset_id=dataset.id, selected=("p1",), viewport=(0.0, 0.0, 7.0, 7.0)),
    )
    changes = {
        "kept": tuple(kept),
        "disease": study,
        "figures": (
            ComposedFigure(name="Figure <1>", panels=panels, page=Page(width_mm=120, inferred=False)),
        ),
        "notes": "<script>β</script>",
    }
    return replace(project_of(dataset, run), **changes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_project(sample_project(Path(scratch)), Path(sys.argv[1]), Progress())
