"""A pull-down drawn: its map, its dot plot, and one bait with one complex."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.over_representation import Background, OverRepresented
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.words import cell_text, counted
from ppigui.drawing.palette import BLUE, GREY, rgba
from ppigui.drawing.scene import Key, Ramp, Scene, Shape
from ppigui.figures.experiments.bait_map import BaitTile, Prey, PreyGroup, bait_map
from ppigui.figures.experiments.complex_drawings import ColourScale, bait_scene
from ppigui.figures.experiments.grids import MARK, Mark, grid_chart
from ppigui.figures.experiments.sketch import Chart, Room
from ppigui.workflows.experiments.preys import (
    PullDown,
)

_MOST_MAPPED, _MOST_BAITS, _MOST_COMPLEXES = 900, 30, 50
_SHARED_KEY = Key("Prey of several baits", GREY, Shape.DIAMOND)


@dataclass(frozen=True, eq=False)
class PullDownCharts:
    pulldown: PullDown
    background: Background
    found: OverRepresented
    known: Ints
    """Pairs of genes."""

    @cached_property
    def _scale(self) -> ColourScale:
        return ColourScale(self.pulldown.abundance_title or "", self.pulldown.abundances)

    def _colours(self, abundances: Floats) -> Ints:
        if self.pulldown.abundance_title:
            return self._scale.colours(abundances)
        return rgba([BLUE] * len(abundances))

    @property
    def _prey_legend(self) -> list[Key | Ramp]:
        return [self._scale.ramp if self.pulldown.abundance_title else Key("Prey", BLUE, Shape.CIRCLE)]

    def _name(self, finding: int) -> str:
        return self.pulldown.sets.names[self.found.complexes[finding]]

    def drawing(self, finding: int) -> Scene:
        pulldown, bait, seen = self.pulldown, self.found.lists[finding], self.found.seen[finding]
        genes = pulldown.sets.members[self.found.complexes[finding]]
        genes = genes[genes != pulldown.bait_genes[bait]]
        return bait_scene(
            title=f"{pulldown.baits[bait]}: {self._name(finding)}",
            labels=[*(pulldown.sets.labels[gene] for gene in genes.tolist()), pulldown.baits[bait]],
            seen=np.isin(genes, seen),
            colours=self._colours(pulldown.abundance(np.full(len(genes), bait), genes)),
            known=np.searchsorted(genes, self.known[np.isin(self.known, seen).all(axis=1)]),
            legend=self._prey_legend,
        )

    @cached_property
    def _short_names(self) -> tuple[str, list[str]]:
        """What all baits' names start with, such as the virus, and the rest of each."""
        baits = self.pulldown.baits
        start = baits[0].rpartition(" ")[0]
        if (
            len(baits) == 1
            or "bait" in start.casefold()
            or not all(bait.startswith(f"{start} ") for bait in baits)
        ):
            start = ""
        return start, [bait.removeprefix(start).strip() for bait in baits]

    def _baits_words(self, shown: int) -> str:
        start, count = self._short_names[0], len(self.pulldown.baits)
        return (f"{shown:,} of " if shown < count else "") + counted(count, f"{start} bait".strip())

    def map(self, room: Room) -> Chart:
        """Of the baits with the best findings, as many as a page can name."""
        sizes = self.pulldown.preys.sizes
        ranked = np.array(list(dict.fromkeys([*self.found.lists.tolist(), *np.flatnonzero(sizes).tolist()])))
        shown = np.sort(ranked[np.cumsum(sizes[ranked] + 2) - sizes[ranked] < _MOST_MAPPED])
        shared = np.bincount(self.pulldown.preys.indices) > 1
        tiles = [self._tile(bait, shared) for bait in shown.tolist()]
        legend = self._prey_legend
        if shared[self.pulldown.preys.take(shown).indices].any():
            legend.append(_SHARED_KEY)
        title = f"Preys of {self._baits_words(len(shown))}, grouped by complex (FDR ≤ {SIGNIFICANT})"
        return bait_map(title, tiles, {(u, v) for u, v in self.known.tolist()}, legend, room)

    def _tile(self, bait: int, shared: Bools) -> BaitTile:
        pulldown, found, labels = self.pulldown, self.found, self.pulldown.sets.labels
        genes, values = pulldown.preys[bait], pulldown.abundances[pulldown.preys.span(bait)]
        left = {
            gene: Prey(
                gene,
                labels[gene],
                colour,
                Shape.DIAMOND if shared[gene] else Shape.CIRCLE,
                f"{labels[gene]}: {cell_text(value)}".removesuffix(": "),
            )
            for gene, value, colour in zip(genes.tolist(), values, self._colours(values), strict=True)
        }
        left, groups = dict(sorted(left.items(), key=lambda item: item[1].label)), []
        leading = found.leading
        significant = (found.lists[leading] == bait) & (found.fdr[leading] <= SIGNIFICANT)
        for row in np.flatnonzero(significant).tolist():
            seen = set(found.seen[leading[row]].tolist())
            if len(free := [gene for gene in left if gene in seen]) > 1:
                groups.append(PreyGroup(self._name(leading[row]), row, [left.pop(gene) for gene in free]))
        rest = PreyGroup("", -1, list(left.values())[:_MOST_MAPPED])
        cut = f" ({len(left) - _MOST_MAPPED:,} more not shown)" * (len(left) > _MOST_MAPPED)
        return BaitTile(pulldown.baits[bait] + cut, [*groups, rest])

    def dot_plot(self, room: Room) -> Chart:
        """The complexes that lead for some bait, with a dot for every bait that has two of their subunits."""
        found, sets = self.found, self.pulldown.sets
        best = found.leading[found.fdr[found.leading] <= SIGNIFICANT]
        best = best if len(best) else found.leading[:10]
        baits = sorted(list(dict.fromkeys(found.lists[best].tolist()))[:_MOST_BAITS])
        best = best[np.isin(found.lists[best], baits)]
        best = best[np.sort(np.unique(found.complexes[best], return_index=True)[1])]
        shown = best[:_MOST_COMPLEXES]
        complexes = found.complexes[shown[np.argsort(found.lists[shown], kind="stable")]].tolist()
        dots = np.flatnonzero(np.isin(found.lists, baits) & np.isin(found.complexes, complexes))
        colours = self._colours(self.pulldown.median_abundances(found.lists[dots], found.seen.take(dots)))
        marks = [
            Mark(
                line=complexes.index(found.complexes[dot]),
                place=baits.index(found.lists[dot]),
                size=_dot_size(found.seen.sizes[dot] / sets.members.sizes[found.complexes[dot]]),
                colour=colour,
                shape=Shape.CIRCLE if found.fdr[dot] <= SIGNIFICANT else Shape.RING,
                tip=f"{', '.join(sets.labels_of(found.seen[dot]))} (FDR {found.fdr[dot]:.1g})",
                row=int(np.searchsorted(found.leading, found.heads[dot])),
                note=str(found.seen.sizes[dot]),
            )
            for dot, colour in zip(dots.tolist(), colours, strict=True)
        ]
        legend = [
            *(self._prey_legend if self.pulldown.abundance_title else []),
            Key("All subunits seen", GREY, Shape.CIRCLE, size=_dot_size(1) * MARK * room.font_size),
            Key("A quarter seen", GREY, Shape.CIRCLE, size=_dot_size(0.25) * MARK * room.font_size),
            Key(f"FDR ≤ {SIGNIFICANT} against {self.background.description}", GREY, Shape.CIRCLE),
            *([Key("Higher FDR", GREY, Shape.RING)] if (found.fdr[dots] > SIGNIFICANT).any() else []),
        ]
        what = f"{len(shown)} of {len(best):,} complexes" if len(best) > len(shown) else "Complexes"
        return grid_chart(
            f"{what} pulled down by {self._baits_words(len(baits))}: subunits seen (total in brackets)",
            [f"{sets.names[number]} ({sets.members.sizes[number]})" for number in complexes],
            [self._short_names[1][bait] for bait in baits],
            marks,
            legend,
            room,
        )


def _dot_size(share: float) -> float:
    return 0.3 + 0.65 * share
