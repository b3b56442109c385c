"""A user's evidence and pathways, read and checked against the network."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from ppigui.analysis.disease.genes import proteins_of
from ppigui.core.account import Account
from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import Evidence
from ppigui.core.progress import Progress
from ppigui.core.protein_index import LEAST_OVERLAP, ProteinIndex, no_overlap, unmapped


def evidence_at(path: Path, index: ProteinIndex, progress: Progress) -> tuple[Evidence, Account]:
    from ppigui.formats.disease.evidence import read_evidence

    progress.stage(f"Reading {path.name}")
    evidence, account = read_evidence(path, progress=progress)
    found = proteins_of(evidence, index, progress=progress)
    if np.count_nonzero(found >= 0) < max(1, LEAST_OVERLAP * min(len(found), index.network.protein_count)):
        raise no_overlap("genes of the evidence", evidence.genes, index.network.proteins, path)
    return evidence, replace(account, entries=(*account.entries, *unmapped(evidence.genes, found)))


def pathways_at(path: Path, index: ProteinIndex, progress: Progress) -> tuple[ProteinSets, Account]:
    from ppigui.formats.complexes.reading import read_complexes

    progress.stage(f"Reading {path.name}")
    sets, account = read_complexes(path, progress=progress)
    index.require_overlap(chain.from_iterable(sets.members), "pathways", path)
    return replace(sets, source=f"{path.name}, release not stated"), account
