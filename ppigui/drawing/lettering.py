"""All the words on a scene, set once for every painter: labels, the names of outlines, and captions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Bools, Floats, Rows
from ppigui.drawing.framing import Frame, halo_sizes
from ppigui.drawing.labels import GAP, NO_BOXES, distance_to, place_labels
from ppigui.drawing.outline_names import place_names
from ppigui.drawing.outlines import MARGIN, hulls
from ppigui.drawing.scene import Caption, Outline, Scene
from ppigui.drawing.shapes import CORNERS
from ppigui.drawing.spreading import spread

LINE, BASELINE = 1.17, 0.93
"""The height of a line of text, and its baseline below its top, in font sizes."""
MOST_LABELS = 500
_TITLE_SIZE = 0.93
_EASY, _TIGHT = 0.33, 0.8
"""The shares of the area that nodes with their labels fill when they are easily spread, and at the most."""


@dataclass(frozen=True)
class Typeface:
    width: Callable[[str, bool], float]
    """Of a text, bold or not, at size 1."""
    size: float
    smallest: float | None = None
    """If given, labels may shrink this far, and nodes may move, so that every one is named."""


@dataclass(frozen=True)
class Words:
    """Lines of text, centred in a box."""

    text: str
    box: tuple[float, float, float, float]
    size: float
    bold: bool = False
    node: int = -1
    leader: tuple[float, float, float, float] | None = None
    """The two ends of a line from the node to a label that is not beside it."""
    outline: Outline | None = None
    upright: bool = False

    def holds(self, x: float, y: float) -> bool:
        return self.box[0] <= x <= self.box[2] and self.box[1] <= y <= self.box[3]

    def lines(self, width: Callable[[str, bool], float]) -> list[tuple[float, float, str]]:
        """The start of each line's baseline, and its text."""
        left, top, right, bottom = self.box
        if self.upright:
            return [(left + BASELINE * self.size, bottom, self.text)]
        return [
            (
                (left + right - width(line, self.bold) * self.size) / 2,
                top + (number * LINE + BASELINE) * self.size,
                line,
            )
            for number, line in enumerate(self.text.split("\n"))
        ]


@dataclass(frozen=True, eq=False)
class Lettering:
    """A scene as it is to be painted, in the painter's unit."""

    centres: Floats
    polygons: list[Floats]
    """One for each outline."""
    labels: list[Words]
    titles: list[Words]
    captions: list[Words]
    left_out: int
    """Proteins in view that have no label."""
    point: float

    @property
    def words(self) -> list[Words]:
        return [*self.titles, *self.labels, *self.captions]

    def offset_of(self, label: Words, shift: tuple[float, float]) -> tuple[float, float]:
        """In points, from its node to its middle once it has been dragged so far."""
        x, y = (
            (np.reshape(label.box, (2, 2)).mean(axis=0) + shift - self.centres[label.node]) / self.point
        ).tolist()
        return x, y

    @property
    def away(self) -> list[Words]:
        """Those at the end of a line."""
        return [each for each in self.words if each.leader]


def letter(
    scene: Scene,
    frame: Frame,
    area: tuple[float, float],
    typeface: Typeface,
    point: float,
    covered: Floats = NO_BOXES,
) -> Lettering:
    """`point` is a point in the painter's unit. No text goes into the `covered` boxes."""
    setter = _Setter(scene, frame, area, typeface, point, covered)
    if typeface.smallest is None or scene.labels_withheld or len(setter.seen) > MOST_LABELS:
        return setter.in_place(typeface.size)
    sizes = np.linspace(typeface.size, typeface.smallest, 5).tolist()
    for size in sizes[:2]:
        best = setter.in_place(size)
        if (
            not best.left_out
            and len(best.titles) == len(setter.named)
            and not any(each.leader and not setter.is_dragged(each.node) for each in best.words)
        ):
            return best
    for size in sizes:
        if setter.fill(size) < (_TIGHT if size == sizes[-1] else _EASY):
            if not (roomy := setter.with_room(size)).left_out:
                return roomy
            best = min(best, roomy, key=lambda each: each.left_out)
    return min(best, setter.in_place(sizes[-1]), key=lambda each: each.left_out)


def load_kernels() -> None:
    """For a worker to call, so that the first small drawing does not keep the window waiting for numba."""
    centres = np.zeros((1, 2))
    boxes = place_labels(centres, np.ones(1), np.zeros(1, int), np.ones((1, 2)), (9, 9))
    _leader(boxes[0], centres[0], 1)
    spread(centres, np.ones((1, 2)), (9, 9), lambda middles: None)


def area_for_labels(scene: Scene, typeface: Typeface) -> float:
    """The square points in which every protein in view is easily named."""
    nodes, size = scene.nodes, typeface.smallest or typeface.size
    seen = np.flatnonzero(nodes.sizes)
    texts = [(nodes.names or nodes.labels)[node] for node in seen[:MOST_LABELS].tolist()]
    widths = _shapes(typeface.width, texts, [False] * len(texts))[:, 0] + 1
    return float(widths.mean() * size * 3.2 * size * len(seen) / _EASY) if texts else 0


def caption_words(caption: Caption, at: Floats, width: Callable[[str, bool], float], size: float) -> Words:
    (length, height), (x, y) = (
        (_shapes(width, [caption.text], [caption.bold])[0] * size).tolist(),
        at.tolist(),
    )
    before = length * {"left": 0, "centre": 0.5, "right": 1}[caption.align]
    if caption.upright:
        box = (x - height / 2, y + before - length, x + height / 2, y + before)
    else:
        box = (x - before, y - height / 2, x - before + length, y + height / 2)
    return Words(caption.text, box, size, caption.bold, upright=caption.upright)


def _shapes(width: Callable[[str, bool], float], texts: list[str], bold: list[bool]) -> Floats:
    """Widths and heights at size 1."""
    blocks = zip((text.split("\n") for text in texts), bold, strict=True)
    shapes = [(max(width(line, heavy) for line in lines), LINE * len(lines)) for lines, heavy in blocks]
    return np.reshape(shapes, (-1, 2))


class _Setter:
    def __init__(
        self,
        scene: Scene,
        frame: Frame,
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
        offsets = nodes.label_offsets
        self.offsets = np.full((len(seen), 2), np.nan) if offsets is None else offsets[seen] * point
        self.dragged: Bools = ~np.isnan(self.offsets[:, 0])
        labelled = np.flatnonzero(np.array(nodes.labels, object)[seen]) if nodes.labels else seen[:0]
        ranks = (-self.radii, ~self.bold, ~self.pinned, ~self.dragged)
        self.order = labelled[np.lexsort([rank[labelled] for rank in ranks])][:MOST_LABELS]
        self.wanted = len(labelled) + scene.labels_withheld
        self.texts = [nodes.labels[node] for node in seen[self.order].tolist()]
        self.label_shapes = _shapes(self.width, self.texts, self.bold[self.order].tolist())
        names = [scene.outlines[place].name for place in self.named]
        self.title_shapes = _shapes(self.width, names, [True] * len(names)) * _TITLE_SIZE
        self.outward = self._outward() if len(self.order) else np.zeros(0)

    def in_place(self, size: float) -> Lettering:
        """Pinned labels have the first choice, then the names of outlines, then the other labels."""
        centres, first = self.centres[self.seen], int((self.pinned | self.dragged)[self.order].sum())
        boxes = self._label_boxes(centres, size, slice(first), self.covered)
        titles, joints = self._title_boxes(
            centres, self.polygons, size, np.concatenate([self.covered, boxes])
        )
        rest = self._label_boxes(
            centres, size, slice(first, None), np.concatenate([self.covered, boxes, titles])
        )
        return self._lettering(centres, self.polygons, np.concatenate([boxes, rest]), titles, joints, size)

    def is_dragged(self, node: int) -> bool:
        return node in self.seen[self.dragged]

    def fill(self, size: float) -> float:
        return float(self._plots(size)[0].prod(axis=1).sum() / np.prod(self.area))

    def with_room(self, size: float) -> Lettering:
        """Each node with its label above or below it gets a plot of its own, and so does each name."""
        extents, shifts = self._plots(size)
        count, slots = len(self.seen), np.full(len(self.centres), -1)
        slots[self.seen] = np.arange(count)
        groups = [slots[:0] if each.members is None else slots[each.members] for each in self.scene.outlines]
        groups = [group[group >= 0] for group in groups]
        fixed = self.covered.reshape(-1, 2, 2)

        def keep_names_above(middles: Floats) -> None:
            for row, place in enumerate(self.named, count):
                group = groups[place]
                tops = middles[group] - extents[group] * (0, 0.5) if len(group) else self.polygons[place]
                middles[row] = tops[:, 0].mean(), tops[:, 1].min() - extents[row, 1] * 0.4
            middles[len(middles) - len(fixed) :] = fixed.mean(axis=1)

        middles = np.concatenate(
            [self._stretched(extents[:count]) + shifts, np.zeros((len(extents) - count, 2))]
        )
        middles = spread(middles, extents, self.area, keep_names_above)
        centres, polygons = middles[:count] - shifts, list(self.polygons)
        margin = (float(self.radii.max()) + 0.5 * size) / MARGIN
        for place, group in enumerate(groups):
            if len(group):
                polygons[place] = hulls(Rows.from_sets([group]), centres, margin)[0]

        kept = middles[count : count + len(self.named)]
        titles = np.hstack([kept - self.title_shapes * size / 2, kept + self.title_shapes * size / 2])
        taken = np.concatenate([self.covered, titles])
        boxes = self._label_boxes(centres, size, slice(None), taken, insist=False)
        if np.isnan(boxes).any():  # One has taken another's plot, so all keep to their own.
            sides = np.sign(shifts[self.order, 1]) * np.pi / 2
            boxes = self._label_boxes(centres, size, slice(None), taken, sides)
        closer, joints = self._title_boxes(centres, polygons, size, np.concatenate([self.covered, boxes]))
        for row in np.flatnonzero(~np.isnan(closer[:, 0]) & np.isnan(joints[:, 0])).tolist():
            others = np.delete(titles, row, axis=0)
            if not ((closer[row, :2] < others[:, 2:]) & (others[:, :2] < closer[row, 2:])).all(axis=1).any():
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
        insist: bool = True,
    ) -> Floats:
        order, extents = self.order[part], self.label_shapes[part] * size
        fixed = int(self.dragged[order].sum())
        corners = centres[order[:fixed]] + self.offsets[order[:fixed]] - extents[:fixed] / 2
        corners = np.clip(corners, 0, self.area - extents[:fixed])
        dragged = np.hstack([corners, corners + extents[:fixed]])
        rest = place_labels(
            centres,
            self.radii,
            order[fixed:],
            extents[fixed:],
            self.area,
            taken=np.concatenate([taken, dragged]),
            outward=(self.outward[part] if sides is None else sides)[fixed:],
            insistent=self.pinned & insist,
        )
        return np.concatenate([dragged, rest])

    def _title_boxes(
        self, centres: Floats, polygons: list[Floats], size: float, taken: Floats
    ) -> tuple[Floats, Floats]:
        named = [polygons[place] for place in self.named]
        return place_names(
            named, self.title_shapes * size, size * LINE, centres, self.radii, self.area, taken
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
                size * _TITLE_SIZE,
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


def _leader(box: Floats, centre: Floats, radius: float) -> tuple[float, float, float, float] | None:
    if (distance := distance_to(box, *centre)) < radius + 2 * GAP * (box[3] - box[1]):
        return None
    end = np.clip(centre, box[:2], box[2:])
    (x0, y0), (x1, y1) = (centre + (end - centre) * radius / distance).tolist(), end.tolist()
    return x0, y0, x1, y1
