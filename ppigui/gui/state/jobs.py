"""Background work. It takes a snapshot, hands back a read-only result, and the newest request wins."""

import gc
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from ppigui.core.errors import Cancelled, InputError
from ppigui.core.progress import Progress

Result = TypeVar("Result")
Failed = Callable[[InputError], object]


@dataclass(eq=False)
class _Request:
    work: Callable[[Progress], Iterable[Any]]
    each: Callable[[Any], object]
    done: Callable[[], object] | None
    failed: Failed | None
    single: bool
    """Whether its one result is delivered only once the job has ended."""
    then: Callable[[], object] | None = None
    progress: Progress = field(default_factory=Progress)
    began: float = field(default_factory=time.monotonic)


class Jobs(QObject):
    """All of one window's background work."""

    failed = Signal(object)
    """An InputError from a job that was given no place of its own to show it."""
    _from_worker = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.active: list[Job] = []
        self._threads: list[threading.Thread] = []
        self.closed = False
        self.writes = JobQueue(self, "Writing")
        """For every file that the user asks for, so that none is dropped for the next."""
        self._from_worker.connect(self._call, Qt.ConnectionType.QueuedConnection)
        # A worker hands the GIL back within 0.2 ms, not 5: one paint asks for it hundreds of times.
        sys.setswitchinterval(0.0002)
        # The cyclic collector would destroy Qt objects in whichever thread set it off, so it runs here.
        gc.disable()
        self._modules = len(sys.modules)
        self._collector = QTimer(self, interval=500)
        self._collector.timeout.connect(self._collect_garbage)
        self._collector.start()

    @property
    def idle(self) -> bool:
        return not self.active

    def cancel(self) -> None:
        """Stop all that the status bar shows."""
        for job in [job for job in self.active if job.title]:
            job.cancel()
            job.cancelled.emit()

    def wait(self, seconds: float = 300) -> None:
        """Run the event loop until no job is left. For tests and benchmarks."""
        deadline, calm = time.monotonic() + seconds, 0
        while calm < 5:
            if time.monotonic() > deadline:
                raise TimeoutError([job.title for job in self.active])
            QCoreApplication.processEvents()
            time.sleep(0.001)
            calm = calm + 1 if self.idle else 0

    def close(self) -> None:
        """Stop everything, and deliver nothing more."""
        self.closed = True
        for job in list(self.active):
            job.cancel()
        self._collector.stop()
        deadline = time.monotonic() + 1
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def spawn(self, target: Callable[[], None]) -> None:
        thread = threading.Thread(target=target, daemon=True)
        self._threads = [*(each for each in self._threads if each.is_alive()), thread]
        thread.start()

    def post(self, callback: Callable[[], object]) -> None:
        if not self.closed:
            self._from_worker.emit(callback)

    def _call(self, callback: Callable[[], object]) -> None:
        if not self.closed:
            callback()

    def _collect_garbage(self) -> None:
        young, middle, old = gc.get_count()
        modules, self._modules = self._modules, len(sys.modules)
        if self._modules > modules + 20:
            # A library that was just imported stays for good, and walking through it would be a stall.
            gc.freeze()
        elif old > 10 and self.idle:
            gc.collect()
        elif young > 2000:
            gc.collect(1 if middle > 10 else 0)


class Job(QObject):
    """One kind of work. Starting it again cancels the earlier request, whose result is never delivered.

    `work` runs in a thread and must touch no widget. Callbacks run on the GUI thread. A job with a `title`
    shows in the status bar, with its progress and Cancel.
    """

    running_changed = Signal(bool)
    cancelled = Signal()
    """The user pressed Cancel in the status bar."""

    def __init__(self, jobs: Jobs, title: str = "") -> None:
        super().__init__(jobs)
        self.title = title
        self._jobs = jobs
        self._wanted: _Request | None = None
        self._thread_busy = False

    @property
    def running(self) -> bool:
        return self._wanted is not None

    @property
    def progress(self) -> Progress | None:
        return self._wanted.progress if self._wanted else None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._wanted.began if self._wanted else 0

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        *,
        then: Callable[[], object] | None = None,
    ) -> None:
        """`then` follows the outcome, even if that is a fault."""
        self._want(_Request(lambda progress: [work(progress)], done, None, failed, True, then))

    def stream(
        self,
        work: Callable[[Progress], Iterable[Result]],
        each: Callable[[Result], object],
        done: Callable[[], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """For work that yields results as it goes."""
        self._want(_Request(work, each, done, failed, False))

    def cancel(self) -> None:
        if self._wanted:
            self._wanted.progress.cancel()
            self._retire()

    def _want(self, request: _Request) -> None:
        if self._jobs.closed:
            return
        earlier, self._wanted = self._wanted, request
        if earlier:
            earlier.progress.cancel()
        else:
            self._jobs.active.append(self)
            self.running_changed.emit(True)
        self._launch()

    def _retire(self) -> None:
        self._wanted = None
        self._jobs.active.remove(self)
        self.running_changed.emit(False)

    def _launch(self) -> None:
        # One thread at a time, so that a dragged slider cannot pile up work.
        if self._wanted and not self._thread_busy:
            self._thread_busy = True
            self._jobs.spawn(partial(self._work, self._wanted))

    def _work(self, request: _Request) -> None:
        last_word: Callable[[], object] | None = request.done
        try:
            for result in request.work(request.progress):
                request.progress.check()
                if request.single:
                    last_word = partial(request.each, result)
                else:
                    self._jobs.post(partial(self._deliver, request, result))
        except Cancelled:
            last_word = None
        except InputError as error:
            last_word = partial(request.failed or self._jobs.failed.emit, error)
        except MemoryError:
            shortage = InputError("There is not enough memory for this. Try a weight cut-off.")
            last_word = partial(request.failed or self._jobs.failed.emit, shortage)
        except BaseException as error:
            last_word = partial(_raise, error)
        self._jobs.post(partial(self._finish, request, last_word))

    def _deliver(self, request: _Request, result: Any) -> None:
        if request is self._wanted:
            request.each(result)

    def _finish(self, request: _Request, last_word: Callable[[], object] | None) -> None:
        self._thread_busy = False
        if request is not self._wanted:
            self._launch()
            return
        self._retire()
        try:
            if last_word:
                last_word()
        finally:
            if request.then:
                request.then()


class JobQueue(QObject):
    """Work that must keep its turn, and that a later request must not cancel."""

    dropped = Signal()
    """The user pressed Cancel, which also ends all that was waiting."""

    def __init__(self, jobs: Jobs, title: str) -> None:
        super().__init__(jobs)
        self.failures = 0
        self._jobs, self._job = jobs, Job(jobs, title)
        self._waiting: deque[tuple[str, Callable[[], None]]] = deque()
        self._job.cancelled.connect(self._drop)

    @property
    def busy(self) -> bool:
        return self._job.running or bool(self._waiting)

    def add(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        *,
        key: str = "",
    ) -> None:
        """A waiting request with the same `key` is dropped."""

        def fail(problem: InputError) -> None:
            self.failures += 1
            (failed or self._jobs.failed.emit)(problem)

        self._waiting = deque(each for each in self._waiting if not key or each[0] != key)
        self._waiting.append((key, partial(self._job.start, work, done, fail, then=self._next)))
        self._next()

    def _next(self) -> None:
        if self._waiting and not self._job.running:
            self._waiting.popleft()[1]()

    def _drop(self) -> None:
        self._waiting.clear()
        self.dropped.emit()


def _raise(error: BaseException) -> None:
    raise error
