"""The scene of a network: one window on it, with sizes, ink and labels that suit the zoom."""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import (
    FADED,
    Focus,
    LinkAppearance,
    ProteinAppearance,
    link_appearance,
    protein_appearance,
)
from ppigui.drawing.collapsed import collapse
from ppigui.drawing.lettering import MOST_LABELS
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.outlines import COLOURS, hulls, spacing_of, wrapped_name
from ppigui.drawing.palette import GREY
from ppigui.drawing.placement import Placement, widened, window_around
from ppigui.drawing.raster import Viewport
from ppigui.drawing.scene import Key, Links, Nodes, Outline, Scene, Shape
from ppigui.drawing.style import COMPLEX, Style

INK = 0.11
"""The mean opacity that plain links may give to the part of the picture that they cover."""
LABELLED_FROM = 11
"""The points between close proteins from which they have labels."""
AREA_PER_NAME = 12000
"""The square points for each complex that is named."""
AREA_PER_LABEL, AREA_PER_PIN = 350, 500
"""And for each protein, if all are to be named; and for each that must be."""
LONGEST_LABEL = 34


@dataclass(frozen=True, eq=False)
class StyledNetwork:
    """All about a drawing that does not depend on the window."""

    placement: Placement
    style: Style
    focus: Focus
    proteins: ProteinAppearance
    links: LinkAppearance
    outlined: tuple[Ints, Floats]
    """Complexes and their polygons: the selected ones, whole, and then the rest by prominence."""

    def scene(self, window: Viewport, size: tuple[float, float]) -> Scene:
        """What lies in the `window`, which has the shape of `size` (in points)."""
        placement, appearance = self.placement, self.proteins
        left, top, right, bottom = window
        scale = size[0] / (right - left)
        room = scale * placement.spacing
        # Zooming in opens the gaps faster than it grows the proteins, which makes way for labels.
        diameter = max(min(room, 4 + 0.25 * room, 20), 1.3) * self.style.protein_scale
        x, y, margin = *placement.positions.T, diameter / scale
        inside = placement.shown & (x > left - margin) & (x < right + margin)
        inside &= (y > top - margin) & (y < bottom + margin)
        links = self._links(inside, scale, size, float(np.clip(room / 18, 0.5, 1.1)))

        labelled, pinned = self._labelled(inside, room, size[0] * size[1])
        labels = np.full(len(x), "", object)
        texts = (
            np.where(
                pinned & (appearance.labels == ""), np.array(placement.data.labels, object), appearance.labels
            )
            if pinned.any()
            else appearance.labels
        )
        labels[labelled] = [_short(text) for text in texts[labelled]]
        colours = appearance.colours.copy()
        colours[~inside, 3] = 0
        nodes = Nodes(
            positions=placement.positions,
            colours=colours,
            sizes=np.where(inside, appearance.sizes * diameter, 0),
            shapes=appearance.shapes,
            labels=tuple(labels),
            bold=appearance.selected | appearance.marks.bold,
            names=tuple(placement.data.labels),
            pinned=pinned,
            haloed=np.bincount(self.focus.proteins, minlength=len(x)) > 0,
            label_offsets=appearance.marks.label_offsets,
        )
        sized = [
            Key(words, GREY, Shape.CIRCLE, size=each * min(diameter, 10))
            for words, each in appearance.size_keys
            if diameter >= 4
        ]
        legend = (*appearance.legend, *sized, *self.links.legend) if self.style.legend else ()
        withheld = int(np.count_nonzero(inside & ~labelled)) if self.style.label_by else 0
        outlines, captions = self._outlines(window, size), self.style.captions
        return Scene(
            nodes, links, outlines, legend, window=window, captions=captions, labels_withheld=withheld
        )

    def _labelled(self, inside: Bools, room: float, area: float) -> tuple[Bools, Bools]:
        """The proteins that are offered a label, and those of them that must have it.

        Selected and marked proteins must, unless there are more of them than the picture could ever name.
        """
        appearance, pinned = self.proteins, np.zeros(len(inside), bool)
        for wanted in (appearance.marks.pinned, appearance.selected, appearance.marks.bold):
            if np.count_nonzero(more := pinned | wanted & inside) <= min(area / AREA_PER_PIN, MOST_LABELS):
                pinned = more
        if np.count_nonzero(inside) <= min(area / AREA_PER_LABEL, MOST_LABELS):
            return inside, pinned
        if room < LABELLED_FROM:
            return pinned, pinned
        # Faded ones need a close view, or no selection in it.
        distracting = appearance.faded & ((inside & appearance.selected).any() and room < 4 * LABELLED_FROM)
        return pinned | inside & ~distracting, pinned

    def _links(self, inside: Bools, scale: float, size: tuple[float, float], width: float) -> Links:
        """Links that only pass through the window are left out, and those that leave it are faint."""
        appearance = self.links
        ends_inside = inside.view(np.uint8).take(appearance.ends)
        anchors = ends_inside[:, 0] + ends_inside[:, 1]
        seen = np.flatnonzero(anchors)

        def of_seen(values: np.ndarray) -> np.ndarray:
            return values.copy() if len(seen) == len(values) else values.take(seen, axis=0)

        forward, widths = (
            np.flatnonzero(of_seen(appearance.forward)),
            of_seen(appearance.widths) * np.float32(width),
        )
        weights = of_seen(appearance.weights) * np.array([0, 0.3, 1], np.float32).take(of_seen(anchors))
        areas = np.minimum(of_seen(appearance.lengths) * np.float32(scale), np.float32(size[1])) * widths
        positions, ends = self.placement.positions, of_seen(appearance.ends)
        covered = max(_covered(positions[inside] * scale, size), size[0] * size[1] / 5)
        budget = INK * (1.6 if appearance.coloured else 1) * covered
        opacity = _opacities(weights, areas, budget, 0.85 if appearance.coloured else 0.55)
        if self.proteins.faded.any():
            opacity *= FADED
        reached = positions[ends[forward[:: len(forward) // 2000 + 1]].ravel()] * scale
        budget = (
            min(5 * INK * _covered(reached, size), 1.5 * INK * covered) + 20 * scale * self.placement.spacing
        )
        opacity[forward] = _opacities(np.sqrt(weights[forward]), areas[forward], budget, 0.6)
        opacity = np.minimum(opacity * np.float32(self.style.edge_strength), 1)

        # A byte cannot tell faint opacities apart, so those become thin lines instead.
        alpha = np.maximum(opacity, np.float32(0.12))
        colours = of_seen(appearance.colours)
        colours[:, 3] = alpha * 255
        heads = None if appearance.heads is None else of_seen(appearance.heads)
        return Links(ends, colours, widths * opacity / alpha, of_seen(appearance.dashes), heads=heads)

    def _outlines(self, window: Viewport, size: tuple[float, float]) -> tuple[Outline, ...]:
        """Those in the window, with names for as many of the first as there is room for."""
        data, (numbers, polygons) = self.placement.data, self.outlined
        seen = ((polygons.max(axis=1) > window[:2]) & (polygons.min(axis=1) < window[2:])).all(axis=1)

        tinted = self.style.colour_by == COMPLEX
        full, together = 0.16 if tinted else 0.12, self.placement.regions.together
        dimmed = 0.4 * full if self.proteins.faded.any() else full
        holding = set(together.owners[np.isin(together.indices, self.focus.proteins)].tolist())
        outlines, named, chosen = [], set[str](), set(self.focus.complexes.tolist())
        for place in np.flatnonzero(seen)[:3000].tolist():
            number = int(numbers[place])
            is_chosen = number in chosen
            name = ""
            if len(named) <= size[0] * size[1] / AREA_PER_NAME and data.title_of(number) not in named:
                named.add(data.title_of(number))
                name = wrapped_name(data.title_of(number))
            colour = COLOURS[self.placement.regions.colours[number]] if tinted else GREY
            members = (self.placement.members if is_chosen else together)[number]
            opacity = 0.2 if is_chosen else full if number in holding else dimmed
            outlines.append(Outline(polygons[place], colour, name, opacity, members))
        return tuple(outlines)


def styled_network(placement: Placement, style: Style, focus: Focus, progress: Progress) -> StyledNetwork:
    proteins, links = (
        protein_appearance(placement, style, focus),
        link_appearance(placement, style, focus, progress),
    )
    regions, chosen = placement.regions, focus.complexes[placement.members.sizes[focus.complexes] > 0]
    others = ~np.isin(regions.outlined, chosen) & style.outlines
    whole = hulls(placement.members.take(chosen), placement.positions, placement.spacing)
    outlined = np.append(chosen, regions.outlined[others]), np.concatenate([whole, regions.polygons[others]])
    return StyledNetwork(placement, style, focus, proteins, links, outlined)


def network_scene(
    data: NetworkData,
    positions: Floats,
    style: Style,
    size: tuple[float, float],
    *,
    focus: Focus | None = None,
    only: Ints | None = None,
    window: Viewport | None = None,
    progress: Progress | None = None,
) -> Scene:
    """The network as the window would show it in an area of `size` points: all of it, or a `window` on it."""
    placement = Placement(data, positions, spacing_of(positions), only)
    focus, progress = focus or Focus(), progress or Progress()
    if style.collapsed and len(data.members):
        complex_map = collapse(placement, style)
        placement, style, focus = (
            complex_map.placement,
            complex_map.style_for(style),
            complex_map.focus_for(focus),
        )
    anchors = np.reshape([(each.x, each.y) for each in style.captions], (-1, 2))
    if window:
        window = widened(window, size)
    else:
        content = np.concatenate(
            [placement.positions[placement.shown], anchors if only is None else anchors[:0]]
        )
        window = window_around(content, placement.spacing, size)
    # On a page, text from outside the window would fall on other panels.
    in_view = ((anchors >= window[:2]) & (anchors <= window[2:])).all(axis=1)
    style = replace(style, captions=tuple(style.captions[each] for each in np.flatnonzero(in_view)))
    return styled_network(placement, style, focus, progress).scene(window, size)


def _covered(points: Floats, size: tuple[float, float]) -> float:
    """Roughly the area over which the points spread within the picture."""
    spread = 4 * np.pi * points.std(axis=0).prod() if len(points) else 0
    return min(float(spread), size[0] * size[1])


def _opacities(weights: Floats, areas: Floats, budget: float, most: float) -> Floats:
    """In proportion to the weights, and together using no more than the budget of ink."""
    gain = budget / max(float((weights * areas).sum()), 1e-9)
    return np.minimum(weights * np.float32(min(gain, 4)), np.float32(most))


def _short(text: str) -> str:
    return (
        text
        if len(text) <= LONGEST_LABEL or "\n" in text[: LONGEST_LABEL + 1]
        else text[: LONGEST_LABEL - 1].rstrip() + "…"
    )
