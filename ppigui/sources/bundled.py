"""The data that comes with the program. Each part is loaded once, when it is first asked for."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from ppigui.core.account import Account
from ppigui.core.annotations import Ontology
from ppigui.core.arrays import Column, Ints, Rows, offsets
from ppigui.core.complexes import ProteinSets
from ppigui.core.files import BUNDLED
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.go.annotations import AnnotationTable
from ppigui.formats.networks.reading import AS_GUESSED, NetworkOptions, read_network

FOLDER = BUNDLED / "resources" / "example"
EXAMPLE_NETWORK = FOLDER / "human_string12_physical_900.tsv.gz"
DISEASE_GENES = FOLDER / "human_disease_genes_hpo.tsv.gz"
ORGANISMS = {"human": "Human", "yeast": "Yeast"}
"""Each organism with bundled GO, as the commands take it and as the window shows it."""


def example_network(
    options: NetworkOptions = AS_GUESSED, progress: Progress | None = None
) -> tuple[Network, Account]:
    network, account = read_network(EXAMPLE_NETWORK, options, progress=progress)
    return replace(network, name="Human STRING (example)"), account


def complexes_path(organism: str) -> Path:
    return FOLDER / f"{organism}_go_complexes.gmt"


@cache
def known_complexes(organism: str) -> tuple[ProteinSets, Account]:
    """The complexes that GO names. Those of "human" go with the example."""
    from ppigui.formats.complexes.reading import read_complexes

    sets, account = read_complexes(complexes_path(organism))
    source = f"{ORGANISMS[organism]} GO complexes (bundled)"
    return replace(sets, source=source), replace(account, source=source)


@cache
def ontology() -> Ontology:
    with np.load(FOLDER / "go.npz") as packed:
        return Ontology(
            ids=_words(packed["ids"]),
            names=_words(packed["names"]),
            aspects=packed["aspects"],
            parents=_rows(packed["parent_counts"], packed["parents"]),
            part_of=packed["part_of"],
            replaced=dict(zip(_words(packed["retired"]), _words(packed["successors"]), strict=True)),
            release=str(packed["release"]),
        )


@cache
def identifiers(organism: str) -> Identifiers:
    with np.load(FOLDER / f"{organism}.npz") as packed:
        holders = _rows(packed["holder_counts"], packed["holders"])
        source = f"{ORGANISMS[organism]} genes (bundled)"
        return Identifiers(
            _words(packed["symbols"]), _words(packed["names"]), packed["kinds"], holders, source
        )


@cache
def annotations(organism: str) -> AnnotationTable:
    with np.load(FOLDER / f"{organism}.npz") as packed:
        terms = _rows(packed["term_counts"], packed["terms"])
        return AnnotationTable(
            identifiers=identifiers(organism),
            genes=terms.owners,
            terms=terms.indices,
            evidence=packed["evidence"],
            term_ids=_words(packed["term_ids"]),
            evidence_codes=_words(packed["evidence_codes"]),
            date=str(packed["date"]),
            account=Account(f"{ORGANISMS[organism]} GO (bundled)", "GO annotations", len(terms.indices)),
        )


def _words(text: Column) -> tuple[str, ...]:
    return tuple(text.tobytes().decode().split("\n"))


def _rows(sizes: Ints, values: Ints) -> Rows:
    return Rows(offsets(sizes), values.astype(np.int32))
