"""Pack an ontology, or an organism's genes and annotations, into the arrays that the program loads.

python pack.py go go-basic.obo
python pack.py human ANNOTATIONS [--mapping FILE] [--date 2022-09]
"""

import argparse
from pathlib import Path

import numpy as np

from ppigui.formats.go.annotations import read_annotations
from ppigui.formats.go.obo import read_ontology
from ppigui.formats.identifiers.mappings import read_mapping
from ppigui.sources.bundled import FOLDER, ORGANISMS


def ontology_arrays(path: Path) -> dict[str, object]:
    ontology = read_ontology(path)
    return {
        "ids": ontology.ids,
        "names": ontology.names,
        "aspects": ontology.aspects,
        "parent_counts": narrow(ontology.parents.sizes),
        "parents": narrow(ontology.parents.indices),
        "part_of": ontology.part_of,
        "retired": tuple(ontology.replaced),
        "successors": tuple(ontology.replaced.values()),
        "release": ontology.release,
    }


def organism_arrays(path: Path, mapping: Path | None, date: str | None) -> dict[str, object]:
    table = read_annotations(path)
    genes = read_mapping(mapping)[0].joined(table.identifiers) if mapping else table.identifiers
    owners = genes.counterparts(table.identifiers)[table.genes]
    owners, terms, evidence = np.unique([owners, table.terms, table.evidence], axis=1)
    return {
        "symbols": genes.symbols,
        "names": genes.names,
        "kinds": genes.kinds,
        "holder_counts": narrow(genes.holders.sizes),
        "holders": narrow(genes.holders.indices),
        "term_counts": narrow(np.bincount(owners, minlength=len(genes))),
        "terms": narrow(terms),
        "evidence": narrow(evidence),
        "term_ids": table.term_ids,
        "evidence_codes": table.evidence_codes,
        "date": date or table.date,
    }


def narrow(values: np.ndarray) -> np.ndarray:
    return values.astype(np.min_scalar_type(values.max()))


def as_array(value: object) -> np.ndarray:
    """Words become one text with a word a line, as UTF-8 bytes."""
    return (
        np.frombuffer("\n".join(value).encode(), np.uint8) if isinstance(value, tuple) else np.asarray(value)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["go", *ORGANISMS])
    parser.add_argument("file", type=Path)
    parser.add_argument("--mapping", type=Path)
    parser.add_argument("--date")
    given = parser.parse_args()
    arrays = (
        ontology_arrays(given.file)
        if given.part == "go"
        else organism_arrays(given.file, given.mapping, given.date)
    )
    np.savez_compressed(FOLDER / f"{given.part}.npz", **{name: as_array(v) for name, v in arrays.items()})
