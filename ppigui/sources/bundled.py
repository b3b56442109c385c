"""The data that comes with the program. Each part is loaded once, when it is first asked for.

An organism is given by its key. resources/example/pack.py writes the files.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from ppigui.core.account import Account
from ppigui.core.annotations import Ontology
from ppigui.core.arrays import Column, Ints, Rows, distinct, offsets
from ppigui.core.complexes import ProteinSets
from ppigui.core.files import BUNDLED
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.organisms import HUMAN, organism_named
from ppigui.core.progress import Progress
from ppigui.core.published import LENT
from ppigui.formats.go.annotation_table import AnnotationTable
from ppigui.formats.networks.reading import AS_GUESSED, NetworkOptions, read_network

FOLDER = BUNDLED / "resources" / "example"
EXAMPLE_NETWORK = FOLDER / "human_string12_physical_900.tsv.gz"
DISEASE_GENES = FOLDER / "human_disease_genes_hpo.tsv.gz"


class Packed:
    """One file of arrays, of which only those asked for are read."""

    def __init__(self, part: str) -> None:
        self._path = FOLDER / f"{part}.npz"

    def array(self, name: str) -> Column:
        with np.load(self._path) as packed:
            return packed[name]

    def words(self, name: str) -> tuple[str, ...]:
        return tuple(self.array(name).tobytes().decode().split("\n"))

    def rows(self, name: str) -> Rows:
        return Rows(offsets(self.array(f"{name}_sizes_of_rows")), self.array(name).astype(np.int32))


def example_network(
    options: NetworkOptions = AS_GUESSED, progress: Progress | None = None
) -> tuple[Network, Account]:
    network, account = read_network(EXAMPLE_NETWORK, options, progress=progress)
    return replace(network, name="Human STRING (example)"), account


@cache
def ontology() -> Ontology:
    packed = Packed("go")
    return Ontology(
        ids=packed.words("ids"),
        names=packed.words("names"),
        aspects=packed.array("aspects"),
        parents=packed.rows("parents"),
        part_of=packed.array("part_of"),
        replaced=dict(zip(packed.words("retired"), packed.words("successors"), strict=True)),
        release=str(packed.array("release")),
    )


@cache
def identifiers(organism: str) -> Identifiers:
    packed, source = Packed(organism), f"{organism_named(organism).title} genes (bundled)"
    return Identifiers(
        packed.words("symbols"), packed.words("names"), packed.array("kinds"), packed.rows("holders"), source
    )


@cache
def gene_names(organism: str) -> tuple[str, ...]:
    """One name for each gene: its symbol, or else its best accession."""
    genes = identifiers(organism)
    held = genes.holders.only(genes.holders.sizes[genes.holders.owners] == 1).transposed(len(genes))
    return tuple(
        symbol or (genes.names[held[gene][0]] if held.sizes[gene] else "")
        for gene, symbol in enumerate(genes.symbols)
    )


@cache
def orthologues(organism: str) -> Rows | None:
    """Each gene's places among the human genes."""
    if organism == HUMAN.key:
        count = len(Packed(organism).array("terms_sizes_of_rows"))
        return Rows(np.arange(count + 1), np.arange(count, dtype=np.int32))
    return Packed(organism).rows("orthologues") if organism_named(organism).has_orthologues else None


@cache
def annotations(organism: str) -> AnnotationTable:
    is_lent = organism_named(organism).go == "lent"
    packed = Packed(HUMAN.key if is_lent else organism)
    own = packed.rows("terms")
    genes = own.owners
    rows: Ints = np.arange(len(genes))
    if is_lent and (human := orthologues(organism)):
        genes, rows = np.repeat(human.owners, own.sizes[human.indices]), own.slots(human.indices)
    source = f"{organism_named(organism).title} GO ({LENT if is_lent else 'bundled'})"
    return AnnotationTable(
        identifiers=identifiers(organism),
        genes=genes,
        terms=own.indices[rows],
        evidence=packed.array("evidence")[rows],
        term_ids=packed.words("term_ids"),
        evidence_codes=packed.words("evidence_codes"),
        date=str(packed.array("date")),
        account=Account(source, "GO annotations", len(rows)),
    )


@cache
def known_complexes(organism: str) -> tuple[ProteinSets, Account]:
    """The complexes that GO names. The name of a lent one ends in "(from human)"."""
    packed, names = Packed(organism), gene_names(organism)
    rows, titles = packed.rows("complexes"), packed.words("complex_names")
    members = tuple(tuple(names[gene] for gene in rows[row].tolist()) for row in range(len(rows)))
    source = f"{organism_named(organism).title} GO complexes (bundled)"
    lent = sum(title.endswith("(from human)") for title in titles)
    notes = (f"{lent:,} of them are {LENT} through orthologues, as their names say.",) if lent else ()
    return ProteinSets(members, titles, source), Account(source, "complexes", len(rows), notes=notes)


@cache
def physical_network(organism: str) -> tuple[Network, Account] | None:
    """The example, or its interactions among the organism's orthologues."""
    human = orthologues(organism)
    if human is None or organism == HUMAN.key:
        return example_network() if human else None
    packed = Packed("published")
    number = packed.words("names").index("STRING physical")
    links = packed.rows(f"links_{number}")
    pairs = lent_pairs(links, human.transposed(len(links)))
    genes, ends = np.unique(pairs, return_inverse=True)
    name, names = f"{organism_named(organism).title} STRING ({LENT})", gene_names(organism)
    network = Network.from_codes([names[gene] for gene in genes], *ends.reshape(-1, 2).T, name=name)
    note = f"{packed.words('sources')[number]}, {LENT} through orthologues."
    return network, Account(name, "bundled network", network.edge_count, notes=(note,))


def lent_pairs(links: Rows, bearers: Rows) -> Column:
    """The links between human genes as sorted edges between their `bearers`: orthologues, or proteins."""
    seconds = bearers.take(links.indices)
    firsts = bearers.take(links.owners[seconds.owners])
    u, v = firsts.indices.astype(np.int64), seconds.indices[firsts.owners]
    keys = distinct((np.minimum(u, v) << 32 | np.maximum(u, v))[u != v])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)
