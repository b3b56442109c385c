"""Pack the sources that CREDITS.md lists into the arrays that the program loads: python pack.py FOLDER

The same sources give the same bytes, so a file changes only if its content does.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pandas as pd

from ppigui.core.annotations import PROTEIN_COMPLEX, Ontology
from ppigui.core.arrays import Rows
from ppigui.core.identifiers import Identifiers, Kind, kind_by_shape
from ppigui.core.known_names import filter_of
from ppigui.core.organisms import BUNDLED_ORGANISMS, HUMAN, YEAST, Organism
from ppigui.formats.go.obo import read_ontology
from ppigui.sources.bundled import FOLDER

LINKS = {
    "human_intact_2022-12.tsv.gz": ("IntAct", "IntAct 2022-12", True),
    "human_biogrid_4.4.232.tsv.gz": ("BioGRID", "BioGRID 4.4.232", False),
    "human_string12_physical_900.tsv": ("STRING physical", "STRING 12.0 physical links from 0.9", True),
    "human_string12_functional_800.tsv.gz": ("STRING functional", "STRING 12.0 links from 0.8", False),
}
LOCI = {"fly": r"CG\d+", "worm": r"[A-Z\d_]+\.\d+[a-z]?", "arabidopsis": r"(?i)AT[1-5CM]G\d{5}"}
RNA_GENE = re.compile(r"(MIR(LET)?|SNOR[AD]|SCARNA|RNV?U|RNA|RN7S[KL]|LINC)\d.*|TR[A-Z]-.*")
CLONE_NAME = re.compile(r"CT\d+|\d+|novel|(anon-|BcDNA|BEST:|[BE]G:|NEST:).*")
"""UniProt names some of the fly's entries after a clone."""
SMALLEST, LARGEST, LARGEST_WHOLE = 3, 100, 60
LARGEST_FAMILY = 20
NEAR_BEST = 0.6


def read(path: Path, **options: object) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, na_filter=False, quoting=3, **options)


class GeneTable:
    """Genes, as their symbols and rows of (gene, kind, name), with rows of (gene, term, evidence)."""

    def __init__(self) -> None:
        self.symbols: list[str] = []
        self.rows: list[tuple[int, int, str]] = []
        self.terms: list[tuple[int, str, str]] = []
        self._genes: dict[str, int] = {}

    def gene(self, key: str, symbol: str) -> int:
        if key not in self._genes:
            self._genes[key] = len(self.symbols)
            self.symbols.append(symbol)
        return self._genes[key]

    def name(self, gene: int, kind: Kind, *names: str) -> None:
        self.rows += [(gene, kind, name) for name in names if name]

    def identifiers(self) -> Identifiers:
        """A symbol that several genes claim stays with the best annotated, and the others go by locus."""
        uses, taken = Counter(gene for gene, _, _ in self.terms), set()
        loci = {gene: name for gene, kind, name in self.rows if kind == Kind.ORF}
        symbols = list(self.symbols)
        for gene in sorted(range(len(symbols)), key=lambda gene: -uses[gene]):
            if symbols[gene] in taken:
                symbols[gene] = "" if loci.get(gene) in taken else loci.get(gene, "")
            taken.add(symbols[gene])
        # A gene's other names follow each other, which packs well.
        return Identifiers.from_rows(
            symbols, sorted(set(self.rows), key=lambda row: (row[1], row[0], row[2]))
        )


def human_genes(folder: Path) -> GeneTable:
    table = GeneTable()
    for row in read(folder / "human_ids.tsv.gz").itertuples():
        gene = table.gene(row.symbol, row.symbol)
        table.name(gene, Kind.ENTREZ, row.entrez)
        table.name(gene, Kind.ENSEMBL, *row.ensembl.split("|"))
        table.name(gene, Kind.UNIPROT, *row.uniprot.split("|"))
        table.name(gene, Kind.ALIAS, *row.aliases.split("|"))
        if row.symbol.startswith("MT-"):
            table.name(gene, Kind.FORMER_SYMBOL, ncbi_symbol(row.symbol))
    for symbol, term, evidence, _ in read(folder / "human_go.tsv.gz").to_numpy():
        if not RNA_GENE.fullmatch(symbol):
            table.terms.append((table.gene(symbol, symbol), term, evidence))
    return table


def ncbi_symbol(mitochondrial: str) -> str:
    """NCBI and STRING write ND1, COX1 and CYTB for HGNC's MT-ND1, MT-CO1 and MT-CYB."""
    return mitochondrial.removeprefix("MT-").replace("CO", "COX").replace("CYB", "CYTB")


def yeast_genes(folder: Path) -> GeneTable:
    table = GeneTable()
    for orf, symbol, term, evidence, _ in read(folder / "yeast_go.tsv.gz").to_numpy():
        gene = table.gene(orf, symbol)
        table.name(gene, Kind.ORF, orf)
        table.terms.append((gene, term, evidence))
    return table


def genes_of_gaf(path: Path, locus_pattern: str | None) -> GeneTable:
    """UniProt's entries are one gene if they have one locus or, without loci, one symbol."""
    table, rows = GeneTable(), read(path, header=None, usecols=[1, 2, 3, 4, 6, 10], names=range(17))
    rows = rows[~rows[1].eq("") & ~rows[3].str.contains("NOT")]
    for (accession, symbol, synonyms), entry in rows.groupby([1, 2, 10], sort=False):
        symbol, *aliases = (re.sub(r"^(CELE_|Dmel[\\_])", "", n) for n in [symbol, *synonyms.split("|")])
        symbol = "" if symbol == accession else symbol
        loci = [name for name in [symbol, *aliases] if locus_pattern and re.fullmatch(locus_pattern, name)]
        # UniProt lists the current locus after the retired ones.
        locus = loci[-1].upper() if loci else ""
        is_unnamed = locus and (symbol.upper() == locus or CLONE_NAME.fullmatch(symbol))
        gene = table.gene(locus or symbol or accession, locus if is_unnamed else symbol)
        table.name(gene, Kind.UNIPROT, accession)
        table.name(gene, Kind.ORF, locus)
        table.name(gene, Kind.ALIAS, *(n for n in [symbol, *aliases] if n.upper() != locus and " " not in n))
        table.terms += [(gene, term, evidence) for term, evidence in zip(entry[4], entry[6], strict=True)]
    return table


def add_orthologues(table: GeneTable, rows: pd.DataFrame, human: Identifiers) -> Rows:
    """Add the orthologue table's genes and names, and give each gene's human genes."""
    rows = rows.assign(
        key=rows.entrez.where(rows.entrez != "", rows.ensembl),
        human=human.genes_at(human.places(rows.human_symbol)),
        votes=rows.support.astype(int),
    ).sort_values("votes", ascending=False, kind="stable")
    named = rows.drop_duplicates("key")
    rows["gene"] = rows.key.map(dict(zip(named.key, same_genes(table, named, human), strict=True)))
    for row in rows.itertuples():
        table.name(row.gene, Kind.ENTREZ, row.entrez)
        table.name(
            row.gene, Kind.ORF if kind_by_shape(row.ensembl) == Kind.ORF else Kind.ENSEMBL, row.ensembl
        )
    # A pair needs about as many databases behind it as either gene's best, which leaves out paralogues.
    pairs = rows[rows.human >= 0].drop_duplicates(["gene", "human"])
    best = np.maximum(*(pairs.groupby(side).votes.transform("max") for side in ("gene", "human")))
    pairs = pairs[pairs.votes >= NEAR_BEST * best]
    pairs = pairs[pairs.groupby("gene").votes.transform("size") <= LARGEST_FAMILY]
    if rows.taxon.iloc[0] in ("10090", "10116"):
        # Rodent symbols follow the human ones, so the newer human symbol is most likely theirs by now.
        for row in (
            pairs.drop_duplicates("gene", keep=False).drop_duplicates("human", keep=False).itertuples()
        ):
            table.name(row.gene, Kind.ALIAS, human.symbols[row.human].capitalize())
    return Rows.from_pairs(pairs.gene.to_numpy(), pairs.human.to_numpy(), len(table.symbols))


def same_genes(table: GeneTable, named: pd.DataFrame, human: Identifiers) -> list[int]:
    """For each gene of the orthologue table, the annotated gene that it is, or else a new one."""
    known, symbols = table.identifiers(), named.symbol.tolist()
    loci = [name if kind_by_shape(name) == Kind.ORF else "" for name in named.ensembl]
    places = known.places(
        [locus or symbol for locus, symbol in zip(loci, symbols, strict=True)], any_case=False
    )
    found: dict[int, int] = {}
    for row in np.argsort(known.kinds_at(places), kind="stable"):
        found.setdefault(int(known.genes_at(places[row])), row)
    found.pop(-1, None)
    # Sept2 became Septin2 between the two sources, and only the human gene's aliases tell.
    lost = set(range(len(named))) - set(found.values())
    renamed = {
        named.human.iloc[row]: row for row in lost if symbols[row].upper() == named.human_symbol.iloc[row]
    }
    for gene, place in enumerate(human.places(map(str.upper, known.symbols)).tolist()):
        partners = human.holders[place].tolist() if place >= 0 and gene not in found else []
        if len(partners) > 1:
            number = re.findall(r"\d+", known.symbols[gene])
            partners = [each for each in partners if re.findall(r"\d+", human.symbols[each]) == number]
        if len(partners) == 1 and partners[0] in renamed:
            found[gene] = renamed.pop(partners[0])
    for gene, row in found.items():
        # The orthologue table follows the organism's own database, and so has the say on symbols.
        if symbols[row] not in ("", loci[row]) and not (loci[row] and table.symbols[gene]):
            table.symbols[gene], symbols[row] = symbols[row], table.symbols[gene]
        table.name(gene, Kind.FORMER_SYMBOL, symbols[row])
    genes = {row: gene for gene, row in found.items()}
    return [
        genes[row] if row in genes else table.gene(f"row {row}", symbols[row]) for row in range(len(named))
    ]


def current_terms(table: GeneTable, ontology: Ontology) -> pd.DataFrame:
    rows = pd.DataFrame(table.terms, columns=["gene", "term", "evidence"])
    rows["term"] = [ontology.index.get(ontology.replaced.get(term, term), -1) for term in rows.term]
    return rows[rows.term >= 0].drop_duplicates().sort_values(["gene", "term", "evidence"])


def go_complexes(terms: pd.DataFrame, ontology: Ontology) -> dict[str, frozenset[int]]:
    """The complexes that GO names, wholes as well as parts, but not classes such as "ligase complex".

    A class has its genes through the kinds below it, whereas a complex has most of them itself.
    """
    parents = ontology.parents
    kinds_only = Ontology(
        ontology.ids, (), ontology.aspects, parents.only(~ontology.part_of), ontology.part_of
    )
    parts_only = Ontology(
        ontology.ids, (), ontology.aspects, parents.only(ontology.part_of), ontology.part_of
    )
    is_complex, members, own = kinds_only.below(PROTEIN_COMPLEX), defaultdict(set), defaultdict(set)
    for gene, term in terms[~terms.evidence.isin(["IEA", "ND"])][["gene", "term"]].to_numpy().tolist():
        for sets, relations in (members, ontology), (own, parts_only):
            above = relations.ancestors[term]
            for each in above[is_complex[above]].tolist():
                sets[each].add(gene)
    sized = [term for term, genes in members.items() if SMALLEST <= len(genes) <= LARGEST]
    general = {above for term in sized for above in kinds_only.ancestors[term].tolist() if above != term}
    wholes = {t for t in sized if 3 * len(own[t]) >= 2 * len(members[t]) and len(members[t]) <= LARGEST_WHOLE}
    kept = [term for term in sized if term not in general or term in wholes]
    # Of terms with the same genes, the one that was given to them directly names them best.
    direct = Counter(terms.drop_duplicates(["gene", "term"]).term)
    named = {frozenset(members[t]): ontology.names[t] for t in sorted(kept, key=lambda t: (direct[t], -t))}
    return dict(sorted((name, genes) for genes, name in named.items()))


def lent_complexes(
    human: dict[str, frozenset[int]], orthologues: Rows, own: dict[str, frozenset[int]], count: int
) -> dict[str, frozenset[int]]:
    """The human complexes that the organism has two thirds of, unless it has its own or they swell."""
    theirs, lent = orthologues.transposed(count), {}
    for name, members in human.items():
        found = theirs.take(np.array(sorted(members)))
        genes = frozenset(found.indices.tolist())
        is_conserved = 3 * np.count_nonzero(found.sizes) >= 2 * len(members) >= len(genes) * 4 / 3
        is_known = any(len(genes & other) ** 2 >= 0.5 * len(genes) * len(other) for other in own.values())
        if is_conserved and SMALLEST <= len(genes) <= LARGEST and not is_known and name not in own:
            lent.setdefault(genes, f"{name} (from human)")
    return {name: genes for genes, name in lent.items()}


def pack_organisms(folder: Path, ontology: Ontology) -> Identifiers:
    table = human_genes(folder)
    human, filters = table.identifiers(), {}
    human_complexes = go_complexes(current_terms(table, ontology), ontology)
    all_orthologues = read(folder / "human_orthologues.tsv.gz")
    for organism in BUNDLED_ORGANISMS:
        table, date = genes_of(organism, folder)
        terms, arrays = current_terms(table, ontology), {}
        complexes = go_complexes(terms, ontology)
        if organism.has_orthologues:
            rows = all_orthologues[
                all_orthologues.taxon.astype(int).isin([organism.taxon, *organism.strains])
            ]
            orthologues = add_orthologues(table, rows, human)
            complexes |= lent_complexes(human_complexes, orthologues, complexes, len(human))
            arrays["orthologues"] = orthologues
        genes = table.identifiers()
        arrays |= {"symbols": genes.symbols, "names": genes.names, "kinds": genes.kinds}
        arrays |= {"holders": genes.holders, "complex_names": tuple(complexes)}
        arrays["complexes"] = Rows.from_sets(list(complexes.values()))
        if organism.go == "own":
            used, places = np.unique(terms.term, return_inverse=True)
            codes, evidence = np.unique(terms.evidence, return_inverse=True)
            sizes = np.bincount(terms.gene, minlength=len(genes))
            arrays |= {"terms": Rows(np.append(0, np.cumsum(sizes)), places), "evidence": narrow(evidence)}
            arrays |= {"term_ids": tuple(ontology.ids[term] for term in used), "evidence_codes": tuple(codes)}
            arrays["date"] = date
        save(organism.key, arrays)
        official = np.flatnonzero(genes.kinds < Kind.FORMER_SYMBOL)
        filters[organism.key] = filter_of([genes.names[place] for place in official])
        print(organism.key, len(genes), "genes,", len(terms), "annotations,", len(complexes), "complexes")
    save("names", filters)
    return human


def genes_of(organism: Organism, folder: Path) -> tuple[GeneTable, str]:
    if organism == HUMAN:
        return human_genes(folder), "2026-03"
    if organism == YEAST:
        return yeast_genes(folder), "2017"
    if organism.go == "own":
        return genes_of_gaf(folder / f"{organism.key}_2019-01.gaf.gz", LOCI.get(organism.key)), "2019-01"
    return GeneTable(), ""


def pack_published(folder: Path, human: Identifiers) -> None:
    """Interactions and pathways, with genes numbered as in human.npz."""
    names, sources, physical = zip(*LINKS.values(), strict=True)
    arrays = {"symbols": human.symbols, "names": names, "sources": sources, "physical": physical}
    for number, file in enumerate(LINKS):
        ends = read(folder / file, header=None).to_numpy()
        ends = np.sort(human.genes_at(human.places(ends.ravel(), any_case=False)).reshape(-1, 2))
        ends = ends[(ends[:, 0] >= 0) & (ends[:, 0] != ends[:, 1])]
        arrays[f"links_{number}"] = Rows.from_pairs(*ends.T, len(human))
    lines = pd.read_csv(folder / "human_reactome_2024-04.gmt.gz", sep="\0", header=None, quoting=3)[0]
    pathways = [line.split("\t") for line in lines]
    members = [human.genes_at(human.places(cells[2:], any_case=False)) for cells in pathways]
    arrays["pathways"] = Rows.from_sets([genes[genes >= 0] for genes in members])
    arrays["pathway_sizes"] = narrow(np.array([len(set(cells[2:])) for cells in pathways]))
    arrays |= {"pathway_names": tuple(cells[0] for cells in pathways), "pathway_source": "Reactome 2024-04"}
    save("published", arrays)


def pack_ontology(ontology: Ontology) -> None:
    arrays = {name: getattr(ontology, name) for name in ("ids", "names", "aspects", "parents", "part_of")}
    arrays |= {"retired": tuple(ontology.replaced), "successors": tuple(ontology.replaced.values())}
    save("go", arrays | {"release": ontology.release})


def narrow(values: np.ndarray) -> np.ndarray:
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def save(part: str, values: dict[str, object]) -> None:
    """Words become one UTF-8 text with a word a line, and rows their sizes and their values."""
    arrays = {}
    for name, value in values.items():
        if isinstance(value, Rows):
            arrays |= {f"{name}_sizes_of_rows": narrow(value.sizes), name: narrow(value.indices)}
        elif isinstance(value, tuple) and isinstance(value[0], str):
            arrays[name] = np.frombuffer("\n".join(value).encode(), np.uint8)
        else:
            arrays[name] = np.asarray(value)
    with ZipFile(FOLDER / f"{part}.npz", "w") as archive:
        for name, array in arrays.items():
            entry = ZipInfo(f"{name}.npy")
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                np.save(member, array)


if __name__ == "__main__":
    source_folder = Path(sys.argv[1])
    go = read_ontology(source_folder / "go_2026-01.obo.gz")
    pack_ontology(go)
    pack_published(source_folder, pack_organisms(source_folder, go))
