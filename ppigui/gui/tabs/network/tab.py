"""The Network tab."""

from collections.abc import Callable
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from ppigui.core.arrays import Floats, Ints
from ppigui.core.words import counted
from ppigui.drawing.appearance import Focus
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.outlines import spacing_of
from ppigui.drawing.placement import Placement
from ppigui.drawing.style import BRIDGENESS, COMPLEX
from ppigui.figures.page import Fitted
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.network import commands
from ppigui.gui.tabs.network.arranger import Arranger
from ppigui.gui.tabs.network.camera import Camera
from ppigui.gui.tabs.network.canvas import Canvas
from ppigui.gui.tabs.network.controls import StyleControls
from ppigui.gui.tabs.network.menus import NetworkMenus
from ppigui.gui.tabs.network.pointer import Pointer
from ppigui.gui.tabs.network.renderer import Content
from ppigui.gui.widgets.basic import Notice, Placeholder, column, holder, icon_button, label, row
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.project.view import Selection, ViewState
from ppigui.workflows.network_view import network_data, network_figure

_TOOLS = {
    "pan": ("cursor-default-outline", "Drag to move the view or a protein"),
    "box": ("selection-drag", "Drag to select in a box (or hold Shift)"),
    "lasso": ("lasso", "Drag to select with a lasso (or hold Alt)"),
}


class NetworkTab(Tab):
    title = "Network"
    beside = ("detail",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.canvas = Canvas(session.jobs)
        self.pointer = Pointer(self.canvas)
        self.arranger = Arranger(session, self)
        self.controls = StyleControls(session, self.import_table)
        self.notice, self._part_notice = Notice(closable=True), Notice()
        self._preparing, self._measuring = Job(session.jobs), Job(session.jobs, "Measuring bridgeness")
        self._data: NetworkData | None = None
        self._measured: NetworkData | None = None
        self._placement: Placement | None = None
        self._focus, self._focused = Focus(), session.selection
        self._refit = self._fly = self._picking = False

        self.menus = NetworkMenus(self)
        self.drawing = Placeholder(self.canvas)
        self.controls.panel.hide()
        body = row(self.drawing, self.controls.panel, spacing=0)
        self.setLayout(column(self._make_tools(), self.notice, self._part_notice, body, spacing=0))
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._open_menu)

        self.follow(session.project_changed, session.selection_changed, self.arranger.changed)
        session.selection_changed.connect(self._selected)
        self.arranger.rearranged.connect(self._rearranged)
        self.arranger.left_dataset.connect(self._forget)
        self.pointer.picked.connect(self.pick_proteins)
        self.pointer.complex_picked.connect(self._pick_complex)
        self.pointer.dragged.connect(self.arranger.drag)
        self._measuring.cancelled.connect(self._do_without_bridgeness)
        session.started_over.connect(self._restore)
        self.canvas.renderer.changed.connect(self._note_camera)
        self._catalogue = session.catalogue
        self._saved_camera: Camera | None = None

    def import_table(self, path: Path | None = None) -> None:
        commands.import_protein_table(self.session, self.notice, path)

    def offers(self) -> list[Offer]:
        session, part, positions = self.session, self.arranger.part, self.arranger.kept
        if session.dataset is None:
            return []
        dataset = session.dataset if positions is None else replace(session.dataset, positions=positions)
        figure = partial(
            network_figure,
            dataset,
            session.catalogue,
            session.style,
            focus=_focus_of(session.selection),
            only=part.proteins if part else None,
        )
        window = self.canvas.camera.window(self.canvas.area)
        in_view = Offer("Network, as in view", lambda progress: [Fitted(partial(figure, window=window))])
        whole = Offer("Network", lambda progress: [Fitted(figure)])
        return [whole] if self.canvas.fitted else [in_view, whole]

    def refresh(self) -> None:
        session, arranger = self.session, self.arranger
        if session.dataset is None:
            return
        data = network_data(session.dataset, session.catalogue)
        if self._data is None or not data.same_as(self._data):
            self._data = data
        self.controls.show(self._data, session.style)
        self._announce_part()
        arranger.ensure_positions()
        if (positions := arranger.positions) is None:
            self.canvas.set_content(None)
            self.drawing.lack("Laying out the network…")
        elif self._bridgeness_is_ready(self._data):
            self._place(self._data, positions)

    def _announce_part(self) -> None:
        part = self.arranger.part
        text = f"Showing {counted(len(part.proteins), 'protein')}." if part else ""
        if text != self._part_notice.text:
            self._part_notice.say(
                text,
                ("Show the whole network", partial(self.arranger.show_part, None)),
                ("Open as a network", lambda: commands.open_as_network(self.session, self.shown())),
            )

    def _bridgeness_is_ready(self, data: NetworkData) -> bool:
        """On a large network it takes a while, so it has a job of its own, which the user can cancel."""
        style, measured = self.session.style, self._measured
        if BRIDGENESS not in (style.edge_colour_by, style.edge_width_by):
            self._measuring.cancel()
            return True
        if measured and (measured.network, measured.bridgeness_type) == (
            data.network,
            data.bridgeness_type,
        ):
            return True

        def done(values: object) -> None:
            self._measured = data
            self.outdate()

        if not self._measuring.running:
            self._measuring.start(partial(data.edge_column, BRIDGENESS), done)
        return False

    def _do_without_bridgeness(self) -> None:
        self.controls.change(edge_colour_by=COMPLEX, edge_width_by="")

    def _place(self, data: NetworkData, positions: Floats) -> None:
        placed, arranger = self._placement, self.arranger
        only = arranger.part.proteins if arranger.part else None
        if arranger.settling and positions is arranger.passing:
            self._draw(Placement(data, positions, 1.0, only))
        elif (
            placed
            and placed.only is only
            and (placed.positions is positions or positions is arranger.passing)
        ):
            same = placed.data is data and placed.positions is positions
            self._draw(placed if same else replace(placed, data=data, positions=positions))
        else:

            def prepared(spacing: float) -> None:
                self._placement = Placement(data, positions, spacing, only)
                self.outdate()

            self._preparing.start(lambda progress: spacing_of(positions), prepared)

    def _draw(self, placement: Placement) -> None:
        selection, style = self.session.selection, self.session.style
        self._preparing.cancel()
        self._placement = placement
        if selection is not self._focused:
            self._focus, self._focused = _focus_of(selection), selection
        if self.arranger.settling:
            style = replace(style, outlines=False)
        self.drawing.show_content()
        self.canvas.set_content(Content(placement, style, self._focus), fit=self._refit)
        self._refit = False
        if self._saved_camera:
            self.canvas.look(self._saved_camera)
            self._saved_camera, self._fly = None, False
        if self._fly and not self.arranger.settling:
            self._fly = False
            if len(proteins := selection.proteins[placement.shown[selection.proteins]]):
                self.canvas.fly_to(proteins)

    def _forget(self) -> None:
        self._preparing.cancel()
        self._measuring.cancel()
        self._data = self._placement = self._measured = self._saved_camera = None
        self.session.view = replace(self.session.view, camera=None)
        self.canvas.set_content(None)
        self.notice.clear()

    def _restore(self, view: ViewState) -> None:
        self._saved_camera = Camera(*view.camera) if view.camera else None

    def _note_camera(self) -> None:
        if self.canvas.content and not self._saved_camera:
            whole = self.canvas.fitted or self.arranger.part
            self.session.view = replace(
                self.session.view, camera=None if whole else astuple(self.canvas.camera)
            )

    def _rearranged(self) -> None:
        self._refit = True

    def _selected(self) -> None:
        """Fly to what the user selects elsewhere, but not to what a slider has made of it."""
        session = self.session
        by_slider, self._catalogue = session.catalogue is not self._catalogue, session.catalogue
        self._fly = self.menus.following.isChecked() and not (self._picking or by_slider)

    def shown(self) -> Ints:
        if self.arranger.part:
            return self.arranger.part.proteins
        return np.flatnonzero(self.session.dataset.network.present if self.session.dataset else [])

    def reveal_selection(self) -> None:
        if self.arranger.part and not np.isin(self.session.selection.proteins, self.shown()).any():
            self.arranger.show_part(None)
        self._fly = True
        self.outdate()

    def _in_place(self, select: Callable[[], object]) -> None:
        """Change the selection without flying to it."""
        self._picking = True
        select()
        self._picking = False

    def pick_proteins(self, proteins: Ints, how: str) -> None:
        if how != "replace":
            proteins = (np.union1d if how == "add" else np.setxor1d)(
                self.session.selection.proteins, proteins
            )
        self._in_place(partial(self.session.select_proteins, proteins))

    def _pick_complex(self, number: int, toggle: bool) -> None:
        content, catalogue = self.canvas.content, self.session.catalogue
        if not (content and catalogue and content.placement.data.complexes is catalogue.complexes):
            return  # The outline is of an earlier run.
        chosen = self.session.selection.complexes if toggle else ()
        numbers = [each for each in chosen if each != number] if number in chosen else [number, *chosen]
        self._in_place(partial(self.session.select_complexes, numbers))

    def show_selection_alone(self) -> None:
        selection = self.session.selection
        self._fly = False
        self.arranger.show_part(selection.proteins)
        if not selection.complexes:
            self.session.select_proteins(selection.proteins[:0])

    def _open_menu(self, at: QPoint) -> None:
        self.pointer.pick_for_menu(at)
        self._refresh_if_seen()
        self.menus.selection.popup(self.canvas.mapToGlobal(at))

    def _make_tools(self) -> QWidget:
        group = QButtonGroup(self)
        for tool, (picture, tip) in _TOOLS.items():
            made = icon_button(picture, tip, partial(setattr, self.pointer, "tool", tool))
            made.setCheckable(True)
            made.setChecked(tool == self.pointer.tool)
            group.addButton(made)
        fit = icon_button("fit-to-screen-outline", "Fit the network", self.canvas.fly_to)
        openers = [_text_button(f"{menu.title()} ▾") for menu in (self.menus.selection, self.menus.layout)]
        for opener, menu in zip(openers, (self.menus.selection, self.menus.layout), strict=True):
            opener.setMenu(menu)
            opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        styling = _text_button("Style")
        styling.setCheckable(True)
        styling.toggled.connect(self.controls.panel.setVisible)
        choosers = (
            label("Colour by", "faint"),
            self.controls.colour,
            label("Edges", "faint"),
            self.controls.edges,
        )
        return holder(row(*group.buttons(), fit, *openers, None, *choosers, styling, margin=4, spacing=4))


def _text_button(text: str) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    return made


def _focus_of(selection: Selection) -> Focus:
    if selection.complexes:
        return Focus(complexes=np.array(selection.complexes, np.int64))
    return Focus(proteins=selection.proteins)
