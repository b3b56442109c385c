"""The `.ppigui` file: a zip archive of JSON and plain arrays."""

import json
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Ints, Rows
from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.project.document import Project
from ppigui.project.runs import Run
from ppigui.project.storage.records import Packer, Unpacker

FORMAT, FORMAT_VERSION = "ppigui project", 1
_INDEX = "project.json"
_MOST_BYTES = 4 * 2**30


def save_project(project: Project, path: Path, progress: Progress) -> None:
    progress.stage(f"Saving {path.name}")
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        packer = Packer(archive, progress)
        packer.pack(project)
        index = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "written_by": VERSION,
            "records": packer.records,
        }
        # Not `dumps`, which would hold the GIL throughout.
        archive.writestr(_INDEX, "".join(json.JSONEncoder().iterencode(index)))
        if _unpacked_size(archive) > _MOST_BYTES:
            raise InputError("The project is over 4 GB. Close a network or remove some evidence.", path)


def open_project(path: Path, progress: Progress) -> Project:
    progress.stage(f"Opening {path.name}")
    try:
        with ZipFile(path) as archive:
            if _unpacked_size(archive) > _MOST_BYTES:
                raise InputError("Unpacked, this is over the limit of 4 GB.", path)
            index = json.loads(archive.read(_INDEX))
            _check_version(index, path)
            unpacker = Unpacker(archive, progress)
            unpacker.build(index["records"])
        project = unpacker.built[-1]
        if not isinstance(project, Project) or not all(_is_sound(each, project) for each in unpacker.built):
            raise ValueError("its parts do not fit together")
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Could not be read: {error.strerror or error}.", path) from error
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        RuntimeError,
    ) as error:
        raise InputError(f"This is not a ppigui project, or it is damaged ({error}).", path) from error
    return project


def _unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.filelist)


def _check_version(index: dict[str, object], path: Path) -> None:
    version = index["version"]
    if index["format"] != FORMAT or not isinstance(version, int):
        raise ValueError("it is of another format")
    if version > FORMAT_VERSION:
        raise InputError(
            f"This project was saved by a newer ppigui ({index.get('written_by')}, format {version}). "
            f"This one ({VERSION}) reads formats up to {FORMAT_VERSION}. Update ppigui to open it.",
            path,
        )


def _within(values: Ints, count: int) -> bool:
    return values.dtype.kind in "iu" and bool(((values >= 0) & (values < count)).all())


def _is_sound(value: object, project: Project) -> bool:
    """Kernels do not check bounds, so the places that they will be given are checked here."""
    match value:
        case Rows(indptr, indices):
            return indptr[0] == 0 and indptr[-1] == len(indices) and bool((np.diff(indptr) >= 0).all())
        case Network(proteins, edges, weights):
            weighed = weights is None or weights.shape == (len(edges),)
            return edges.shape[1] == 2 and _within(edges, len(proteins)) and weighed
        case Annotations(ontology, protein_count, proteins, terms):
            return _within(proteins, protein_count) and _within(
                np.append(terms, ontology.parents.indices), len(ontology.ids)
            )
        case Run():
            dataset = project.dataset_with(value.dataset_id)
            same = dataset is not None and dataset.loaded.proteins == value.network.proteins
            return same and _within(value.complexes.members.indices, value.network.protein_count)
    return True
