"""Where the bundled files are, and how a file is written without risk to the one it replaces."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from ppigui.core.errors import InputError

PROJECT_SUFFIX, PROJECT_INDEX = ".ppigui", "project.json"
Stamp = tuple[int, int]
_PACKAGE = Path(__file__).parents[1]
# A wheel carries resources/ and docs/ inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent


def is_project(path: Path) -> bool:
    """By its content. With the extension, a damaged one counts too, so that it is refused as a project."""
    with suppress(OSError, BadZipFile):
        if path.suffix.lower() != PROJECT_SUFFIX and path.is_file():
            with ZipFile(path) as archive:
                return PROJECT_INDEX in archive.namelist()
    return path.suffix.lower() == PROJECT_SUFFIX


def stamp_of(path: Path) -> Stamp | None:
    """What changes whenever the file does. None if there is no such file."""
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def refuse_read_only(path: Path) -> None:
    # Renaming over a file needs no right to the file, and an administrator may write to any.
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError("This file is read-only. Give the output another name.", path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. Only once that has succeeded does the file take the place of `path`."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # A pipe or a device is written to, never replaced.
            return
        refuse_read_only(path)
        target = path.resolve()
        # On Windows a file inherits its folder's rights, and a private folder would shut colleagues out.
        (folder := target.parent / f".ppigui-{uuid4().hex[:12]}").mkdir(0o777 if os.name == "nt" else 0o700)
        try:
            yield (draft := folder / path.name)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            _put_in_place(draft, target)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise InputError(f"Could not be written: {error.strerror or error}.", path) from error


def _put_in_place(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        if os.name != "nt" or target.is_dir():
            raise
        advice = "Close it there, or give the output another name."
        raise InputError(f"It is open in another program, such as Excel. {advice}", target) from error
