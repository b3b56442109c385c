"""Links and nodes as pixels, for scenes too large to draw shape by shape.

Links add up as ink, so their order does not matter and a million faint ones show as a density.
"""

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads, kernel
from ppigui.core.progress import Progress
from ppigui.drawing.scene import Links, Nodes, Shape

Viewport = tuple[float, float, float, float]
"""Left, top, right and bottom, in the unit of the positions."""

BAND = 128
"""Rows of pixels that are drawn in one go."""
LINKS_AT_ONCE = 100_000
FAINTEST = 1 / 200
"""A link with less ink to a pixel than this is drawn as dots, further apart the fainter it is."""
_GAPS = (0, 0b1111000011110000, 0b1110111011101110, 0b1110111000000000, 0b1111000000000000)
"""For each `Dash`, which of every 16 points along a link have no ink."""


def rasterise_links(
    positions: Floats,
    links: Links,
    window: Viewport,
    size: tuple[int, int],
    pixels_per_point: float = 1.0,
    *,
    progress: Progress | None = None,
) -> Ints:
    """(height, width, 4) bytes of RGBA, not premultiplied, with the `window` filling `size` (width, height).

    Links are antialiased, and dashed where they say so. Their `shifts` are not applied.
    """
    width, height = size
    image = np.zeros((height, width, 4), np.uint8)
    progress, points = progress or Progress(), _in_pixels(positions, window, size)
    ends, colours, widths, dashes = (
        np.ascontiguousarray(links.ends, np.int32),
        np.ascontiguousarray(links.colours, np.uint8),
        np.multiply(links.widths, pixels_per_point, dtype=np.float32),
        np.ascontiguousarray(links.dashes, np.uint8),
    )

    def draw_band(top: int) -> None:
        band = image[top : top + BAND]
        ink = np.zeros(band.shape, np.float32)
        for start in range(0, len(ends), LINKS_AT_ONCE):
            progress.check()
            some = slice(start, start + LINKS_AT_ONCE)
            _add_ink(
                points,
                ends[some],
                colours[some],
                widths[some],
                dashes[some],
                float(pixels_per_point),
                top,
                ink,
            )
        _develop(ink.reshape(-1, 4), band.reshape(-1, 4))

    in_threads(draw_band, range(0, height, BAND), progress)
    return image


def rasterise_nodes(
    nodes: Nodes, window: Viewport, size: tuple[int, int], pixels_per_point: float = 1.0
) -> Ints:
    """As `rasterise_links`, but premultiplied. Later nodes cover earlier ones; stars are round."""
    image = np.zeros((size[1], size[0], 4), np.uint8)
    _stamp(
        _in_pixels(nodes.positions, window, size),
        np.ascontiguousarray(nodes.colours, np.uint8),
        np.multiply(nodes.sizes, pixels_per_point / 2, dtype=np.float32),
        np.ascontiguousarray(nodes.shapes, np.uint8),
        image,
    )
    return image


def _in_pixels(positions: Floats, window: Viewport, size: tuple[int, int]) -> Floats:
    left, top, right, bottom = window
    scale = (size[0] / (right - left), size[1] / (bottom - top))
    return np.ascontiguousarray((positions - (left, top)) * scale, np.float64)


@kernel
def _add_ink(
    points: Floats,
    ends: Ints,
    colours: Ints,
    widths: Floats,
    dashes: Ints,
    point: float,
    top: int,
    ink: Floats,
) -> None:
    """Walk each link along its longer axis `a`, and spread its ink across the other axis `b`."""
    rows, columns = ink.shape[0], ink.shape[1]
    for link in range(len(ends)):
        u, v = np.uint32(ends[link, 0]), np.uint32(ends[link, 1])
        a0, b0, a1, b1 = points[u, 0], points[u, 1] - top, points[v, 0], points[v, 1] - top
        reach = widths[link] + 1
        if (max(b0, b1) < -reach) | (min(b0, b1) > rows + reach) | (colours[link, 3] == 0):
            continue
        steep = abs(b1 - b0) > abs(a1 - a0)
        a_size, b_size = columns, rows
        if steep:
            a0, b0, a1, b1, a_size, b_size = b0, a0, b1, a1, rows, columns
        if a1 < a0:
            a0, b0, a1, b1 = a1, b1, a0, b0
        if not a1 - a0 > 1e-6:
            continue
        slope = (b1 - b0) / (a1 - a0) + 1e-12
        enters, leaves = a0 + (-reach - b0) / slope, a0 + (b_size + reach - b0) / slope
        first, last = max(a0, 0.0, min(enters, leaves)), min(a1, a_size, max(enters, leaves))
        if not first < last:
            continue

        stretch = np.sqrt(1 + slope * slope)
        half = max(widths[link] * stretch, 1.0) / 2
        opacity = colours[link, 3] / 255
        # The inverse of `_develop`, so that a link on its own comes out as opaque as it asks.
        strength = opacity / np.sqrt(1.02 - opacity * opacity) * min(widths[link] * stretch, 1.0)
        gap = FAINTEST * point / strength
        red, green, blue = (
            np.float32(colours[link, 0]),
            np.float32(colours[link, 1]),
            np.float32(colours[link, 2]),
        )
        if gap > 1 and half < 1 and not (dashes[link] and gap < 4):
            amount = np.float32(FAINTEST * point * 2 * half)
            along = first + gap * (((link + top) * 40503 & 0xFFFF) / 0x10000)
            while along < last:
                across = b0 + (along - a0) * slope
                if 0 <= across < b_size:
                    y, x = (along, across) if steep else (across, along)
                    _deposit(ink, np.uint32(y), np.uint32(x), amount, red, green, blue)
                along += gap
            continue
        for a in range(int(first + 0.5), int(last + 0.5)):
            if dashes[link] and _GAPS[dashes[link]] >> (int((a + 0.5 - a0) * stretch / point) & 15) & 1:
                continue
            middle = b0 + (a + 0.5 - a0) * slope
            low, high = max(middle - half, 0.0), min(middle + half, b_size)
            b = int(low)
            while b < high:
                amount = np.float32(strength * (min(b + 1, high) - max(b, low)))
                row, column = (np.uint32(a), np.uint32(b)) if steep else (np.uint32(b), np.uint32(a))
                _deposit(ink, row, column, amount, red, green, blue)
                b += 1


@kernel
def _deposit(
    ink: Floats,
    row: np.uint32,
    column: np.uint32,
    amount: np.float32,
    red: np.float32,
    green: np.float32,
    blue: np.float32,
) -> None:
    ink[row, column, 0] += amount * red
    ink[row, column, 1] += amount * green
    ink[row, column, 2] += amount * blue
    ink[row, column, 3] += amount


@kernel
def _develop(ink: Floats, pixels: Ints) -> None:
    """The mean colour of a pixel's ink, and an opacity that rises with the amount and levels off."""
    for pixel in range(len(ink)):
        amount = ink[pixel, 3]
        if amount > 0:
            for channel in range(3):
                pixels[pixel, channel] = np.uint8(min(ink[pixel, channel] / amount + 0.5, 255.0))
            pixels[pixel, 3] = np.uint8(min(257.5 * amount / np.sqrt(1 + amount * amount) + 0.5, 255.0))


@kernel
def _stamp(points: Floats, colours: Ints, radii: Floats, shapes: Ints, image: Ints) -> None:
    for node in range(len(points)):
        x, y, radius, shape = points[node, 0], points[node, 1], radii[node], shapes[node]
        reach = 1.3 * radius + 1
        for row in range(int(max(y - reach, 0)), int(min(y + reach + 1, image.shape[0]))):
            for column in range(int(max(x - reach, 0)), int(min(x + reach + 1, image.shape[1]))):
                across, down = abs(column + 0.5 - x), row + 0.5 - y
                if shape == Shape.SQUARE.value:
                    outside = max(across, abs(down)) - 0.88 * radius
                elif shape == Shape.DIAMOND.value:
                    outside = (across + abs(down) - 1.24 * radius) * 0.707
                elif shape == Shape.TRIANGLE.value:
                    outside = max(0.866 * across - 0.5 * down, down) - 0.66 * radius
                elif shape == Shape.HEXAGON.value:
                    outside = max(across, 0.5 * across + 0.866 * abs(down)) - 0.95 * radius
                else:
                    outside = np.sqrt(across * across + down * down) - radius
                    if shape == Shape.RING.value:
                        outside = max(outside, -outside - 0.4 * radius)
                cover = min(0.5 - outside, 1.0) * colours[node, 3] / 255
                if cover > 0:
                    for channel in range(4):
                        value = colours[node, channel] if channel < 3 else 255
                        mixed = value * cover + image[row, column, channel] * (1 - cover)
                        image[row, column, channel] = np.uint8(mixed + 0.5)
