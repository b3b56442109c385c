"""Pull-downs, hit lists and two conditions"""

import os
import time
from dataclasses import replace

import numpy as np

from ppigui.analysis.experiments.conditions import ComplexFate
from ppigui.analysis.experiments.shifts import shifts
from ppigui.core.progress import Progress
from ppigui.formats.hits import read_hits
from ppigui.formats.networks.options import NetworkOptions
from ppigui.methods.registry import method_named
from ppigui.project.catalogue import catalogue_of
from ppigui.project.runs import run_method
from ppigui.workflows.experiments.hits import study_hits
from ppigui.workflows.experiments.matched_hits import hits_dataset
from ppigui.workflows.experiments.pulldown import study_pulldown
from ppigui.workflows.experiments.two_conditions import compare_conditions
from ppigui.workflows.loading import BUNDLED_ONLY, open_dataset, with_best_known
from tests.benchmarks.harness import Figure, at_most, cold, data, scratch, seconds

QUIET = Progress()
BIOPLEX = [f"networks/human_bioplex3_{cells}.tsv.gz" for cells in ("293T", "HCT116")]


def _predicted(dataset):
    run = run_method(dataset, "weak-ties", method_named("weak-ties").defaults, QUIET)
    return catalogue_of(run, with_best_known(dataset), QUIET)


def _pulldowns():
    for name, file, options in (
        ("SARS-CoV-2, 22,153 rows", "experiments/sarscov2_all.tsv.gz", NetworkOptions()),
        ("BioPlex 293T, by its first column", BIOPLEX[0], NetworkOptions(baits=True)),
    ):
        dataset = open_dataset(data(file), QUIET, options)

        def study(dataset=dataset):
            fresh = replace(dataset, context=replace(dataset.context, index=cold(dataset.index)))
            return study_pulldown(fresh, QUIET).table

        yield at_most(f"Pull-down: {name}", seconds(study), 1)


def _values():
    dataset = hits_dataset(*read_hits(data("experiments/sarscov2_proteome.csv.gz")), BUNDLED_ONLY, QUIET)
    catalogue = _predicted(dataset)

    def study():
        experiment = replace(dataset.experiment, hits=cold(dataset.experiment.hits))
        findings = study_hits(replace(dataset, experiment=experiment), cold(catalogue), QUIET)
        return findings, findings.table

    yield at_most("Four columns of fold changes, against known and predicted complexes", seconds(study), 1)
    findings, random = study()[0], np.random.default_rng(0)
    measured = np.flatnonzero(~np.isnan(findings.values).all(axis=1))

    def shuffled():
        values = findings.values.copy()
        values[measured] = values[random.permutation(measured)]
        return values

    for words, columns in (("one column", slice(3, 4)), ("four columns", slice(4))):
        alarms = [np.nanmin(shifts(shuffled()[:, columns], findings.sets).fdr) <= 0.05 for _ in range(1000)]
        yield at_most(f"Of 1,000 shuffles of {words}, those with a finding", 100 * np.mean(alarms), 7, "%")


def _conditions():
    first, second = (_predicted(open_dataset(data(file), QUIET)) for file in BIOPLEX)
    taken = seconds(lambda: compare_conditions(cold(first), cold(second), QUIET).table)
    yield at_most("Two conditions: BioPlex 293T and HCT116, once both have their complexes", taken, 1)
    yield Figure("Their fates", compare_conditions(first, second, QUIET).headline.partition(": ")[2])
    network = first.dataset.network
    thinned = network.with_edges(np.random.default_rng(0).random(network.edge_count) > 0.1)
    copy = _predicted(replace(first.dataset, loaded=thinned, network=thinned))
    changed = compare_conditions(first, copy, QUIET).judged.fates != ComplexFate.KEPT
    yield at_most("293T without a tenth of its edges: complexes not kept", 100 * changed.mean(), 5, "%")


def _slider():
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    from ppigui.gui.shell.window import Window

    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(scratch("settings")))
    application, window = QApplication.instance() or QApplication([]), Window()
    window.resize(1366, 740)
    window.show()
    for file in ("sarscov2_proteome.csv.gz", "hippo_saint.txt.gz", "sarscov2_all.tsv.gz"):
        window.opener.open([data(f"experiments/{file}")])
        window.session.jobs.wait()
        tab, delays = window.tab, []
        for threshold in np.linspace(0.05, 0.1, 9):
            before, start = tab.results.chart.canvas.chart, time.perf_counter()
            tab.controls[tab.study.value].filters.threshold.box.setValue(threshold)
            while tab.results.chart.canvas.chart is before:
                application.processEvents()
                time.sleep(0.001)
            window.repaint()
            delays.append(time.perf_counter() - start)
            window.session.jobs.wait()
        yield at_most(
            f"From the filter's slider to the table and chart of {file}", 1000 * np.median(delays), 150, "ms"
        )
    window.session.history.saved = window.session.history.present
    window.close()


def figures():
    for part in (_pulldowns, _values, _conditions, _slider):
        yield from part()
