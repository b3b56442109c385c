"""Pick a command and run it.

Each is a module with `add_arguments(parser, words)` and `run(arguments, progress)`.
"""

import atexit
import errno
import gc
import io
import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import NoReturn

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress

COMMANDS = {
    "info": "say how a network file is read",
    "statistics": "give centralities, a summary of the network, or shortest paths",
    "predict": "find complexes",
    "evaluate": "score predicted complexes against known ones",
    "enrich": "find each complex's GO terms",
    "percolate": "take a network apart, edge by edge",
    "sweep": "run a method over a range of one or two parameters",
    "robustness": "see how methods bear added and removed edges",
    "disease": "relate disease genes to the other members of their complexes",
    "get": "download known complexes, disease genes and evidence for an organism",
    "pulldown": "find the complexes that each bait pulled down",
    "hits": "find the complexes behind a hit list or fold changes",
    "compare": "see which complexes change between two networks",
    "figure": "draw a figure from a project",
    "report": "write a project as one HTML file",
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def run_command(name: str, words: list[str]) -> int:
    # Importing numba makes many objects and no garbage. Walking through them costs a fifth of a second.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from ppigui.cli.common import refuse_to_overwrite_inputs, tell

    command = import_module(f"ppigui.cli.{name}")
    summary = COMMANDS[name]
    parser = Parser(
        prog=f"ppigui {name}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
    )
    progress = Progress(on_stage=(lambda stage: tell(f"{stage}…")) if sys.stderr.isatty() else None)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the platform's own.
    try:
        command.add_arguments(parser, words)
        arguments = parser.parse_args(words)
        refuse_to_overwrite_inputs(arguments)
        command.run(arguments, progress)
        sys.stdout.flush()
    except InputError as problem:
        tell(f"ppigui: {problem}")
        return 2
    except KeyboardInterrupt:
        progress.cancel()
        return 130
    except OSError as error:
        if error.filename:
            raise
        # Standard output failed, and Python would complain again on flushing it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # The reader of a pipe has seen enough, as `head` does. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            tell(f"ppigui: The output could not be written: {error.strerror}.")
            return 2
    return 0
