"""The network view

Each network is shown in the real window, in a process of its own, with a drawing of 1400×900 pixels.
Without a display the window is drawn off screen.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

from ppigui.core.progress import Progress
from ppigui.drawing.layouts import lay_out
from ppigui.gui.tabs.network.menus import NetworkMenus
from tests.benchmarks.harness import (
    Figure,
    at_most,
    cold,
    command_cost,
    generated_network,
    real_network,
    scratch,
    seconds,
    write_edge_list,
)

MILLION = "1M edges"
SHARP_WITHIN = {"DIP": 0.1, "human BioGRID": 0.5, MILLION: 0.5}


def network_named(name):
    return generated_network(20_000, 1_000_000) if name == MILLION else real_network(name)


def figures():
    yield from layout_figures()
    for name, limit in SHARP_WITHIN.items():
        environment = {**os.environ, "XDG_CONFIG_HOME": str(scratch("settings"))}
        environment.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in environment else "offscreen")
        output = subprocess.check_output([sys.executable, "-m", __name__, name], env=environment)
        found = json.loads(output.splitlines()[-1])
        for gesture in ("panning", "zooming"):
            yield Figure(f"{name}: {gesture}", f"{found[gesture]:.0f} frames/s", "≥ 60", found[gesture] >= 60)
        yield at_most(f"{name}: sharp after a gesture, worst of 6", found["sharp"], limit)
        worst = max(found["stalls"], key=found["stalls"].get)
        yield at_most(f"{name}: longest stall ({worst})", 1000 * found["stalls"][worst], 50, "ms")
        yield Figure(f"{name}: interactions sorted by name", f"{found['sorting']:.2g} s")
        yield at_most(f"{name}: peak memory", found["megabytes"] / 1024, 1.5, "GB")


def layout_figures():
    import networkx as nx
    from scipy.spatial import KDTree

    dip = real_network("DIP")
    positions, graph = lay_out(dip, progress=Progress()), nx.Graph(dip.edges.tolist())
    ours = seconds(lambda: lay_out(cold(dip), progress=Progress()))
    theirs = seconds(lambda: nx.spring_layout(graph, seed=1), repeats=1)
    measured = f"{ours:.2g} s, 1/{theirs / ours:.0f} of networkx's spring layout"
    yield Figure("Layout of DIP", measured, "≤ 1/20", theirs / ours >= 20)

    modules = np.zeros(dip.protein_count, int)
    for number, module in enumerate(nx.community.louvain_communities(graph, seed=1)):
        modules[list(module)] = number
    purity = (modules[KDTree(positions).query(positions, 11)[1][:, 1:]] == modules[:, None]).mean()
    what = "Share of a DIP protein's 10 nearest drawn neighbours that are in its Louvain module"
    yield Figure(what, f"{purity:.3f}", "≥ 0.61", purity >= 0.61)
    large = cold(network_named(MILLION))
    yield at_most("Layout of 1M edges", seconds(lambda: lay_out(large, progress=Progress()), repeats=1), 15)
    largest = generated_network(200_000, 1_000_000, seed=7)
    taken = seconds(lambda: lay_out(cold(largest), progress=Progress()), repeats=1)
    yield at_most("Layout of 200,000 proteins", taken, 31 / 3)
    project = scratch("largest.ppigui")
    command_cost("-m", "ppigui", "predict", write_edge_list(largest, scratch("largest.tsv")), "-o", project)
    taken = command_cost(
        "-m", "ppigui", "figure", project, "--plot", "network", "-o", scratch("largest.pdf")
    )[0]
    yield at_most("The figure command on them, layout included", taken, 59 / 3)


def in_the_window(name):
    import gc
    from dataclasses import replace

    from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
    from PySide6.QtGui import QWheelEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from ppigui.core.account import Account
    from ppigui.gui.shell.window import Window
    from ppigui.gui.tabs.network.tab import NetworkTab
    from ppigui.workflows.loading import new_dataset

    application, window = QApplication([]), Window()
    session, stalls, found = window.session, {}, {}
    window.show()
    gc.freeze()
    if name == MILLION:
        session.update("Edit", method="mcode")  # Only the drawing is measured, so any complexes will do.
    session.add_dataset(new_dataset(network_named(name), Account(name, "", 0), Progress()))
    session.jobs.wait()
    tab = window.findChild(NetworkTab)
    canvas = tab.canvas
    canvas.setFixedSize(1400, 900)
    window.resize(2050, 1300)
    session.jobs.wait()

    def run(what, act, done=lambda: session.jobs.idle and canvas.sharp):
        """Seconds until `done`, under the real event loop, whose longest stall is noted."""
        loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        ticks = [time.perf_counter()]

        def tick():
            ticks.append(time.perf_counter())
            if len(ticks) > 3 and done():
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        act()
        loop.exec()
        timer.stop()
        stalls[what] = max(stalls.get(what, 0), np.diff(ticks).max())
        return ticks[-1] - ticks[0]

    class Frames(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    frames = Frames()
    canvas.installEventFilter(frames)

    def gesture(what, move):
        """Frames a second under a mouse that reports 125 times a second, and then the seconds until sharp."""
        mouse = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
        began, frames.count = time.perf_counter(), 0
        mouse.timeout.connect(lambda: move(time.perf_counter() - began))
        taken = run(what, mouse.start, lambda: time.perf_counter() - began > 0.7)
        mouse.stop()
        return frames.count / taken, run(what, lambda: None, lambda: canvas.sharp)

    def pan(elapsed):
        QTest.mouseMove(canvas, QPoint(700 + round(150 * np.sin(9 * elapsed)), 450 + round(100 * elapsed)))

    def zoom(notch, elapsed):
        at, none = QPointF(650, 430), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        event = QWheelEvent(at, at, QPoint(), QPoint(0, notch), *none, Qt.ScrollPhase.NoScrollPhase, False)
        application.sendEvent(canvas, event)

    run("laying out", lambda: window.show_tab("Network"))
    panned, zoomed = [], []
    for notch in (6, 6, -12):
        QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(700, 450))
        panned.append(gesture("panning", pan))
        QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton)
        zoomed.append(gesture("zooming", partial(zoom, notch)))
    found |= {"panning": min(panned)[0], "zooming": min(zoomed)[0]}
    found["sharp"] = max(taken for _, taken in panned + zoomed)

    run("selecting", lambda: session.select_complexes([0]))
    run(
        "styling",
        lambda: session.update_dataset("Edit", style=replace(session.style, edge_colour_by="Bridgeness")),
    )
    run("selecting", tab.findChild(NetworkMenus).actions["All"].trigger)
    window.docks.docks["tables"].show()
    for place in (1, 2):
        run("listing", partial(window.tables.setCurrentIndex, place))
    header = window.tables.currentWidget().table.view.horizontalHeader()
    found["sorting"] = run("sorting", lambda: header.setSortIndicator(1, Qt.SortOrder.DescendingOrder))
    session.jobs.close()
    # A child inherits its parent's `ru_maxrss`, but not this.
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")
    )
    return found | {"stalls": stalls, "megabytes": int(peak.split()[1]) / 1024}


if __name__ == "__main__":
    print(json.dumps(in_the_window(sys.argv[1])))
