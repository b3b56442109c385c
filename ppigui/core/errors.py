"""The ways in which work ends without a result."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any


class InputError(ValueError):
    """A problem that the user can mend, as one line that names the file, the place and the cause."""

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        self.cause, self.path, self.line = cause, path, line
        place = [Path(path).name] if path is not None else []
        if line is not None:
            place.append(f"line {line:,}")
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class ChoiceNeeded(InputError):
    """Reading can go on once `option`, a field of the reader's options, is set to a key of `choices`.

    Without `choices`, the user must look at the file, and `flags` says what a command then needs.
    """

    def __init__(
        self,
        problem: str,
        option: str,
        choices: Mapping[Any, str],
        path: str | PathLike[str] | None = None,
        line: int | None = None,
        *,
        flags: str = "",
    ) -> None:
        flags = flags or f"--{option.replace('_', '-')} {'|'.join(choices)}"
        super().__init__(f"{problem} Choose with {flags}.", path, line)
        self.option, self.choices = option, choices
        self.question = str(InputError(problem, path, line))
        """The message without the flags, for the window."""


class Cancelled(Exception):
    """The user stopped the work, or a newer request replaced it."""
