"""The report: one HTML file that needs nothing else."""

import base64
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path

import numpy as np

from ppigui.core.arrays import Column
from ppigui.core.files import replacing
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.core.words import cell_text
from ppigui.export.methods_paragraph import methods_paragraph, parameter_texts
from ppigui.export.named_figures import FIGURES, shown_catalogue
from ppigui.figures.page import Page
from ppigui.figures.writer import render
from ppigui.project.catalogue import Catalogue
from ppigui.project.disease import catalogue_tables, named_tables
from ppigui.project.document import Project
from ppigui.workflows.evaluation import caveats, measures_table

_MOST_ROWS = 5000
_PAGE = Page(width_mm=220, dpi=200, font_size=9)
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1C2430; background: #fff; max-width: 60rem;
  margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #D9DEE5 }
p, pre, td { white-space: pre-wrap; overflow-wrap: break-word }
pre { background: #F4F6F9; padding: .8rem; font-size: 13px }
img { width: 100%; margin: .8rem 0 }
.table { max-height: 32rem; overflow: auto }
table { border-collapse: collapse; font-size: 13px }
th { position: sticky; top: 0; background: #F4F6F9; text-align: left }
td, th { padding: .2rem .6rem; border-bottom: 1px solid #E8EBEF; vertical-align: top }
td.number { text-align: right; font-variant-numeric: tabular-nums }
td.long { min-width: 16rem }
@media print {
  .table { max-height: none; overflow: visible }
  table { font-size: 6.5pt }
  td, th { padding: 1pt 2pt }
  td.long { min-width: 0 }
  tr { break-inside: avoid }
}
"""


def write_report(project: Project, path: Path, progress: Progress) -> None:
    catalogue = shown_catalogue(project, progress)
    title = escape(f"Protein complexes in {catalogue.dataset.name}")
    body = "\n".join(_sections(project, catalogue, progress))
    page = (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="generator" content="ppigui {VERSION}">\n'
        f"<style>{_STYLE}</style></head>\n<body><h1>{title}</h1>\n{body}\n</body></html>\n"
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _sections(project: Project, catalogue: Catalogue, progress: Progress) -> Iterator[str]:
    def figure(caption: str, *names: str) -> str:
        panels = [panel for name in names for panel in FIGURES[name](project, catalogue, progress)]
        if not panels:
            return ""
        data = base64.b64encode(render(panels, _PAGE, "png", progress)[0]).decode()
        return f'<img alt="{caption}" src="data:image/png;base64,{data}">'

    run, reference = catalogue.run, catalogue.dataset.reference
    if project.notes:
        yield _tag("h2", "Notes") + _tag("p", project.notes)
    yield _tag("h2", "Methods") + _tag("p", methods_paragraph(catalogue, project.disease))
    yield _tag("h2", "Import account") + _tag("pre", catalogue.dataset.account_text)
    if settings := parameter_texts(run):
        columns = {"Parameter": list(settings), "Value": list(settings.values())}
        yield _tag("h2", f"Parameters: {run.name}") + _table({k: np.array(v) for k, v in columns.items()})
    yield _tag("p", " ".join(run.complexes.notes))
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
        for name, table in named_tables(tables, progress).items():
            yield _tag("h3", name) + _table(table)


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def _table(columns: Mapping[str, Column]) -> str:
    count, cells = len(next(iter(columns.values()))), []
    for values in columns.values():
        texts = [cell_text(value) for value in values[:_MOST_ROWS].tolist()]
        kind = (
            "number" if values.dtype.kind in "iuf" else "long" if max(map(len, texts), default=0) > 40 else ""
        )
        cells.append([_tag("td", text, f' class="{kind}"' if kind else "") for text in texts])
    head = "".join(_tag("th", title) for title in columns)
    rows = "\n".join(f"<tr>{''.join(row)}</tr>" for row in zip(*cells, strict=True))
    rest = _tag("p", f"The first {_MOST_ROWS:,} of {count:,} rows.") if count > _MOST_ROWS else ""
    return f'<div class="table"><table><tr>{head}</tr>\n{rows}</table></div>{rest}'
