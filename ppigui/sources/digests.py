"""A downloaded file is read once, and what it holds is kept beside it as arrays."""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from zipfile import BadZipFile

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.sources.downloads import Download

Digest = Mapping[str, Any]
"""Arrays, and values that JSON can hold."""


def digest_of(key: str, copy: Download, progress: Progress, *, load: bool = True) -> Digest:
    path, stamp = copy.path.with_name(f"{copy.path.name}.npz"), f"{VERSION} {copy.sha256}"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error), np.load(path) as kept:
        if kept["stamp"] == stamp:
            return {**kept, **json.loads(kept["plain"].tobytes())} if load else {}
    progress.stage(f"Reading {copy.title}")
    digest = READERS[key](copy, progress)
    arrays: dict[str, Any] = {name: value for name, value in digest.items() if isinstance(value, np.ndarray)}
    plain = json.dumps({name: value for name, value in digest.items() if name not in arrays})
    # It is in hand, so a cache that cannot be written is no reason to lose it.
    with suppress(InputError), replacing(path) as draft:
        np.savez(draft, stamp=stamp, plain=np.frombuffer(plain.encode(), np.uint8), **arrays)
    return digest


def _read_complexes(copy: Download, progress: Progress) -> Digest:
    from ppigui.formats.complexes.reading import read_complexes

    sets, complexes = read_complexes(copy.path, progress=progress)[0], dict[str, Sequence[str]]()
    for number, (name, members) in enumerate(zip(sets.names, sets.members, strict=True), 1):
        complexes[f"{name} ({number})" if name in complexes else name] = members
    return {"complexes": complexes}


def _read_identifiers(copy: Download, progress: Progress) -> Digest:
    from ppigui.formats.identifiers.mappings import read_mapping

    table = read_mapping(copy.path, progress=progress)[0]
    holders = {"indptr": table.holders.indptr, "indices": table.holders.indices}
    return {"symbols": table.symbols, "names": table.names, "kinds": table.kinds, **holders}


def _read_channels(copy: Download, progress: Progress) -> Digest:
    from ppigui.formats.disease.evidence import read_evidence

    evidence = read_evidence(copy.path, progress=progress)[0]
    compact = replace(
        evidence,
        ends=evidence.ends.astype(np.min_scalar_type(len(evidence.genes))),
        scores=np.rint(1000 * evidence.scores).astype(np.uint16),
    )
    fields = ("genes", "ends", "scores", "kinds", "covers", "channels", "floor")
    return {field: getattr(compact, field) for field in fields}


READERS: Mapping[str, Callable[[Download, Progress], Digest]] = {
    "complex-portal": _read_complexes,
    "string-aliases": _read_identifiers,
    "string-names": _read_identifiers,
    "string-channels": _read_channels,
}
