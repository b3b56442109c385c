"""The Gene Ontology in OBO form. Only what places a term in the hierarchy is read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from ppigui.core.annotations import Ontology
from ppigui.core.arrays import Rows
from ppigui.core.progress import Progress
from ppigui.formats.text.delimited import whole_lines
from ppigui.formats.text.opening import Source, open_source
from ppigui.formats.text.tables import Table

_NAMESPACES = {"biological_process": 0, "molecular_function": 1, "cellular_component": 2}
_DEEPEST = 100
"""GO itself has fewer than 20 levels."""
_TAG = re.compile(
    r"\n[ \t]*(\[|id:|is_a:|is_obsolete:|name:|namespace:|alt_id:|relationship:|replaced_by:"
    r"|data-version:|date:|default-namespace:)[ \t]*(\S.*)"
)
_COMMENT = re.compile(r"\s+!\s.*|\s+\{\w+=.*")
_ESCAPE = re.compile(r"\\(.)")


@dataclass(slots=True)
class _Term:
    id: str = ""
    name: str = ""
    namespace: str = ""
    obsolete: bool = False
    parents: dict[str, bool] = field(default_factory=dict)
    """For each, whether the link is part_of."""


def looks_like_obo(table: Table) -> bool:
    return bool(re.search(r"^\[Term\]\s*\nid:|\Aformat-version:", table.text, re.MULTILINE))


def read_ontology(path: str | PathLike[str], *, progress: Progress | None = None) -> Ontology:
    source, progress = open_source(Path(path)), progress or Progress()
    progress.stage("Reading the ontology")
    stanzas, replaced, header = _stanzas(source, progress)
    if not stanzas:
        raise source.error("There is no [Term] in it, so this is not an ontology in OBO form.")
    default = header.get("default-namespace:", "")
    aspects = {
        term.id: _NAMESPACES[namespace]
        for term in stanzas
        if term.id and not term.obsolete and (namespace := term.namespace or default) in _NAMESPACES
    }
    if not aspects:
        raise source.error(f"This is not the Gene Ontology: no term is in {', '.join(_NAMESPACES)}.")
    terms = sorted({term.id: term for term in stanzas if term.id in aspects}.values(), key=lambda t: t.id)
    places = {term.id: place for place, term in enumerate(terms)}
    current = {old: new for old in replaced if (new := _successor(old, replaced, places)) and new != old}
    progress.check()
    links = {
        (place, places[parent]): part_of
        for place, term in enumerate(terms)
        for named, part_of in term.parents.items()
        if aspects.get(parent := current.get(named, named)) == aspects[term.id]
    }
    progress.check()
    children, parents = np.array(list(links), np.int64).reshape(-1, 2).T
    ontology = Ontology(
        ids=tuple(places),
        names=tuple(term.name or term.id for term in terms),
        aspects=np.array([aspects[term] for term in places], np.int8),
        parents=Rows.from_pairs(children, parents, len(terms)),
        part_of=np.array(list(links.values()), bool)[np.lexsort((parents, children))],
        replaced=current,
        release=_release(header),
    )
    progress.check()
    _refuse_cycles(ontology, source)
    return ontology


def _tags(source: Source, progress: Progress) -> Iterator[tuple[str, str]]:
    for text in whole_lines(source, progress):
        yield from _TAG.findall("\n" + text)


def _stanzas(source: Source, progress: Progress) -> tuple[list[_Term], dict[str, str], dict[str, str]]:
    """The terms, each retired identifier's successor, and the file's header."""
    terms: list[_Term] = []
    replaced: dict[str, str] = {}
    header: dict[str, str] = {}
    term, in_header = None, True
    for tag, value in _tags(source, progress):
        if tag == "[":
            term, in_header = _Term() if value.startswith("Term]") else None, False
            terms += [term] if term else []
        elif term is None:
            if in_header:
                header[tag] = value.strip()
        elif tag == "name:":
            name = _COMMENT.sub("", value) if "!" in value or "{" in value else value
            term.name = (_ESCAPE.sub(r"\1", name) if "\\" in name else name).strip()
        else:
            word, *rest = value.split(None, 2)
            if tag == "is_a:":
                term.parents[word] = False
            elif tag == "id:":
                term.id = word
            elif tag == "namespace:":
                term.namespace = word
            elif tag == "relationship:" and word == "part_of" and rest:
                term.parents.setdefault(rest[0], True)
            elif tag == "alt_id:":
                replaced[word] = term.id
            elif tag == "replaced_by:":
                replaced.setdefault(term.id, word)
            elif tag == "is_obsolete:":
                term.obsolete = word == "true"
    return terms, replaced, header


def _successor(term: str, replaced: Mapping[str, str], live: Mapping[str, int]) -> str | None:
    """A replacement may itself have been replaced."""
    for _ in range(10):
        if term in live:
            return term
        term = replaced.get(term, "")
    return None


def _release(header: Mapping[str, str]) -> str:
    if found := re.search(r"\d{4}-\d\d-\d\d", header.get("data-version:", "")):
        return found[0]
    if found := re.match(r"(\d\d):(\d\d):(\d{4})", header.get("date:", "")):
        return "-".join(reversed(found.groups()))
    return header.get("data-version:", "")


def _refuse_cycles(ontology: Ontology, source: Source) -> None:
    """Peel the hierarchy from its roots down. Only a cycle, and what hangs below it, is left."""
    children, parents = ontology.parents.owners, ontology.parents.indices
    for _ in range(_DEEPEST):
        unsettled = np.bincount(children, minlength=len(ontology.ids))[parents] > 0
        children, parents = children[unsettled], parents[unsettled]
    if len(parents):
        cause = f"The ancestors of {ontology.ids[parents[0]]} go round in a circle."
        raise source.error(f"{cause} Use go-basic.obo, which has no cycles.")
