"""Fetched extras, ready for use. A file is read once, and what it holds is kept beside it as arrays.

Nothing here contacts a server but `fetch_extra` and `fetch_file`. An organism is given by its key.
"""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any
from zipfile import BadZipFile

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.evidence import Evidence
from ppigui.core.files import replacing
from ppigui.core.identifiers import Identifiers, bare
from ppigui.core.organisms import BUNDLED_ORGANISMS, HUMAN, Organism, organism_named
from ppigui.core.progress import Progress
from ppigui.core.published import LENT
from ppigui.core.version import VERSION
from ppigui.sources import bundled
from ppigui.sources.downloads import Download, download, downloaded, forget
from ppigui.sources.extras import Extra

FETCHED_COMPLEXES = "fetched complexes"
"""The format in their account."""
_Digest = Mapping[str, Any]
"""Arrays, and values that JSON can hold."""


def fetch_extra(extra: Extra, progress: Progress, *, again: bool = False) -> tuple[Download, ...]:
    """Download what is not on disk yet, or with `again` all of it, and read it."""
    return tuple(fetch_file(key, organism, progress, again=again) for key, organism in extra.files)


def fetch_file(key: str, organism: Organism, progress: Progress, *, again: bool = False) -> Download:
    copy = (None if again else downloaded(key, organism)) or download(key, organism, progress)
    try:
        if key in _READERS:
            _digest(key, copy, progress, load=False)
    except InputError as problem:
        forget(copy)
        raise InputError(f"{copy.title} could not be read: {problem.cause}") from problem
    return copy


def fetched_identifiers(organism: str, progress: Progress) -> Identifiers | None:
    """STRING's aliases, or else its names."""
    for key in ("string-aliases", "string-names"):
        if copy := downloaded(key, organism_named(organism)):
            return _identifiers(_digest(key, copy, progress), copy)
    return None


def fetched_evidence(organism: str, progress: Progress) -> Evidence | None:
    """STRING's channels for the whole organism. The same value is given as long as the files stay."""
    copies = Extra("evidence", organism_named(organism)).downloads
    if copies:
        # Reading is the slow part, and so is done where it can be cancelled.
        _digest("string-channels", copies[1], progress, load=False)
    return _evidence(*copies) if copies else None


def fetched_complexes(organism: str, progress: Progress) -> tuple[ProteinSets, Account] | None:
    """Complex Portal's. The name of a lent one ends in "(from human)"."""
    extra = Extra("complexes", organism_named(organism))
    if not (copies := extra.downloads):
        return None
    files, found = dict(zip(extra.files, copies, strict=True)), dict[str, Sequence[str]]()
    credit = next(copy.credit for (key, _), copy in files.items() if key == "complex-portal")
    if own := files.get(("complex-portal", extra.organism)):
        found = _digest("complex-portal", own, progress)["complexes"]
    if aliases := files.get(("string-aliases", extra.organism)):
        found = _in_gene_names(
            found, _identifiers(_digest("string-aliases", aliases, progress), aliases), extra.organism
        )
    if extra.organism != HUMAN and (human := files.get(("complex-portal", HUMAN))):
        lent = _lent(_digest("complex-portal", human, progress)["complexes"], organism)
        found = {**found, **{f"{name} (from human)": lent[name] for name in lent if name not in found}}
        credit += f", {'partly ' if own else ''}{LENT}"
    sets = ProteinSets(tuple(map(tuple, found.values())), tuple(found), credit)
    return sets, Account(credit, FETCHED_COMPLEXES, len(sets))


def _in_gene_names(
    complexes: Mapping[str, Sequence[str]], aliases: Identifiers, organism: Organism
) -> dict[str, Sequence[str]]:
    accessions = list(set(chain.from_iterable(complexes.values())))
    genes, names = aliases.genes_at(aliases.places(accessions)), aliases.symbols
    if organism in BUNDLED_ORGANISMS:
        genes = np.append(bundled.identifiers(organism.key).counterparts(aliases), -1)[genes]
        names = bundled.gene_names(organism.key)
    named = {each: names[gene] for each, gene in zip(accessions, genes.tolist(), strict=True) if gene >= 0}
    return {title: [named.get(each) or each for each in members] for title, members in complexes.items()}


def _lent(complexes: Mapping[str, Sequence[str]], organism: str) -> dict[str, Sequence[str]]:
    """Those of which the organism has two thirds, as its own genes."""
    human, names, lent = bundled.identifiers(HUMAN.key), bundled.gene_names(organism), {}
    theirs = (bundled.orthologues(organism) or Rows.from_sets([])).transposed(len(human) + 1)
    for title, members in complexes.items():
        found = theirs.take(human.genes_at(human.places(members)) % len(theirs))
        if 3 * np.count_nonzero(found.sizes) >= 2 * len(members):
            lent[title] = [names[gene] for gene in dict.fromkeys(found.indices.tolist())]
    return dict(lent)


def _identifiers(digest: _Digest, copy: Download) -> Identifiers:
    holders = Rows(digest["indptr"], digest["indices"])
    return Identifiers(
        tuple(digest["symbols"]), tuple(digest["names"]), digest["kinds"], holders, copy.credit
    )


@lru_cache(1)
def _evidence(names: Download, channels: Download) -> Evidence:
    table = _identifiers(_digest("string-names", names, Progress()), names)
    digest = _digest("string-channels", channels, Progress())
    proteins, symbols = tuple(digest["genes"]), (*table.symbols, "")
    genes = zip(table.genes_at(table.places(proteins)).tolist(), proteins, strict=True)
    return Evidence(
        source="STRING",
        release=f"{channels.release or 'not stated'} (downloaded {channels.date})",
        genes=tuple(symbols[gene] or bare(protein) for gene, protein in genes),
        identifiers=proteins,
        ends=digest["ends"].astype(np.int32),
        scores=np.divide(digest["scores"], 1000, dtype=np.float32),
        floor=digest["floor"],
        **{field: tuple(digest[field]) for field in ("kinds", "covers", "channels")},
    )


def _digest(key: str, copy: Download, progress: Progress, *, load: bool = True) -> _Digest:
    path, stamp = copy.path.with_name(f"{copy.path.name}.npz"), f"{VERSION} {copy.sha256}"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error), np.load(path) as kept:
        if kept["stamp"] == stamp:
            return {**kept, **json.loads(kept["plain"].tobytes())} if load else {}
    progress.stage(f"Reading {copy.title}")
    digest = _READERS[key](copy, progress)
    arrays: dict[str, Any] = {name: value for name, value in digest.items() if isinstance(value, np.ndarray)}
    plain = json.dumps({name: value for name, value in digest.items() if name not in arrays})
    # It is in hand, so a cache that cannot be written is no reason to lose it.
    with suppress(InputError), replacing(path) as draft:
        np.savez(draft, stamp=stamp, plain=np.frombuffer(plain.encode(), np.uint8), **arrays)
    return digest


def _read_complexes(copy: Download, progress: Progress) -> _Digest:
    from ppigui.formats.complexes.reading import read_complexes

    sets, complexes = read_complexes(copy.path, progress=progress)[0], dict[str, Sequence[str]]()
    for number, (name, members) in enumerate(zip(sets.names, sets.members, strict=True), 1):
        complexes[f"{name} ({number})" if name in complexes else name] = members
    return {"complexes": complexes}


def _read_identifiers(copy: Download, progress: Progress) -> _Digest:
    from ppigui.formats.identifiers.mappings import read_mapping

    table = read_mapping(copy.path, progress=progress)[0]
    holders = {"indptr": table.holders.indptr, "indices": table.holders.indices}
    return {"symbols": table.symbols, "names": table.names, "kinds": table.kinds, **holders}


def _read_channels(copy: Download, progress: Progress) -> _Digest:
    from ppigui.formats.disease.evidence import read_evidence

    evidence = read_evidence(copy.path, progress=progress)[0]
    compact = replace(
        evidence,
        ends=evidence.ends.astype(np.min_scalar_type(len(evidence.genes))),
        scores=np.rint(1000 * evidence.scores).astype(np.uint16),
    )
    fields = ("genes", "ends", "scores", "kinds", "covers", "channels", "floor")
    return {field: getattr(compact, field) for field in fields}


_READERS: Mapping[str, Callable[[Download, Progress], _Digest]] = {
    "complex-portal": _read_complexes,
    "string-aliases": _read_identifiers,
    "string-names": _read_identifiers,
    "string-channels": _read_channels,
}
