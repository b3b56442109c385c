"""The window: start, sliders, stalls and Cancel."""

import statistics
import threading
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import NETWORKS, Figure, at_most, data, scratch
from tests.benchmarks.probe import in_own_window

SLIDERS = (("weak-ties", "beta"), ("weak-ties", "tau"), ("csc", "alpha"), ("ensemble", "confidence"))


def start(probe):
    import os

    born = time.time() - (time.clock_gettime(time.CLOCK_BOOTTIME) - _start_ticks() / os.sysconf("SC_CLK_TCK"))
    probe.time("", partial(probe.window.opener.open, [Path("example")]))
    return probe.shown_at - born, time.time() - born, probe.stalls[""]


def _start_ticks():
    return int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[19])


def choose_method(probe, method):
    probe.session.set_parameters(probe.session.project.parameters_of(method), method)


def sliders(probe, path):
    probe.time("opening", partial(probe.window.opener.open, [Path(path)]))
    times = {}
    for method, name in SLIDERS:
        probe.time("changing method", partial(choose_method, probe, method))
        slider = probe.window.method.rows[name].control.slider
        steps = [
            slider.value() + slider.maximum() * shift // 100 for shift in (-9, 3, -6, 7, -3, 11, -11, 1, 5)
        ]
        times[f"{method} {name}"] = [
            1000 * probe.time("sliders", partial(slider.setValue, step)) for step in steps
        ]
        probe.time("sliders", probe.window.method.rows[name].reset.click)
    probe.time("changing method", partial(choose_method, probe, "coach"))
    bar, grid, frames = (
        probe.window.gallery.grid.verticalScrollBar(),
        probe.window.gallery.grid.viewport(),
        [],
    )
    for _ in range(200):
        began = time.perf_counter()
        bar.setValue(bar.value() + 60)
        grid.repaint()
        probe.application.processEvents()
        frames.append(1000 * (time.perf_counter() - began))
    return times, frames, probe.stalls


def heavy(probe, path):
    from ppigui.figures.page import Page
    from ppigui.gui.dialogs.exporting.dialog import ExportDialog
    from ppigui.gui.dialogs.exporting.proofs import FigureSnapshot
    from ppigui.gui.shell.saving import Saver
    from ppigui.gui.state.jobs import Job
    from ppigui.project.figures import ComposedFigure

    window, session, waits = probe.window, probe.session, []
    for method in ("csc", "weak-ties"):
        probe.time("opening and running", partial(window.opener.open, [Path(path)]))
        probe.time("opening and running", partial(choose_method, probe, method))
    for delay in (0.03, 0.1, 0.2, 0.4):
        session.set_parameters(
            session.project.parameters.with_values(beta=0.5 + delay), session.project.method
        )
        probe.wait("opening and running", delay)
        waits.append(
            1000 * probe.time("cancelling", session.jobs.cancel, lambda: threading.active_count() == 1)
        )
    probe.time("opening and running", session.run)
    for place in range(window.tabs.count()):
        probe.time(f"the {window.tabs.tabText(place)} tab", partial(window.tabs.setCurrentIndex, place))
    probe.time("the Network tab", partial(window.show_tab, "Network"))
    figure = ComposedFigure(name="", panels=window.offers()[0][1].recipes, page=Page(width_mm=183))
    snapshot, job = FigureSnapshot(figure, session.project, {}, session.catalogue), Job(session.jobs)
    probe.time("previewing the network", window.menus.actions["Export figure"].trigger)
    window.findChild(ExportDialog).reject()
    for name in ("network.pdf", "network.png"):
        export = partial(snapshot.write, scratch(name), False)
        probe.time("exporting the network", partial(job.start, export, lambda _: None))
    session.path = scratch("heavy.ppigui")
    probe.time("saving", window.findChild(Saver).save)
    probe.time("reopening", partial(window.opener.open, [session.path]))
    return max(waits), probe.stalls


def worst_stall(what, stalls):
    where = max(stalls, key=stalls.get)
    return Figure(what, f"{stalls[where]:.0f} ms, in {where}", "≤ 50 ms", stalls[where] <= 50)


def figures():
    _, drawn, _ = in_own_window(start, NUMBA_CACHE_DIR=str(scratch("no kernels")))
    yield at_most("First start, which compiles, to the example drawn", drawn, 30)
    in_own_window(start)
    shown, drawn, stall = in_own_window(start)
    yield at_most("Start to the window on screen", shown, 2)
    yield at_most("Start to the example drawn", drawn, 4)
    yield at_most("Longest stall meanwhile", stall, 50, "ms")
    times, frames, stalls = in_own_window(sliders, data(f"networks/{NETWORKS['DIP']}"))
    for name, moves in times.items():
        measured = f"{statistics.median(moves):.0f} ms (slowest of 9: {max(moves):.0f})"
        yield Figure(
            f"Slider to redrawn result on DIP, {name}", measured, "< 100 ms", statistics.median(moves) < 100
        )
    yield Figure(
        "A frame of scrolling the gallery", f"{statistics.median(frames):.1f} ms (slowest: {max(frames):.0f})"
    )
    yield worst_stall("Longest stall on DIP", stalls)
    for name in ("yeast BioGRID", "yeast STRING", "human BioGRID"):
        wait, stalls = in_own_window(heavy, data(f"networks/{NETWORKS[name]}"))
        running = {"running": max(stalls.pop(key) for key in ("opening and running", "cancelling"))}
        yield at_most(f"Longest stall while opening and running {name}", running["running"], 50, "ms")
        yield at_most("Cancel, until the workers have stopped", wait, 200, "ms")
        yield worst_stall("Longest stall in every tab, export, save and reopen", stalls)
