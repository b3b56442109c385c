"""Read-only values as plain data, and back. docs/projects.md describes the result.

Only the types in `TYPES` are ever built from a file, each from its own declared fields.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any
from zipfile import ZipFile

import numpy as np

from ppigui.analysis.reference import Reference
from ppigui.core.account import Account, Entry
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes, Measure, ProteinSets
from ppigui.core.evidence import Evidence, GeneList
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.drawing.style import Style
from ppigui.formats.go.annotations import AnnotationTable
from ppigui.formats.networks.options import NetworkOptions
from ppigui.methods.registry import METHOD_NAMES, method_named
from ppigui.project.dataset import Dataset, Knowledge, KnownComplexes
from ppigui.project.disease import DiseaseStudy
from ppigui.project.document import Project
from ppigui.project.runs import Run
from ppigui.sources.context import Context

TYPES: dict[str, Any] = {
    each.__name__: each
    for each in (
        *(Project, Dataset, Knowledge, KnownComplexes, Context, Run, Style, DiseaseStudy),
        *(Network, NetworkOptions, Account, Entry, Rows, Complexes, Measure, ProteinSets, Reference),
        *(Identifiers, ProteinIndex, Ontology, Annotations, AnnotationTable, GeneList, Evidence),
    )
}
TYPES["Known"] = TYPES.pop("KnownComplexes")
_WORDS_A_LINE = 20_000
"""JSON holds the GIL for a whole line, so long lists of words take several."""
_FEW = 50


class Packer:
    """Arrays and long lists of words go into the archive. `records` gets the rest, each value once."""

    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self.records: list[dict[str, Any]] = []
        self._archive, self._progress = archive, progress
        self._packed: dict[int, tuple[object, Any]] = {}

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not np.isfinite(value):
            return {"float": str(value)}
        if value is None or isinstance(value, str | int | float):
            return value
        if id(value) not in self._packed:
            self._progress.check()
            self._packed[id(value)] = (value, self._packed_anew(value))
        return self._packed[id(value)][1]

    def _packed_anew(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"column": self._words(value)} if value.dtype == object else {"array": self._array(value)}
        if isinstance(value, tuple):
            if len(value) > _FEW and all(isinstance(each, str) for each in value):
                return {"words": self._words(value)}
            return [self.pack(each) for each in value]
        if isinstance(value, Mapping):
            return {"keys": self.pack(tuple(value)), "values": self.pack(tuple(value.values()))}
        packed = {each.name: self.pack(getattr(value, each.name)) for each in fields(value)}
        self.records.append({"type": _type_name(value), "fields": packed})
        return {"record": len(self.records) - 1}

    def _array(self, array: np.ndarray) -> str:
        name = f"arrays/{len(self._archive.filelist)}.npy"
        with self._archive.open(name, "w", force_zip64=True) as member:
            np.save(member, array, allow_pickle=False)
        return name

    def _words(self, words: Sequence[str] | np.ndarray) -> str:
        name = f"words/{len(self._archive.filelist)}.jsonl"
        with self._archive.open(name, "w", force_zip64=True) as member:
            for start in range(0, len(words), _WORDS_A_LINE):
                self._progress.check()
                member.write(json.dumps(list(words[start : start + _WORDS_A_LINE])).encode() + b"\n")
        return name


def _type_name(value: object) -> str:
    if isinstance(value, Parameters):
        return next(
            f"Parameters:{name}" for name in METHOD_NAMES if type(method_named(name).defaults) is type(value)
        )
    return next(name for name, each in TYPES.items() if each is type(value))


class Unpacker:
    """A record refers only to earlier ones, so they are built in order."""

    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._members: dict[tuple[str, str], Any] = {}
        self.built: list[Any] = []

    def build(self, records: Sequence[Mapping[str, Any]]) -> None:
        for record in records:
            self._progress.update(len(self.built), len(records))
            name, _, method = record["type"].partition(":")
            kind = type(method_named(method).defaults) if name == "Parameters" else TYPES[name]
            self.built.append(
                kind(**{field: self._unpack(value) for field, value in record["fields"].items()})
            )

    def _unpack(self, value: Any) -> Any:
        match value:
            case list():
                return tuple(map(self._unpack, value))
            case {"record": place}:
                return self.built[place]
            case {"keys": keys, "values": values}:
                return dict(zip(self._unpack(keys), self._unpack(values), strict=True))
            case {"float": text}:
                return float(text)
            case dict():
                (member,) = value.items()
                if member not in self._members:
                    self._members[member] = self._read(*member)
                return self._members[member]
        return value

    def _read(self, form: str, name: str) -> Any:
        with self._archive.open(name) as member:
            if form == "array":
                return np.lib.format.read_array(member, allow_pickle=False)
            words: list[str] = []
            while line := member.readline():
                self._progress.check()
                words += json.loads(line)
        return np.array(words, object) if form == "column" else tuple(words)
