"""Set all the words on a scene, once for every painter: labels, the names of outlines, and captions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows
from ppigui.drawing.framing import Framing, halo_sizes
from ppigui.drawing.labels import GAP, NO_BOXES, distance_to, is_free, place_labels
from ppigui.drawing.lettering import (
    LINE,
    MOST_LABELS,
    Lettering,
    Typeface,
    Words,
    caption_words,
    text_extents,
)
from ppigui.drawing.outline_names import place_names
from ppigui.drawing.outlines import MARGIN, hulls
from ppigui.drawing.scene import Scene
from ppigui.drawing.shapes import CORNERS
from ppigui.drawing.spreading import spread

_TITLE_SIZE = 0.93
_EASY, _TIGHT = 0.33, 0.8
"""The shares of the area that nodes with their labels fill when they are easily spread, and at the most."""


def letter(
    scene: Scene,
    frame: Framing,
    area: tuple[float, float],
    typeface: Typeface,
    point: float,
    covered: Floats = NO_BOXES,
) -> Lettering:
    """`point` is a point in the painter's unit. No text goes into the `covered` boxes."""
    setter = _Setter(scene, frame, area, typeface, point, covered)
    if typeface.smallest is None or scene.labels_withheld or len(setter.seen) > MOST_LABELS:
        return setter.with_drags(setter.in_place(typeface.size))
    tried = []
    for attempt in setter.attempts(np.linspace(typeface.size, typeface.smallest, 5).tolist()):
        tried.append(
            ((attempt.left_out, len(attempt.away) + len(setter.named) - len(attempt.titles)), attempt)
        )
        if not any(tried[-1][0]):
            break
    return setter.with_drags(min(tried, key=lambda each: each[0])[1])


def load_kernels() -> None:
    """For a worker to call, so that the first small drawing does not keep the window waiting for numba."""
    centres = np.zeros((1, 2))
    boxes = place_labels(centres, np.ones(1), np.zeros(1, int), np.ones((1, 2)), (9, 9))
    _leader(boxes[0], centres[0], 1)
    spread(centres, np.ones((1, 2)), (9, 9), 0, lambda middles: None)


def area_for_labels(scene: Scene, typeface: Typeface) -> float:
    """The square points in which every protein in view is easily named."""
    nodes, size = scene.nodes, typeface.smallest or typeface.size
    seen = np.flatnonzero(nodes.sizes)
    texts = [(nodes.names or nodes.labels)[node] for node in seen[:MOST_LABELS].tolist()]
    widths = text_extents(typeface.width, texts, [False] * len(texts))[:, 0] + 1
    return float(widths.mean() * size * 3.2 * size * len(seen) / _EASY) if texts else 0


class _Setter:
    def __init__(
        self,
        scene: Scene,
        frame: Framing,
        area: tuple[float, float],
        typeface: Typeface,
        point: float,
        covered: Floats,
    ) -> None:
        nodes = scene.nodes
        self.scene, self.area, self.width, self.point = scene, area, typeface.width, point
        self.centres = frame(nodes.positions)
        self.polygons = [frame(each.points) for each in scene.outlines]
        self.named = [place for place, each in enumerate(scene.outlines) if each.name]
        self.captions = [
            caption_words(
                each,
                frame(np.array([each.x, each.y])),
                self.width,
                typeface.size if each.size is None else each.size * point,
            )
            for each in scene.captions
        ]
        if typeface.smallest:  # Unlike a view, a figure cannot be panned to the rest of the user's text.
            self.captions = [
                _moved_inside(words, area) if each.size is None else words
                for each, words in zip(scene.captions, self.captions, strict=True)
            ]
        self.covered = np.concatenate([covered, np.reshape([each.box for each in self.captions], (-1, 4))])

        # From here on, a node is its place in `seen`.
        self.seen = seen = np.flatnonzero(nodes.sizes)
        self.radii = (
            halo_sizes(nodes)[seen] * point * np.where(np.isin(nodes.shapes[seen], list(CORNERS)), 0.6, 0.5)
        )
        self.bold, self.pinned = (
            np.zeros(len(seen), bool) if marks is None else marks[seen]
            for marks in (nodes.bold, nodes.pinned)
        )
        labelled = np.flatnonzero(np.array(nodes.labels, object)[seen]) if nodes.labels else seen[:0]
        ranks = (-self.radii, ~self.bold, ~self.pinned)
        self.order = labelled[np.lexsort([rank[labelled] for rank in ranks])][:MOST_LABELS]
        self.wanted = len(labelled) + scene.labels_withheld
        self.texts = [nodes.labels[node] for node in seen[self.order].tolist()]
        self.label_shapes = text_extents(self.width, self.texts, self.bold[self.order].tolist())
        self.title_size = 1 if typeface.smallest else _TITLE_SIZE  # Nothing may go below the smallest.
        names = [scene.outlines[place].name for place in self.named]
        self.title_shapes = text_extents(self.width, names, [True] * len(names)) * self.title_size
        self.outward = self._outward() if len(self.order) else np.zeros(0)

    def attempts(self, sizes: list[float]) -> Iterator[Lettering]:
        """From the least change to the drawing to the most."""
        yield from map(self.in_place, sizes[:2])
        for size in sizes:
            fill = self._plots(size)[0].prod(axis=1).sum() / np.prod(self.area)
            if fill < (_TIGHT if size == sizes[-1] else _EASY):
                yield self.with_room(size)
        yield self.in_place(sizes[-1])

    def in_place(self, size: float) -> Lettering:
        """Pinned labels have the first choice, then the names of outlines, then the other labels."""
        centres, first = self.centres[self.seen], int(self.pinned[self.order].sum())
        boxes = self._label_boxes(centres, size, slice(first), self.covered, insist=True)
        dragged = self._dragged_boxes(
            self.centres, self.seen[self.order[:first]], self.label_shapes[:first] * size
        )
        titles, joints = self._title_boxes(
            centres, self.polygons, size, np.concatenate([self.covered, boxes, dragged])
        )
        rest = self._label_boxes(
            centres, size, slice(first, None), np.concatenate([self.covered, boxes, titles])
        )
        return self._lettering(centres, self.polygons, np.concatenate([boxes, rest]), titles, joints, size)

    def with_drags(self, lettering: Lettering) -> Lettering:
        """Dragged labels go where they were put, and only those that they cover make way."""
        offsets, labels = self.scene.nodes.label_offsets, lettering.labels
        if offsets is None or not labels:
            return lettering
        nodes, boxes = np.array([each.node for each in labels]), np.array([each.box for each in labels])
        extents, dragged = boxes[:, 2:] - boxes[:, :2], ~np.isnan(offsets[nodes, 0])
        boxes[dragged] = self._dragged_boxes(lettering.centres, nodes, extents)
        hit = _overlap(boxes, boxes[dragged]) & ~dragged
        slots, centres = np.searchsorted(self.seen, nodes), lettering.centres[self.seen]
        taken = np.concatenate(
            [self.covered, boxes[~hit], np.reshape([each.box for each in lettering.titles], (-1, 4))]
        )
        boxes[hit] = place_labels(
            centres, self.radii, slots[hit], extents[hit], self.area, taken=taken, insist=True
        )
        moved = [
            replace(each, box=tuple(box.tolist()), leader=_leader(box, centres[slot], self.radii[slot]))
            for each, box, slot in zip(labels, boxes, slots, strict=True)
            if box[0] == box[0]
        ]
        return replace(lettering, labels=moved, left_out=lettering.left_out + len(labels) - len(moved))

    def _dragged_boxes(self, centres: Floats, nodes: Ints, extents: Floats) -> Floats:
        """Of those of the nodes whose labels were dragged."""
        if (offsets := self.scene.nodes.label_offsets) is None:
            return NO_BOXES
        corners = np.clip(centres[nodes] + offsets[nodes] * self.point - extents / 2, 0, self.area - extents)
        return np.hstack([corners, corners + extents])[~np.isnan(offsets[nodes, 0])]

    def with_room(self, size: float) -> Lettering:
        """Each node with its label above or below it gets a plot of its own, and so does each name."""
        extents, shifts = self._plots(size)
        count, slots = len(self.seen), np.full(len(self.centres), -1)
        slots[self.seen] = np.arange(count)
        groups = [slots[:0] if each.members is None else slots[each.members] for each in self.scene.outlines]
        groups = [group[group >= 0] for group in groups]

        def keep_names_above(middles: Floats) -> None:
            for row, place in enumerate(self.named, count):
                group = groups[place]
                tops = middles[group] - extents[group] * (0, 0.5) if len(group) else self.polygons[place]
                middles[row] = tops[:, 0].mean(), tops[:, 1].min() - extents[row, 1] * 0.4

        fixed = self.covered.reshape(-1, 2, 2).mean(axis=1)
        middles = np.concatenate(
            [self._stretched(extents[:count]) + shifts, np.zeros((len(self.named), 2)), fixed]
        )
        middles = spread(middles, extents, self.area, len(fixed), keep_names_above)
        centres, polygons = middles[:count] - shifts, list(self.polygons)
        margin = (float(self.radii.max()) + 0.5 * size) / MARGIN
        for place, group in enumerate(groups):
            if len(group):
                polygons[place] = hulls(Rows.from_sets([group]), centres, margin)[0]

        kept = middles[count : count + len(self.named)]
        titles = np.hstack([kept - self.title_shapes * size / 2, kept + self.title_shapes * size / 2])
        discs = np.hstack([centres - self.radii[:, None], centres + self.radii[:, None]])
        for row, box in enumerate(titles):  # Where the plots have jammed, a name gives way.
            if not is_free(box, np.array(self.area, float), titles[:row]) or _overlap(discs, box[None]).any():
                box[:] = np.nan
        taken = np.concatenate([self.covered, titles])
        boxes = self._label_boxes(centres, size, slice(None), taken)
        if np.isnan(boxes).any():  # One has taken another's plot, so all keep to their own.
            sides = np.sign(shifts[self.order, 1]) * np.pi / 2
            boxes = self._label_boxes(centres, size, slice(None), taken, sides, insist=True)
        closer, joints = self._title_boxes(centres, polygons, size, np.concatenate([self.covered, boxes]))
        for row in np.flatnonzero(~np.isnan(closer[:, 0]) & np.isnan(joints[:, 0])).tolist():
            if not _overlap(np.delete(titles, row, axis=0), closer[row, None]).any():
                titles[row] = closer[row]
        return self._lettering(centres, polygons, boxes, titles, joints * np.nan, size)

    def _stretched(self, extents: Floats) -> Floats:
        """The nodes' centres, drawn out to the edges of the area as far as that keeps their shapes."""
        centres = self.centres[self.seen]
        if self.captions:  # They were put beside something.
            return centres
        low, high = centres.min(axis=0), centres.max(axis=0)
        factors = np.maximum((self.area - 2 * extents.mean(axis=0)) / np.maximum(high - low, 1), 1)
        return (centres - (low + high) / 2) * np.minimum(factors, 1.35 * factors.min()) + np.divide(
            self.area, 2
        )

    def _plots(self, size: float) -> tuple[Floats, Floats]:
        """The extents of the nodes' plots, the names' and the captions'; and where a node's lies from it."""
        labels, sides = np.zeros((len(self.seen), 2)), np.ones(len(self.seen))
        labels[self.order] = (self.label_shapes * (1, 1 + GAP)) * size
        sides[self.order] = np.where(np.sin(self.outward) < -0.3, -1, 1)
        nodes = np.column_stack([np.maximum(labels[:, 0], 2 * self.radii), labels[:, 1] + 2 * self.radii])
        others = [self.title_shapes * size, self.covered[:, 2:] - self.covered[:, :2]]
        padding = np.array([0.7, 0.55]) * size
        return np.concatenate([nodes, *others]) + padding, np.outer(sides * labels[:, 1] / 2, (0, 1))

    def _label_boxes(
        self,
        centres: Floats,
        size: float,
        part: slice,
        taken: Floats,
        sides: Floats | None = None,
        *,
        insist: bool = False,
    ) -> Floats:
        order, extents = self.order[part], self.label_shapes[part] * size
        outward = self.outward[part] if sides is None else sides
        return place_labels(
            centres, self.radii, order, extents, self.area, taken=taken, outward=outward, insist=insist
        )

    def _title_boxes(
        self, centres: Floats, polygons: list[Floats], size: float, taken: Floats
    ) -> tuple[Floats, Floats]:
        named = [polygons[place] for place in self.named]
        return place_names(
            named, self.title_shapes * size, size * LINE, centres, self.radii, self.area, self.covered, taken
        )

    def _lettering(
        self,
        centres: Floats,
        polygons: list[Floats],
        boxes: Floats,
        titles: Floats,
        joints: Floats,
        size: float,
    ) -> Lettering:
        labels = [
            Words(
                text,
                tuple(box.tolist()),
                size,
                bool(self.bold[node]),
                int(self.seen[node]),
                _leader(box, centres[node], self.radii[node]),
            )
            for text, node, box in zip(self.texts, self.order.tolist(), boxes, strict=True)
            if box[0] == box[0]
        ]
        outlines = (self.scene.outlines[place] for place in self.named)
        names = [
            Words(
                outline.name,
                tuple(box.tolist()),
                size * self.title_size,
                True,
                -1,
                None if np.isnan(joint[0]) else _leader(box, joint, 0),
                outline,
            )
            for outline, box, joint in zip(outlines, titles, joints, strict=True)
            if box[0] == box[0]
        ]
        everyone = self.centres.copy()
        everyone[self.seen] = centres
        return Lettering(
            everyone, polygons, labels, names, self.captions, self.wanted - len(labels), self.point
        )

    def _outward(self) -> Floats:
        """The angle at which each label is furthest from its node's links, or else from the middle."""
        places, ends = self.centres @ (1, 1j), self.scene.links.ends
        away = (places - complex(*self.area) / 2) / sum(self.area)
        if len(ends) <= 20_000:
            along = places[ends[:, 0]] - places[ends[:, 1]]
            along /= np.maximum(np.abs(along), 1e-9)
            np.add.at(away, ends[:, 0], along)
            np.subtract.at(away, ends[:, 1], along)
        return np.angle(away[self.seen[self.order]])


def _moved_inside(words: Words, area: tuple[float, float]) -> Words:
    corner, extent = np.array(words.box[:2]), np.subtract(words.box[2:], words.box[:2])
    corner = np.maximum(np.minimum(corner, area - extent), 0)
    return replace(words, box=tuple(np.append(corner, corner + extent).tolist()))


def _overlap(boxes: Floats, others: Floats) -> Bools:
    """Whether each box overlaps any of the others."""
    across, down = np.moveaxis(
        (boxes[:, None, :2] < others[:, 2:]) & (others[:, :2] < boxes[:, None, 2:]), 2, 0
    )
    return (across & down).any(axis=1)


def _leader(box: Floats, centre: Floats, radius: float) -> tuple[float, float, float, float] | None:
    if (distance := distance_to(box, *centre)) < radius + 2 * GAP * (box[3] - box[1]):
        return None
    end = np.clip(centre, box[:2], box[2:])
    (x0, y0), (x1, y1) = (centre + (end - centre) * radius / distance).tolist(), end.tolist()
    return x0, y0, x1, y1
