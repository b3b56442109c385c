"""The report: one HTML file that needs nothing else."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

import numpy as np

from ppigui.core.arrays import Column
from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.core.words import cell_text
from ppigui.export.composed_figures import Offered, drawable, panels_of
from ppigui.export.figure_methods import methods_text
from ppigui.export.methods_paragraph import parameter_texts
from ppigui.export.named_figures import FIGURES, shown_catalogue
from ppigui.export.run_summary import summary_lines
from ppigui.figures.page import Page, Panel
from ppigui.figures.writer import render
from ppigui.project.catalogue import Catalogue
from ppigui.project.disease import catalogue_tables, tables_to_read
from ppigui.project.document import Project
from ppigui.workflows.evaluation import caveats, measures_table
from ppigui.workflows.experiments.studies import all_findings

_MOST_ROWS = 5000
_PAGE = Page(width_mm=220, dpi=200, font_size=9)
_LONG, _SHOWN = 24, 110
"""The letters from which a column may wrap, and that a cell shows before it folds the rest away."""
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1C2430; background: #fff; max-width: 82rem;
  margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #D9DEE5 }
p, pre, img { max-width: 60rem }
p, pre { white-space: pre-wrap; overflow-wrap: break-word }
pre { background: #F4F6F9; padding: .8rem; font-size: 13px }
img { display: block; width: 100%; margin: .8rem 0 }
.table { width: fit-content; max-width: 100%; max-height: 90vh; overflow: auto; margin: .8rem 0 }
table { border-collapse: collapse; font-size: 13px; line-height: 1.3 }
th { position: sticky; top: 0; background: #F4F6F9; text-align: left; vertical-align: bottom }
td { vertical-align: top; white-space: pre }
td, th { padding: .2rem .4rem; border-bottom: 1px solid #E8EBEF }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.long { white-space: pre-wrap; overflow-wrap: anywhere; min-width: 9rem }
td.prose { min-width: 16rem }
table:has(details) th.long:last-child { width: 36% }
summary { cursor: pointer; list-style: none }
summary::after { content: " … " attr(data-more); color: #0072B2; white-space: nowrap }
[open] > summary::after { content: none }
@media print {
  .table { max-height: none; overflow: visible }
  table { font-size: 6.5pt }
  td, th { padding: 1pt 2pt }
  td.long, td.prose { min-width: 0 }
  tr { break-inside: avoid }
  details::details-content { content-visibility: visible }
}
"""


def write_report(project: Project, path: Path, progress: Progress, offered: Offered | None = None) -> None:
    """`offered` has the panels of kept figures that only the window can draw."""
    catalogue = shown_catalogue(project, progress)
    title = escape(f"Protein complexes in {catalogue.dataset.name}")
    body = "\n".join(_sections(project, catalogue, progress, offered))
    page = (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="generator" content="ppigui {VERSION}">\n'
        f"<style>{_STYLE}</style></head>\n<body><h1>{title}</h1>\n{body}\n</body></html>\n"
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _sections(
    project: Project, catalogue: Catalogue, progress: Progress, offered: Offered | None
) -> Iterator[str]:
    def figure(caption: str, *names: str) -> str:
        panels = [panel for name in names for panel in FIGURES[name](project, catalogue, progress)]
        return _image(panels, _PAGE, caption, progress) if panels else ""

    run, reference = catalogue.run, catalogue.dataset.reference
    findings = all_findings(project, catalogue, progress)
    if project.notes:
        yield _tag("h2", "Notes") + _tag("p", project.notes)
    yield _tag("h2", "Methods") + _tag("p", methods_text(project, catalogue, findings.values()))
    for study, found in findings.items():
        yield _tag("h2", study.value) + _tag("p", found.headline)
        yield _image(panels, _PAGE, study.value, progress) if (panels := found.figure()) else ""
        yield _table(found.table)
    yield from _kept_figures(project, catalogue, progress, offered)
    yield _tag("h2", "Import account") + _tag("pre", catalogue.dataset.account_text)
    if settings := parameter_texts(run):
        columns = {"Parameter": list(settings), "Value": list(settings.values())}
        yield _tag("h2", f"Parameters: {run.name}") + _table({k: np.array(v) for k, v in columns.items()})
    yield from (_tag("p", line) for line in summary_lines(run.complexes, catalogue.dataset.labels))
    if reference and catalogue.scores:
        yield _tag("h2", "Scores") + _tag(
            "p", " ".join([reference.description, *caveats(run, catalogue.dataset)])
        )
        yield _table(measures_table(catalogue.scores))
        yield figure("Scores of each run", "scores") if len(project.runs) > 1 else ""
    yield _tag("h2", "Complexes") + figure("The first complexes", "complexes") + _table(catalogue.table)
    yield _tag("h2", "Distributions") + figure("Density and size of the complexes", "density", "size")
    if run.network.edge_count:
        yield _tag("h2", "Network") + figure("The network", "network")
        yield _tag("h2", "Percolation") + figure("Giant component and susceptibility", "percolation")
    if project.disease.diseases:
        tables = catalogue_tables(project.disease, catalogue, progress)
        yield _tag("h2", "Disease") + _tag("p", " ".join([tables.summary, *tables.notes]))
        yield figure("The complexes richest in disease genes", "disease")
        for title, legend, table in tables_to_read(tables, progress):
            yield _tag("h3", title) + _tag("p", legend) + _table(table)


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def _image(panels: Sequence[Panel], page: Page, caption: str, progress: Progress) -> str:
    data = base64.b64encode(render(panels, page, "png", progress)[0]).decode()
    width = f"max-width: min({page.width_mm / _PAGE.width_mm * 60:.0f}rem, 60rem)"
    return f'<img alt="{escape(caption)}" style="{width}" src="data:image/png;base64,{data}">'


def _kept_figures(
    project: Project, catalogue: Catalogue, progress: Progress, offered: Offered | None
) -> Iterator[str]:
    for figure in (each for each in project.figures if each.panels):
        try:
            panels = drawable(panels_of(figure, project, progress, offered, catalogue))
            drawn = _image(panels, replace(figure.page, dpi=_PAGE.dpi), figure.name, progress)
        except InputError as problem:
            drawn = _tag("p", str(problem))
        yield _tag("h2", figure.name) + drawn


def _cell(text: str) -> str:
    """A long list shows its start, and opens on a click."""
    cut = text.rfind(", ", 0, _SHOWN) + 2
    if len(text) < 1.3 * _SHOWN or cut < 2:
        return escape(text)
    start = _tag("summary", text[:cut], f' data-more="{text.count(", ", cut) + 1:,} more"')
    return f"<details>{start}{escape(text[cut:])}</details>"


def _table(columns: Mapping[str, Column]) -> str:
    count, heads, cells = len(next(iter(columns.values()))), [], []
    for title, values in columns.items():
        texts = [cell_text(value) for value in values[:_MOST_ROWS].tolist()]
        longest = max(map(len, texts), default=0)
        wrapping = "long prose" if longest > _SHOWN else "long" * (longest > _LONG)
        classes = "number" if values.dtype.kind in "iuf" else wrapping
        kind = f' class="{classes}"' if classes else ""
        heads.append(_tag("th", title, kind))
        cells.append([f"<td{kind}>{_cell(text)}</td>" for text in texts])
    rows = "\n".join(f"<tr>{''.join(row)}</tr>" for row in zip(*cells, strict=True))
    rest = _tag("p", f"The first {_MOST_ROWS:,} of {count:,} rows.") if count > _MOST_ROWS else ""
    return f'<div class="table"><table><tr>{"".join(heads)}</tr>\n{rows}</table></div>{rest}'
