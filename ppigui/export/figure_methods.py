"""What a reader must know about how the figures were drawn, in words for a paper."""

from collections.abc import Iterable

import numpy as np

from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.drawing.mapping import ramp_of
from ppigui.drawing.network_data import NetworkData, is_numeric
from ppigui.drawing.scene import brief
from ppigui.drawing.style import BRIDGENESS, COMPLEX, DIRECTION, Style
from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.project.catalogue import Catalogue
from ppigui.project.document import Project
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.network_view import network_data

_STATISTICS = (
    "Betweenness [Brandes (2001)], closeness, clustering, core number and maximal clique centrality "
    "[Chin et al. (2014)] were computed exactly, without weights, and scaled as in networkx."
)
_MEANINGS = {
    "size_by": "the size of proteins",
    "shape_by": "the shape of proteins",
    "edge_width_by": "the width of interactions",
    "dash_by": "the dash of interactions",
}


def methods_text(project: Project, catalogue: Catalogue, findings: Iterable[Findings]) -> str:
    """Paragraphs on the run, on each experiment and, once the user has styled anything, on the figures."""
    dataset = project.dataset_with(catalogue.dataset.id) or catalogue.dataset
    sentences = [
        f"{each.name} leaves out inferred interactions." for each in project.figures if not each.page.inferred
    ]
    if dataset.style != Style() or project.figures:
        sentences[:0] = _style_sentences(network_data(dataset, catalogue), dataset.style)
        sentences += ["Disease genes are named in bold."] if project.disease.diseases else []
        sentences.append("Crowded proteins may have been nudged apart to make room for their labels.")
    if dataset.statistics:
        sentences.insert(0, _STATISTICS)
    paragraphs = [methods_paragraph(catalogue, project.disease), *(each.paragraph for each in findings)]
    return "\n\n".join([*paragraphs, " ".join(sentences)]).strip()


def _style_sentences(data: NetworkData, style: Style) -> list[str]:
    there = {COMPLEX, *data.protein_titles, *data.edge_titles}
    shown = []
    if style.colour_by in there:
        shown.append(f"the colour of proteins shows {_scale(data, style, style.colour_by, of_edges=False)}")
    if style.edge_colour_by in there - {COMPLEX} and not style.virtual:
        shown.append(
            f"the colour of interactions shows {_scale(data, style, style.edge_colour_by, of_edges=True)}"
        )
    for field, words in _MEANINGS.items():
        shown += [f"{words} shows {title}"] if (title := getattr(style, field)) in there else []
    if data.network.directions is not None and style.arrow_by in {*there, DIRECTION}:
        by = "" if style.arrow_by == DIRECTION else f", by {style.arrow_by},"
        shown.append(f"arrowheads{by} point from the file's first protein to its second")
    sentences = [f"In the drawings, {'; '.join(shown)}."] if shown else []
    if style.collapsed:
        sentences.append(
            "In the network, each complex is a node with the mean or commonest value of its members, joined "
            "to those with which it shares proteins or whose other members it interacts with."
        )
    present = [each for name, each in style.proteins.items() if name in data.network.index]
    if styled := sum(bool(each.colour or each.scale or each.shape is not None) for each in present):
        sentences.append(f"The colour, size or shape of {counted(styled, 'protein')} was set by hand.")
    if renamed := sum(bool(each.label) for each in present):
        sentences.append(f"The label of {counted(renamed, 'protein')} was set by hand.")
    return sentences


def _scale(data: NetworkData, style: Style, title: str, *, of_edges: bool) -> str:
    if title == COMPLEX:
        return "their complex"
    if title == BRIDGENESS and of_edges:  # Too slow to measure for a sentence. The legend has its range.
        return title
    column = data.edge_column(title, Progress()) if of_edges else data.protein_column(title)
    if column is None or not is_numeric(column):
        return title
    chosen = style.of_column(title)
    ramp = ramp_of(title, column[np.isfinite(column)], chosen)
    details = [
        f"{'log' if ramp.logarithmic else 'linear'} scale from {brief(ramp.low)} to {brief(ramp.high)}",
        *([] if chosen.midpoint is None else [f"midpoint {brief(chosen.midpoint)}"]),
        *(["values beyond it take the end colours"] if any(ramp.clipped) else []),
    ]
    return f"{title} ({', '.join(details)})"
