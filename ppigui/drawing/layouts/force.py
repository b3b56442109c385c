"""A force layout in which modules separate.

Proteins move under the forces of t-SNE (van der Maaten and Hinton 2008), with each edge as strong as its ends
have partners in common. Modules contract to clumps. Each protein then claims a unit of area, which swells the
clumps to discs and leaves the space between them. Small parts are drawn by their path lengths instead.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.complex_scene import small_layout
from ppigui.drawing.layouts.packing import ASPECT, packed, separated
from ppigui.drawing.layouts.repulsion import repulsion, tree_order
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.neighbourhoods import common_neighbours

SMALL = 50
"""The most proteins in a part that is drawn by its path lengths."""
GATHERING, SETTLING, SWELLING = 140, 180, 50
"""Steps: with attraction exaggerated, with the true forces, and of claiming area."""
OPEN_SPACE, OWN_SPACE = 1.8, 1.1
"""The area for each protein that lies between modules, and that it takes up itself."""


def force_layout(
    network: Network, seed: int, progress: Progress, show: Callable[[Floats], None] | None = None
) -> Floats:
    random = np.random.default_rng(seed)
    parts = component_labels(network.protein_count, network.edges)
    sizes = np.bincount(parts)[parts]
    positions = np.zeros((network.protein_count, 2))
    small = np.flatnonzero(sizes <= SMALL)
    small_parts = Rows.from_pairs(parts[small], small, network.protein_count)
    positions[small_parts.indices] = _by_path_lengths(network, small_parts, progress)

    large = np.flatnonzero(sizes > SMALL)
    if len(large):
        inner = sizes[network.edges[:, 0]] > SMALL
        ends = (np.cumsum(sizes > SMALL, dtype=np.int32) - 1)[network.edges[inner]]
        # The small parts go beside these, so only without them is there width to spare.
        stretch = max(ASPECT * (len(large) / len(sizes)) ** 2, 1) ** np.array([0.5, -0.5])
        steps = _steps(ends, _affinities(network, progress)[inner], len(large), stretch, random)
        for step, points in enumerate(steps):
            progress.update(step, GATHERING + SETTLING + SWELLING)
            if show and step % 20 == 10:
                swelling = step >= GATHERING + SETTLING
                positions[large] = points if swelling else _scaled(points, OPEN_SPACE + OWN_SPACE) * stretch
                show(packed(positions, parts))
        positions[large] = points
    return separated(packed(positions, parts), progress)


def _affinities(network: Network, progress: Progress) -> Floats:
    """(common neighbours + 0.3) / sqrt(deg × deg), damped where an end has many strong ties."""
    u, v = network.edges.T
    degrees = network.degrees
    ties = (common_neighbours(network, progress=progress) + 0.3) / np.sqrt(degrees[u] * degrees[v])
    totals = np.bincount(u, ties, len(degrees)) + np.bincount(v, ties, len(degrees))
    damping = np.maximum(totals, 1e-12) ** -0.6
    ties *= damping[u] + damping[v]
    return ties.astype(np.float32)


def _steps(
    ends: Ints, affinities: Floats, count: int, stretch: Floats, random: np.random.Generator
) -> Iterator[Floats]:
    affinities = affinities * (count / 2 / affinities.sum())
    points: Floats = random.normal(0, 1, (count, 2)).astype(np.float32)
    velocity = np.zeros_like(points)
    # A hub is pulled from many sides. As heavy as its pull is strong, it cannot overshoot.
    inertia = np.bincount(ends.ravel(), np.repeat(affinities, 2), count).astype(np.float32)[:, None] + 0.2
    # Repulsion takes most of the time, and among very many points it changes slowly.
    stride = min(1 + count // 40_000, 4)
    for step in range(GATHERING + SETTLING):
        if step % (stride if step < GATHERING + 40 else 2 * stride) == 0:
            order = tree_order(points)
        if step % stride == 0:
            push, total = repulsion(points, order, 1.0, squared=True)
        exaggeration = float(np.interp(step, [GATHERING / 2, GATHERING], [4, 1.4]))
        pull = np.zeros_like(points)
        _attract(points, ends, affinities, pull)
        velocity = 0.9 * velocity + (pull + push * (count / total / exaggeration)) / inertia
        points = points + velocity
        yield points

    # Every protein is a source in an incompressible flow, so any region grows by the area of those in it.
    points = (_scaled(points, OPEN_SPACE) * stretch + random.normal(0, 0.02, points.shape)).astype(np.float32)
    for area in np.diff(np.geomspace(1e-4, OWN_SPACE, SWELLING // min(stride, 2) + 1)).tolist():
        flow, _ = repulsion(points, tree_order(points), area / 2, squared=False)
        points = points + flow * (area / (2 * np.pi))
        yield points


def _scaled(points: Floats, area_each: float) -> Floats:
    """Centred, with stragglers drawn in, and as wide as a disc with this area for each point."""
    centred = points - points.mean(axis=0)
    radii = np.hypot(*centred.T)[:, None]
    centred /= np.cbrt(1 + (radii / (1.5 * np.quantile(radii, 0.6).item())) ** 3)
    return centred * np.sqrt(area_each * len(points) / (2 * np.pi) / np.square(centred).sum(axis=1).mean())


@kernel
def _attract(points: Floats, ends: Ints, affinities: Floats, pull: Floats) -> None:
    for edge in range(len(ends)):
        u, v = np.uint32(ends[edge, 0]), np.uint32(ends[edge, 1])
        dx, dy = points[v, 0] - points[u, 0], points[v, 1] - points[u, 1]
        strength = affinities[edge] / (np.float32(1) + dx * dx + dy * dy)
        pull[u, 0] += strength * dx
        pull[u, 1] += strength * dy
        pull[v, 0] -= strength * dx
        pull[v, 1] -= strength * dy


def _by_path_lengths(network: Network, parts: Rows, progress: Progress) -> Floats:
    """A position for each entry of `parts.indices`. Most small parts are alike, and are drawn once."""
    owners, places = np.full((2, network.protein_count), -1)
    owners[parts.indices] = parts.owners
    places[parts.indices] = np.arange(len(parts.indices)) - parts.indptr[parts.owners]
    u, v = network.edges[owners[network.edges[:, 0]] >= 0].T
    pairs = Rows.from_pairs(owners[u], places[u] * SMALL + places[v], len(parts))
    positions = np.zeros((len(parts.indices), 2))
    drawn: dict[bytes, Floats] = {}
    for part in np.flatnonzero(pairs.sizes).tolist():
        if (shape := pairs[part].tobytes()) not in drawn:
            progress.check()
            points = small_layout(int(parts.sizes[part]), np.column_stack(np.divmod(pairs[part], SMALL)))
            nearest = np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1]
            drawn[shape] = points * 1.2 / np.median(nearest)
        positions[parts.span(part)] = drawn[shape]
    return positions
