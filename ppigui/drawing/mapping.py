"""From a column to colours, sizes, shapes, dashes or arrows, with the legend that explains them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle

import numpy as np

from ppigui.core.arrays import Column, Floats, Ints
from ppigui.drawing.network_data import is_numeric
from ppigui.drawing.palette import CATEGORIES, GREY, rgba
from ppigui.drawing.scene import Dash, Head, Key, Ramp, Shape, brief
from ppigui.drawing.style import ColumnStyle

Legend = list[Key | Ramp]

# No ramp comes near white or black, so each shows in both schemes.
RISING = ("#5B3F9E", "#3B6FB6", "#21A0A0", "#6CC45A", "#EBC81E")
"""After viridis."""
DIVERGING = ("#1560B8", "#5E9BD6", "#BDB9B2", "#E8834F", "#C9301C")
_ONE_WAY = {
    "Violet to yellow": RISING,
    "Yellow to red": ("#F2D65C", "#F0A23C", "#E2622B", "#B81F35"),
    "Grey to blue": ("#CDD3DA", "#7FB0DC", "#2F7CC4", "#1B4A9C"),
    "Grey to red": ("#CDD3DA", "#EBA183", "#DA5A3A", "#AE1A22"),
    "Blue to red": DIVERGING,
    "Violet to orange": ("#6A44A8", "#A48FD0", "#BDB9B2", "#EDA845", "#C96A06"),
}
PALETTES = _ONE_WAY | {
    " to ".join(name.lower().split(" to ")[::-1]).capitalize(): colours[::-1]
    for name, colours in _ONE_WAY.items()
}
SHAPES = (Shape.CIRCLE, Shape.DIAMOND, Shape.SQUARE, Shape.TRIANGLE, Shape.HEXAGON)
MISSING_OPACITY = 0.4
MOST_WORDS = 12
_AUTOMATIC = ColumnStyle()
_INHIBITING = re.compile(r"inhib|repress|suppress|negativ|down|block|^-|^up to 0$", re.IGNORECASE)
_UNDIRECTED = re.compile(r"bind|physical|associat|complex|^(pp|no|none|false|0|undirected)$", re.IGNORECASE)


def colours_of(
    title: str, column: Column, shape: Shape | None, chosen: ColumnStyle = _AUTOMATIC
) -> tuple[Ints, Legend]:
    """A ramp for numbers, or a colour for each common word and for each word that the user has coloured.

    Missing values are a faint grey. The legend's keys have the `shape`, or with None are lines.
    """
    if not is_numeric(column):
        codes, words = categories(column, len(CATEGORIES) - 1, chosen.colours)
        colours = [chosen.colours.get(word, default) for word, default in zip(words, cycle(CATEGORIES[:-1]))]
        palette = np.concatenate([rgba([*colours, GREY]), rgba([GREY], MISSING_OPACITY)])
        keys: Legend = [
            Key(f"{title}: {word}", each, shape) for word, each in zip(words, colours, strict=True)
        ]
        if ((codes < 0) | (codes == len(words))).any():
            keys.append(Key(f"{title}: other or none", GREY, shape))
        return palette[codes], keys

    known = np.isfinite(column)
    ramp = ramp_of(title, column[known], chosen)
    table = np.concatenate([_blend(ramp.colours, np.linspace(0, 1, 256)), rgba([GREY], MISSING_OPACITY)])
    steps = np.where(known, _shares(column, ramp.low, ramp.high, ramp.logarithmic) * 255, 256).astype(
        np.int16
    )
    missing = [] if known.all() else [Key("No value", GREY, shape)]
    return table.take(steps, axis=0), [ramp, *missing]


def ramp_of(title: str, known: Column, chosen: ColumnStyle = _AUTOMATIC) -> Ramp:
    """Numbers of both signs diverge from 0; long-tailed ones, like abundances, go by their logarithm."""
    least, most = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    logarithmic = _has_long_tail(known) if chosen.logarithmic is None else chosen.logarithmic and most > 0
    low, high = _range(known[known > 0] if logarithmic else known)
    midpoint = 0.0 if chosen.midpoint is None and least < 0 < most and not logarithmic else chosen.midpoint
    if midpoint is not None and not logarithmic:
        reach = max(midpoint - low, high - midpoint)
        low, high = midpoint - reach, midpoint + reach
    if chosen.low is not None and (chosen.low > 0 or not logarithmic):
        low, high = chosen.low, max(high, chosen.low)
    if chosen.high is not None and (chosen.high > 0 or not logarithmic):
        low, high = min(low, chosen.high), chosen.high
    colours = PALETTES.get(chosen.palette or "", RISING if midpoint is None else DIVERGING)
    middle = 0.5 if midpoint is None else float(_shares(np.array(midpoint), low, high, logarithmic))
    if not np.isclose(middle, 0.5):
        # The bar stays even in value, so the palette's middle colour moves to the midpoint.
        blended = _blend(colours, np.interp(np.linspace(0, 1, 41), (-1e-9, middle, 1 + 1e-9), (0, 0.5, 1)))
        colours = tuple(f"#{bytes(each[:3]).hex().upper()}" for each in blended)
    return Ramp(title, colours, low, high, logarithmic, (least < low, most > high))


def dashes_of(title: str, column: Column, chosen: ColumnStyle, *, taken: Ints) -> tuple[Ints, Legend]:
    """The commonest word is solid, and the next ones take the dashes that are not `taken`."""
    free = [each for each in (Dash.LONG, Dash.DOTTED, Dash.DASHDOT) if each not in taken]
    column = as_words(column)
    codes, words = categories(column, len(free) + 1, chosen.dashes)
    counts = np.bincount(codes + 1, minlength=len(words) + 2)
    plain = counts[0] + counts[-1] > 0
    offered = iter([*([] if plain else [Dash.SOLID]), *free])
    ranked = {words[place]: next(offered, Dash.SOLID) for place in np.argsort(-counts[1:-1], kind="stable")}
    dashes = [chosen.dashes.get(word, ranked[word]) for word in words]
    keys: Legend = [
        Key(f"{title}: {word}", GREY, dash=each) for word, each in zip(words, dashes, strict=True)
    ]
    rest = [Key(f"{title}: other or none", GREY)] if plain else []
    return np.array([*dashes, Dash.SOLID], np.uint8).take(codes, mode="wrap"), [*keys, *rest]


def heads_of(title: str, column: Column, chosen: ColumnStyle) -> tuple[Ints, Legend]:
    """A bar for words of inhibition and negative numbers, nothing for words of binding, else an arrow."""
    codes, words = categories(as_words(column), MOST_WORDS, chosen.heads)
    heads = [chosen.heads.get(word, _head_for(word)) for word in words]
    legend: Legend = [
        Key(f"{title}: {word}", GREY, head=each) for word, each in zip(words, heads, strict=True) if each
    ]
    return np.array([*heads, Head.NONE], np.uint8).take(codes, mode="wrap"), legend


def _head_for(word: str) -> Head:
    return Head.BAR if _INHIBITING.search(word) else Head.NONE if _UNDIRECTED.search(word) else Head.ARROW


def magnitudes_of(column: Column) -> tuple[Floats, list[tuple[str, float]]]:
    """From 0 to 1 for each row, and the words and magnitudes of the two ends, for a legend.

    Numbers of both signs count by their size. A long-tailed column, such as degree, goes by its logarithm.
    """
    signed = (column < 0).any() and (column > 0).any()
    values = np.abs(column) if signed else column
    known = values[np.isfinite(values)]
    low, high = _range(known)
    if low == high:
        return np.full(len(column), 0.5), []
    ends = [(f"{'±' if signed else ''}{brief(low)}", 0.0), (f"{'±' if signed else ''}{brief(high)}", 1.0)]
    if high < known.max():
        ends[1] = (f"{ends[1][0]} or more", 1.0)
    if logarithmic := _has_long_tail(known):
        low = max(low, known[known > 0].min())
    return _shares(values, low, high, logarithmic), ends


def shapes_of(title: str, column: Column) -> tuple[Ints, Legend]:
    """Circles, and another shape for each common word."""
    codes, words = categories(as_words(column), len(SHAPES) - 1)
    plain = (codes < 0) | (codes == len(words))
    shapes = SHAPES[1:] if plain.any() else SHAPES
    keys = [Key(f"{title}: {word}", GREY, shape) for word, shape in zip(words, shapes, strict=False)]
    rest = [Key(f"{title}: other or none", GREY, Shape.CIRCLE)] if plain.any() else []
    return np.where(plain, Shape.CIRCLE, np.take(shapes, codes, mode="clip")), [*keys, *rest]


def texts_of(column: Column) -> Column:
    if not is_numeric(column):
        return column
    return np.array(["" if value != value else brief(value) for value in column.tolist()], object)


def as_words(column: Column) -> Column:
    """Numbers are split at 0, or else at their median."""
    if not is_numeric(column):
        return column
    known = column[np.isfinite(column)]
    cut = 0 if not len(known) or known.min() < 0 < known.max() else float(np.median(known))
    sides = np.array(["", f"up to {brief(cut)}", f"above {brief(cut)}"], object)
    return sides[(column <= cut) + 2 * (column > cut)]


def categories(column: Column, most: int, also: Collection[str] = ()) -> tuple[Ints, Sequence[str]]:
    """The `most` commonest words and `also` these; and each row's place: one past them, or -1 if empty."""
    counts: Counter[str] = Counter()
    chunks = np.array_split(column, len(column) // 20_000 + 1)  # Short calls let the window's thread in.
    for chunk in chunks:
        counts.update(chunk.tolist())
    del counts[""]
    words = sorted(word for word, _ in counts.most_common(most))
    words += sorted(word for word in also if word in counts and word not in words)
    places = {"": -1} | {word: place for place, word in enumerate(words)}
    codes = [np.array([places.get(word, len(words)) for word in chunk.tolist()], int) for chunk in chunks]
    return np.concatenate(codes), words


def _range(known: Column) -> tuple[float, float]:
    """Without the tails, so that one outlier does not flatten the scale for the rest."""
    if not len(known):
        return 0.0, 0.0
    low, high = np.quantile(known, [0.005, 0.995], method="nearest").tolist()
    return (low, high) if low < high else (float(known.min()), float(known.max()))


def _has_long_tail(known: Column) -> bool:
    positive = known[known > 0]
    return bool(len(positive) and known.min() >= 0 and _range(positive)[1] > 8 * np.median(positive))


def _shares(values: Column, low: float, high: float, logarithmic: bool) -> Floats:
    if logarithmic:
        values, low, high = np.log(np.maximum(values, low / 2)), np.log(low), np.log(high)
    return np.nan_to_num(np.clip((values - low) / (high - low or 1), 0, 1))


def _blend(colours: Sequence[str], shares: Floats) -> Ints:
    stops = np.linspace(0, 1, len(colours))
    return (
        np.column_stack([np.interp(shares, stops, each) for each in rgba(colours).T]).round().astype(np.uint8)
    )
