"""The real window in a process of its own, with a stopwatch on its event loop."""

import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import pairwise


def in_own_window(function, *arguments, **environment):
    """The JSON result of `function(Probe(), *arguments)` in a new process, under Xvfb if there is one."""
    screen = ["xvfb-run", "-a", "-s", "-screen 0 2200x1400x24"] if shutil.which("xvfb-run") else []
    command = [
        *screen,
        sys.executable,
        "-m",
        __name__,
        function.__module__,
        function.__name__,
        *map(str, arguments),
    ]
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA")}
        platform = {"QT_QPA_PLATFORM": "xcb" if screen else "offscreen"}
        printed = subprocess.check_output(command, env=os.environ | folders | platform | environment)
    return json.loads(printed.splitlines()[-1])


class Probe:
    def __init__(self):
        gc.disable()
        from PySide6.QtWidgets import QApplication

        self.application = QApplication([])
        from ppigui.gui.shell.window import Window

        self.window = Window()
        self.session = self.window.session
        self.window.showNormal()
        self.window.resize(1400, 900)
        self.application.processEvents()
        gc.freeze()
        self.shown_at = time.time()
        self.stalls = {}
        """The longest gap in the event loop, in milliseconds, for each thing timed."""

    def time(self, what, act, done=None):
        """Seconds from `act` until `done`, by default until no job is left and all is painted."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        done = done or (lambda: self.session.jobs.idle and self.window.gallery.grid.cards.complete)
        loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        ticks, calm = [time.perf_counter()], []

        def tick():
            ticks.append(time.perf_counter())
            calm[:] = [*calm, ticks[-1]] if done() else []
            if len(calm) == 5:
                loop.quit()

        timer.timeout.connect(tick)
        act()
        timer.start()
        loop.exec()
        timer.stop()
        longest = 1000 * max(later - earlier for earlier, later in pairwise(ticks))
        self.stalls[what] = max(self.stalls.get(what, 0), longest)
        return ticks[-1] - ticks[0]

    def wait(self, what, seconds):
        end = time.perf_counter() + seconds
        self.time(what, lambda: None, lambda: time.perf_counter() > end)


if __name__ == "__main__":
    from importlib import import_module

    module, function, *arguments = sys.argv[1:]
    probe = Probe()
    print(json.dumps(getattr(import_module(module), function)(probe, *arguments)), flush=True)
    probe.session.jobs.close()
    os._exit(0)
