"""Fetched extras, ready for use.

Nothing here contacts a server but `fetch_extra` and `fetch_file`. An organism is given by its key.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.evidence import Evidence
from ppigui.core.identifiers import Identifiers, bare
from ppigui.core.organisms import BUNDLED_ORGANISMS, HUMAN, Organism, organism_named
from ppigui.core.progress import Progress
from ppigui.core.published import LENT
from ppigui.sources import bundled
from ppigui.sources.digests import READERS, Digest, digest_of
from ppigui.sources.downloads import Download, download, downloaded, forget
from ppigui.sources.extras import Extra

FETCHED_COMPLEXES = "fetched complexes"
"""The format in their account."""


def fetch_extra(extra: Extra, progress: Progress, *, again: bool = False) -> tuple[Download, ...]:
    """Download what is not on disk yet, or with `again` all of it, and read it."""
    return tuple(fetch_file(key, organism, progress, again=again) for key, organism in extra.files)


def fetch_file(key: str, organism: Organism, progress: Progress, *, again: bool = False) -> Download:
    copy = (None if again else downloaded(key, organism)) or download(key, organism, progress)
    try:
        if key in READERS:
            digest_of(key, copy, progress, load=False)
    except InputError as problem:
        forget(copy)
        raise InputError(f"{copy.title} could not be read: {problem.cause}") from problem
    return copy


def fetched_identifiers(organism: str, progress: Progress) -> Identifiers | None:
    """STRING's aliases, or else its names."""
    for key in ("string-aliases", "string-names"):
        if copy := downloaded(key, organism_named(organism)):
            return _identifiers(digest_of(key, copy, progress), copy)
    return None


def fetched_evidence(organism: str, progress: Progress) -> Evidence | None:
    """STRING's channels for the whole organism. The same value is given as long as the files stay."""
    copies = Extra("evidence", organism_named(organism)).downloads
    if copies:
        # Reading is the slow part, and so is done where it can be cancelled.
        digest_of("string-channels", copies[1], progress, load=False)
    return _evidence(*copies) if copies else None


def fetched_complexes(organism: str, progress: Progress) -> tuple[ProteinSets, Account] | None:
    """Complex Portal's. The name of a lent one ends in "(from human)"."""
    extra = Extra("complexes", organism_named(organism))
    if not (copies := extra.downloads):
        return None
    files, found = dict(zip(extra.files, copies, strict=True)), dict[str, Sequence[str]]()
    credit = next(copy.credit for (key, _), copy in files.items() if key == "complex-portal")
    if own := files.get(("complex-portal", extra.organism)):
        found = digest_of("complex-portal", own, progress)["complexes"]
    if aliases := files.get(("string-aliases", extra.organism)):
        found = _in_gene_names(
            found, _identifiers(digest_of("string-aliases", aliases, progress), aliases), extra.organism
        )
    if extra.organism != HUMAN and (human := files.get(("complex-portal", HUMAN))):
        lent = _lent(digest_of("complex-portal", human, progress)["complexes"], organism)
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


def _identifiers(digest: Digest, copy: Download) -> Identifiers:
    holders = Rows(digest["indptr"], digest["indices"])
    return Identifiers(
        tuple(digest["symbols"]), tuple(digest["names"]), digest["kinds"], holders, copy.credit
    )


@lru_cache(1)
def _evidence(names: Download, channels: Download) -> Evidence:
    table = _identifiers(digest_of("string-names", names, Progress()), names)
    digest = digest_of("string-channels", channels, Progress())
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
