"""Findings of two networks: what became of each complex of either."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.conditions import (
    GONE,
    NOTICEABLE,
    ComplexFate,
    ConditionNetwork,
    Fates,
    PairedNetworks,
    judge,
    pair_networks,
)
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Ints, Rows
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.core.words import counted, listed
from ppigui.drawing.scene import Scene
from ppigui.figures.experiments.complex_drawings import condition_scenes
from ppigui.figures.page import Panel
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project, project_of
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, Findings, texts
from ppigui.workflows.experiments.preys import cutoff_condition

_FOUND_IN = ("First", "Second", "Both")


@dataclass(frozen=True, eq=False)
class ConditionFindings(Findings):
    catalogues: tuple[Catalogue, Catalogue]
    paired: PairedNetworks
    complexes: Rows
    titles: list[str]
    found_in: Ints
    judged: Fates

    explanations: ClassVar = {
        "Complex": "Its name, with its first members if it has none or shares it.",
        "Fate": "Kept, Gained, Lost or Rewired in the second network, or Not measured well enough to tell.",
        "Size": "Its proteins.",
        "Comparable": "Those of them that could have shown their edges in both networks.",
        "Edges shared": "Edges among its members that both networks have.",
        "Edges lost": "Edges that only the first network has, of those that both could have shown.",
        "Edges gained": "The same for the second network.",
        "Untested": "Edges that one network could not have shown. They do not count.",
        "Expected in second": "How many of the first network's edges the second's depth would give.",
        "Expected in first": "How many of the second network's edges the first's depth would give.",
        "P": "Twice the smaller binomial chance of so few shared edges.",
        "FDR": "P corrected for all complexes tested (Benjamini-Hochberg).",
        "Found in": "The network in which the method found exactly these proteins. The fate ignores it.",
        "Evidence": "The counts in words.",
        "Members": "Its proteins.",
        "First": "One end of an edge within a complex that changed.",
        "Second": "The other end.",
        "Edge": "Shared, Lost, Gained or Untested.",
    }

    @cached_property
    def order(self) -> Ints:
        """Changes first, and within each group by P."""
        group = np.maximum(self.judged.fates, ComplexFate.REWIRED)
        return np.lexsort((-self.judged.shared, self.judged.p, group))

    @property
    def names(self) -> list[str]:
        names = [each.dataset.name for each in self.catalogues]
        return names if names[0] != names[1] else [f"{names[0]} (first)", f"{names[1]} (second)"]

    @property
    def headline(self) -> str:
        counts = np.bincount(self.judged.fates, minlength=len(ComplexFate))
        fates = ", ".join(f"{counts[fate]:,} {fate.title.lower()}" for fate in ComplexFate)
        return f"{counted(len(self.complexes), 'complex')} from {self.names[0]} to {self.names[1]}: {fates}"

    @property
    def warnings(self) -> list[str]:
        if self.paired.shared_baits is None and any(
            each.dataset.loaded.bait_rows for each in self.catalogues
        ):
            return ["Only one of the networks names its baits, so baits were not taken into account."]
        return []

    @cached_property
    def table(self) -> Columns:
        judged, (lost, gained) = self.judged, self.judged.only
        members = texts(self.paired.labels)[self.complexes.indices].tolist()
        ends = self.complexes.indptr.tolist()
        table = {
            "Complex": texts(self.titles),
            "Fate": texts(fate.title for fate in ComplexFate)[judged.fates],
            "Size": self.complexes.sizes,
            "Edges shared": judged.shared,
            "Edges lost": lost,
            "Edges gained": gained,
            "FDR": judged.fdr,
            "Members": texts(", ".join(sorted(members[start:end])) for start, end in pairwise(ends)),
            "Evidence": texts(map(self._evidence, range(len(self.complexes)))),
            "P": judged.p,
            "Comparable": judged.comparable,
            "Untested": judged.inner.sizes - judged.shared - lost - gained,
            "Expected in second": judged.expected[0].round(2),
            "Expected in first": judged.expected[1].round(2),
            "Found in": texts(_FOUND_IN)[self.found_in],
        }
        return {title: column[self.order] for title, column in table.items()}

    def _evidence(self, number: int) -> str:
        judged, shared = self.judged, self.judged.shared[number]
        parts = [
            f"{shared} of {shared + only} edges of the {side} recur ({expected:.1f} expected)"
            for side, only, expected in zip(
                ("first", "second"),
                judged.only[:, number].tolist(),
                judged.expected[:, number].tolist(),
                strict=True,
            )
            if shared + only
        ]
        if (comparable := judged.comparable[number]) < (size := self.complexes.sizes[number]):
            parts.append(f"{comparable} of {size} members were measured in both")
        elif judged.fates[number] == ComplexFate.NOT_MEASURED:
            parts.append("too few edges to tell")
        return "; ".join(parts)

    def sheets(self) -> dict[str, Columns]:
        changed = self.order[self.judged.fates[self.order] < ComplexFate.KEPT]
        inner = self.judged.inner.take(changed)
        first, second = texts(self.paired.labels)[self.paired.edges[inner.indices]].T
        edges = {
            "Complex": texts(self.titles)[changed[inner.owners]],
            "First": first,
            "Second": second,
            "Edge": texts(["Shared", "Lost", "Gained", "Untested"])[self.paired.kinds[inner.indices]],
        }
        return {"Edges of changed complexes": edges}

    def members(self, row: int) -> list[str]:
        return [self.paired.labels[protein] for protein in self.complexes[self.order[row]].tolist()]

    def drawings(self, row: int) -> list[Scene]:
        number = self.order[row]
        fate = ComplexFate(self.judged.fates[number]).title.lower()
        titles = [f"{self.titles[number]} in {self.names[0]}", f"In {self.names[1]}: {fate}"]
        return condition_scenes(self.paired, self.complexes[number], self.judged.inner[number], titles)

    def figure(self, name: str | None = None) -> list[Panel]:
        """The most significant lost complex and the most significant gained one, or else the first rows."""
        fates = self.judged.fates[self.order].tolist()
        rows = [fates.index(fate) for fate in (ComplexFate.LOST, ComplexFate.GAINED) if fate in fates]
        rows = list(dict.fromkeys([*rows, *range(min(len(self), 2))]))[:2]
        return [scene for row in rows for scene in self.drawings(row)]

    def project(self, progress: Progress) -> Project:
        first, second = (each.dataset for each in self.catalogues)
        first = replace(first, experiment=replace(first.experiment, second_condition=second.id))
        return project_of(first, self.catalogues[0].run).with_dataset(second)

    @property
    def paragraph(self) -> str:
        first, second = (
            f"{counted(len(each), 'complex')} were {common.origin_of(each)}" for each in self.catalogues
        )
        baits, (forward, backward) = self.paired.shared_baits, self.paired.recurrence
        tested = (
            "Only edges between proteins that both networks have were counted."
            if baits is None
            else f"Only the pull-downs of the {counted(baits, 'bait')} tested in both were counted."
        )
        return (
            f"In ppigui {VERSION}, {first}, and {second}. Each of the {len(self.complexes):,} distinct "
            f"complexes was judged by the edges among its members in both networks. {tested} Of these "
            f"edges, {forward:.0%} of the first network's recurred in the second, and {backward:.0%} of the "
            "second's in the first. To allow for that difference in depth, the share of a complex's edges "
            "that recurred was compared with the share in all other complexes, by a binomial test in each "
            f"direction. {common.CORRECTION}. A complex had changed if its FDR was {SIGNIFICANT} or less "
            f"and under {NOTICEABLE:.0%} of the expected edges recurred. It was Lost or Gained if, relative "
            f"to the networks' sizes, one had under {GONE:.0%} as many edges among its members as the other, "
            "and otherwise Rewired. Any other complex was Kept if half of its members were measured in both "
            f"networks and {GONE:.0%} of the expected edges recurred, and otherwise Not measured."
        )


def require_one_organism(first: Dataset, second: Dataset) -> None:
    organisms = first.context.organism, second.context.organism
    if None not in organisms and organisms[0] != organisms[1]:
        raise InputError(
            f"{first.name} is of {organisms[0]} and {second.name} of {organisms[1]}. "
            "Two conditions must be of one organism."
        )


def compare_conditions(first: Catalogue, second: Catalogue, progress: Progress) -> ConditionFindings:
    progress.stage("Comparing the conditions")
    paired = pair_networks(_condition(first.dataset), _condition(second.dataset))
    before, after = first.complexes.members, second.complexes.members
    owners = np.append(before.owners, after.owners + len(before))
    every = Rows.from_pairs(
        owners, np.append(before.indices, paired.places_of_second[after.indices]), len(before) + len(after)
    )
    numbers: dict[bytes, list[int]] = {}
    for number in range(len(every)):
        numbers.setdefault(every[number].tobytes(), []).append(number)
    kept = np.array([each[0] for each in numbers.values()], int)
    found_in = np.array(
        [1 if each[0] >= len(before) else 2 * (each[-1] >= len(before)) for each in numbers.values()], int
    )
    complexes, names = every.take(kept), texts([*_names(first), *_names(second)])[kept].tolist()
    judged = judge(paired, complexes)
    titles = _told_apart(names, complexes, paired)
    return ConditionFindings((first, second), paired, complexes, titles, found_in, judged)


def _names(catalogue: Catalogue) -> list[str]:
    """Without numbers, which hold in one run only."""
    return [
        catalogue.title(number) if name else "Curated" * catalogue.curated.by_hand(number)
        for number, name in enumerate(catalogue.names)
    ]


def _told_apart(names: list[str], complexes: Rows, paired: PairedNetworks) -> list[str]:
    """A name that several have, or none, gains the complex's size and its first members."""
    uses, titles = Counter(names), []
    for number, name in enumerate(names):
        if not name or uses[name] > 1:
            labels = sorted(paired.labels[protein] for protein in complexes[number].tolist())
            members = (
                listed(labels) if len(labels) < 4 else f"{labels[0]}, {labels[1]} and {len(labels) - 2} more"
            )
            name = f"{name}: {members}" if name else members
        titles.append(name)
    return common.numbered_repeats(titles)


def _condition(dataset: Dataset) -> ConditionNetwork:
    network, rows = dataset.network, dataset.loaded.bait_rows
    if rows is None:
        return ConditionNetwork(network, dataset.index)
    kept = rows.kept & (network.find_edges(rows.baits, rows.preys) >= 0)
    for cutoff in cutoff_condition(network, rows):
        kept &= cutoff.passes(rows.columns[cutoff.column])
    return ConditionNetwork(
        network, dataset.index, np.column_stack([rows.baits, rows.preys])[kept], np.unique(rows.baits)
    )
