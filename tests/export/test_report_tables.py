from dataclasses import replace
from html import unescape
from re import sub

import numpy as np

from ppigui.core.progress import Progress
from ppigui.drawing.style import Style
from ppigui.export.figure_methods import methods_text
from ppigui.export.named_figures import shown_catalogue
from ppigui.export.report import _table
from tests.project.sample import sample_project


def test_a_long_list_of_members_is_folded_and_loses_nothing():
    members = ", ".join(f"<P{n}>" for n in range(60))
    html = _table({"Proteins": np.array([members, "A, B"], object)})
    assert html.count("<details>") == 1 and 'data-more="43 more"' in html
    assert members in unescape(sub("<[^>]*>", "", html))


def test_the_methods_say_how_the_figures_were_styled(tmp_path):
    project = sample_project(tmp_path)
    catalogue = shown_catalogue(project, Progress())
    figures = methods_text(project, catalogue, ()).split("\n\n")[-1]
    assert "Fold (log scale from 1 to 9, values beyond it take the end colours)" in figures
    assert "of 1 protein was set by hand" in figures and "Figure <1> leaves out inferred" in figures
    plain = replace(project.changing(project.active, style=Style()), figures=())
    assert "In the drawings" in figures and "In the drawings" not in methods_text(plain, catalogue, ())
