"""`ppigui`: a command if the first word names one, and otherwise the window."""

import os
import sys
from argparse import RawDescriptionHelpFormatter
from pathlib import Path

from ppigui.cli.main import COMMANDS, Parser, run_command
from ppigui.core.version import VERSION


def main(words: list[str] | None = None) -> int:
    # Our matrices are small and our own threads use the cores, where idle BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if words is None else words
    if words and words[0] in COMMANDS:
        return run_command(words[0], words[1:])
    commands = "".join(f"\n  {name:12}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        prog="ppigui",
        usage="ppigui [FILE ... | --example]\n       ppigui COMMAND ...",
        description="Find protein complexes in an interaction network. Without a command, opens the window.",
        epilog=f"commands (each has --help):{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a project, networks, GO and so on"
    )
    parser.add_argument("--example", action="store_true", help="open the bundled human network")
    parser.add_argument("--version", action="version", version=f"ppigui {VERSION}")
    arguments = parser.parse_args(words)
    files = [Path("example")] * arguments.example + arguments.files
    if missing := [path for path in files if not path.exists() and str(path) != "example"]:
        parser.error(f"{missing[0]} is neither a command nor a file")

    from ppigui.gui.shell.start import open_window

    return open_window(files)


if __name__ == "__main__":
    sys.exit(main())
