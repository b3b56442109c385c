"""The `.ppigui` file: a zip archive of JSON and plain arrays."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from ppigui.core.errors import InputError
from ppigui.core.files import PROJECT_INDEX, replacing
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.project.channels import keeping_channels
from ppigui.project.document import Project
from ppigui.project.storage.checks import require, require_within
from ppigui.project.storage.codecs import Archive
from ppigui.project.storage.schema import PROJECT, VIEW
from ppigui.project.storage.version_1 import to_version_2
from ppigui.project.view import ViewState

FORMAT, FORMAT_VERSION = "ppigui project", 2
_MIGRATIONS = {1: to_version_2}
_MOST_BYTES = 4 * 2**30
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, RuntimeError)


def save_project(project: Project, path: Path, progress: Progress, view: ViewState | None = None) -> None:
    """With a `view` it was saved from the window, and so holds work that no command may replace."""
    if project.disease.diseases and project.disease.built_in:
        project = replace(project, datasets=tuple(keeping_channels(d, progress) for d in project.datasets))
    progress.stage(f"Saving {path.name}")
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        archive = Archive(zipped, progress)
        index = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "written_by": VERSION,
            "holds_work": view is not None,
            "project": PROJECT.write(project, archive),
            "view": VIEW.write(view or ViewState(), archive),
            "shared": archive.shared,
        }
        # Not `dumps`, which would hold the GIL throughout.
        zipped.writestr(PROJECT_INDEX, "".join(json.JSONEncoder().iterencode(index)))
        if _unpacked_size(zipped) > _MOST_BYTES:
            raise InputError("The project is over 4 GB. Close a network or remove some evidence.", path)


def open_project(path: Path, progress: Progress) -> Project:
    return open_with_view(path, progress)[0]


def open_with_view(path: Path, progress: Progress) -> tuple[Project, ViewState]:
    progress.stage(f"Opening {path.name}")
    with _reading(path) as (zipped, index):
        archive = Archive(zipped, progress, index["shared"])
        project, view = PROJECT.decode(index["project"], archive), VIEW.decode(index["view"], archive)
        require_within(
            view.selection.proteins, project.dataset.loaded.protein_count if project.dataset else 0
        )
        require(all(number >= 0 for number in view.selection.complexes))
    return project, view


def holds_work(path: Path) -> bool:
    """Whether a project has more in it than a command would write again. One that cannot be read may."""
    try:
        with _reading(path) as (_, index):
            return index["holds_work"]
    except InputError:
        return True


@contextmanager
def _reading(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    try:
        with ZipFile(path) as zipped:
            if _unpacked_size(zipped) > _MOST_BYTES:
                raise InputError("Unpacked, this is over the limit of 4 GB.", path)
            yield zipped, _migrated(json.loads(zipped.read(PROJECT_INDEX)), path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Could not be read: {error.strerror or error}.", path) from error
    except _DAMAGE as error:
        raise InputError(f"This is not a ppigui project, or it is damaged ({error}).", path) from error


def _unpacked_size(zipped: ZipFile) -> int:
    return sum(member.file_size for member in zipped.filelist)


def _migrated(index: dict[str, Any], path: Path) -> dict[str, Any]:
    version = index["version"]
    if index["format"] != FORMAT or not isinstance(version, int):
        raise ValueError("it is of another format")
    if version > FORMAT_VERSION:
        raise InputError(
            f"This project was saved by a newer ppigui ({index.get('written_by')}, format {version}). "
            f"This one ({VERSION}) reads formats up to {FORMAT_VERSION}. Update ppigui to open it.",
            path,
        )
    for older in range(version, FORMAT_VERSION):
        index = _MIGRATIONS[older](index)
    return index
