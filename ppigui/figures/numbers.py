"""The numbers behind a figure's panels, as tables."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ppigui.core.arrays import Column, Floats
from ppigui.drawing.scene import Key, Scene
from ppigui.figures.page import panel_letter
from ppigui.figures.plot import Axis, Line, Plot
from ppigui.formats.text.table_writer import write_table


def write_numbers(panels: Sequence[Plot | Scene], figure: Path) -> None:
    """Beside `Figure.pdf`: `Figure.a.numbers.tsv` for a plot, or `.proteins.tsv` and `.links.tsv`."""
    for place, panel in enumerate(panels):
        stem = figure.stem + (f".{panel_letter(place)}" if len(panels) > 1 else "")
        tables = {"numbers": _plot_table(panel)} if isinstance(panel, Plot) else _scene_tables(panel)
        for name, table in tables.items():
            write_table(
                {str(title): table[title].to_numpy() for title in table},
                figure.with_name(f"{stem}.{name}.tsv"),
            )


def _shown(axis: Axis, values: Floats) -> Column:
    return np.array(axis.categories, object)[values.round().astype(int)] if axis.categories else values


def _plot_table(plot: Plot) -> pd.DataFrame:
    x, y, parts = plot.x.label, plot.y.label, []
    if heat := plot.heat_map:
        rows, columns = np.indices(heat.values.shape, float).reshape(2, -1)
        return pd.DataFrame(
            {x: _shown(plot.x, columns), y: _shown(plot.y, rows), heat.name: heat.values.ravel()}
        )
    for series in plot.series:
        spread = {"Spread": series.spread} if isinstance(series, Line) and series.spread is not None else {}
        parts.append(
            pd.DataFrame({"Series": series.name, x: _shown(plot.x, series.x), y: series.y, **spread})
        )
    return pd.concat(parts) if parts else pd.DataFrame(columns=["Series", x, y])


def _scene_tables(scene: Scene) -> dict[str, pd.DataFrame]:
    nodes, links = scene.nodes, scene.links
    names = np.array(nodes.names or nodes.labels, object)
    proteins = {"Protein": names, "x": nodes.positions[:, 0], "y": nodes.positions[:, 1], "Size": nodes.sizes}
    joined = {"First": names[links.ends[:, 0]], "Second": names[links.ends[:, 1]]}
    meanings = {
        (key.colour.upper(), key.dash.value): key.text
        for key in scene.legend
        if isinstance(key, Key) and key.shape is None
    }
    looks, alike = np.unique(
        links.colours[:, :3].astype(int) @ (1 << 19, 1 << 11, 1 << 3) + links.dashes, return_inverse=True
    )
    kinds = [meanings.get((f"#{look >> 3:06X}", look & 7), "") for look in looks.tolist()]
    joined["Kind"] = np.array(kinds, object)[alike]
    return {"proteins": pd.DataFrame(proteins)[nodes.sizes > 0], "links": pd.DataFrame(joined)}
