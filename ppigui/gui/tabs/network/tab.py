"""The Network tab."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QMenu, QToolButton, QWidget

from ppigui.core.arrays import Floats, Ints
from ppigui.core.words import counted
from ppigui.drawing.appearance import Focus
from ppigui.drawing.collapsed import ComplexMap, collapse
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.outlines import spacing_of
from ppigui.drawing.placement import Placement
from ppigui.drawing.style import BRIDGENESS, COMPLEX, Style
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.network import commands
from ppigui.gui.tabs.network.arranger import Arranger
from ppigui.gui.tabs.network.camera import Camera
from ppigui.gui.tabs.network.canvas import NetworkCanvas
from ppigui.gui.tabs.network.controls import StyleControls
from ppigui.gui.tabs.network.legend import LegendStrip
from ppigui.gui.tabs.network.pointer import Pointer
from ppigui.gui.tabs.network.renderer import Content
from ppigui.gui.tabs.network.texts import TextEditor
from ppigui.gui.widgets.basic import Notice, Placeholder, column, holder, icon_button, label, row
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.project.figures import network_recipe
from ppigui.project.view import Selection, ViewState
from ppigui.workflows.network_view import network_data

_TOOLS = {
    "pan": ("pan", "Drag to move the view or a protein"),
    "box": ("box", "Drag to select in a box (or hold Shift)"),
    "lasso": ("lasso", "Drag to select with a lasso (or hold Alt)"),
}


class NetworkTab(Tab):
    title = "Network"
    beside = ("detail",)

    def __init__(self, session: Session, submenus: Mapping[str, QMenu]) -> None:
        super().__init__(session)
        self._submenus = submenus
        self.canvas = NetworkCanvas(session.jobs)
        self.pointer = Pointer(self.canvas)
        self.arranger = Arranger(session, self)
        self.notice, self._part_notice = Notice(closable=True), Notice()
        self.controls = StyleControls(session, self.import_table, self.notice)
        self.texts, self.legend = TextEditor(session, self.canvas), LegendStrip(self.canvas.renderer)
        self._collapsing = Job(session.jobs, "Collapsing the complexes")
        self._map: ComplexMap | None = None
        self._preparing, self._measuring = Job(session.jobs), Job(session.jobs, "Measuring bridgeness")
        self._data: NetworkData | None = None
        self._measured: NetworkData | None = None
        self._placement: Placement | None = None
        self._focus, self._focused = Focus(), session.selection
        self._refit = self._fly = self._picking = False

        self.select_menu, self.layout_menu = QMenu("Select", self), QMenu("Layout", self)
        self.following = QAction("Fly to what is selected elsewhere", self, checkable=True, checked=True)
        self.context_menu = QMenu(self)
        self.drawing = Placeholder(holder(column(self.canvas, self.legend, spacing=0)))
        self.controls.panel.hide()
        body = row(self.drawing, self.controls.panel, spacing=0)
        self.setLayout(column(self._make_tools(), self.notice, self._part_notice, body, spacing=0))
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._open_menu)

        self.follow(session.project_changed, session.selection_changed, self.arranger.changed)
        session.selection_changed.connect(self._selected)
        self.arranger.rearranged.connect(self._rearranged)
        self.arranger.left_dataset.connect(self._forget)
        self.pointer.picked.connect(self._pick_nodes)
        self.pointer.words_dragged.connect(self.texts.move)
        self.pointer.words_opened.connect(self.texts.edit)
        self._collapsing.cancelled.connect(lambda: self.controls.change(collapsed=False))
        self.pointer.complex_picked.connect(self._pick_complex)
        self.pointer.dragged.connect(self._drag)
        self._measuring.cancelled.connect(self._do_without_bridgeness)
        session.started_over.connect(self._restore)
        self.canvas.renderer.changed.connect(self._note_camera)
        self._catalogue = session.catalogue
        self._saved_camera: Camera | None = None

    def import_table(self, path: Path | None = None) -> None:
        commands.import_protein_table(self.session, self.notice, path)

    def offers(self) -> list[Offer]:
        session, part = self.session, self.arranger.part
        if session.dataset is None:
            return []
        whole = network_recipe(session.dataset, session.catalogue, session.selection)
        if part and part.positions is not None:
            whole = whole.showing_only(session.dataset, part.proteins, part.positions)
        in_view = replace(whole, viewport=self.canvas.camera.window(self.canvas.area))
        offers = [
            Offer("Network, as in view", recipes=(in_view,), wide=True),
            Offer("Network", recipes=(whole,), wide=True),
        ]
        return offers[1:] if self.canvas.fitted else offers

    def refresh(self) -> None:
        session, arranger = self.session, self.arranger
        if session.dataset is None:
            return
        data = network_data(session.dataset, session.catalogue, session.project.disease.diseases)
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
        if (content := self._content(placement, style)) is None:
            return
        self.drawing.show_content()
        self.canvas.set_content(content, fit=self._refit)
        self._refit = False
        if self._saved_camera:
            self.canvas.look(self._saved_camera)
            self._saved_camera, self._fly = None, False
        if self._fly and not self.arranger.settling:
            self._fly = False
            nodes = content.focus.proteins if content.collapsed else selection.proteins
            if len(nodes := nodes[content.placement.shown[nodes]]):
                self.canvas.fly_to(nodes)

    def _content(self, placement: Placement, style: Style) -> Content | None:
        """None while the complexes are being collapsed."""
        if not (style.collapsed and len(placement.data.members)) or self.arranger.settling:
            self._collapsing.cancel()
            self._map = None
            return Content(placement, style, self._focus)
        if self._map and self._map.serves(placement, style):
            return Content(
                self._map.placement,
                self._map.style_for(style),
                self._map.focus_for(self._focus),
                collapsed=True,
            )

        def done(made: ComplexMap) -> None:
            self._map = made
            self.outdate()

        self._collapsing.start(lambda progress: collapse(placement, style), done)
        return None

    def _drag(self, positions: Floats, over: bool) -> None:
        """A collapsed complex takes its members along."""
        content = self.canvas.content
        if not (content and content.collapsed):
            self.arranger.drag(positions, over)
        elif self._map and over:
            self.arranger.drag(self._map.moved(positions), over)
        else:
            self.canvas.set_content(
                replace(content, placement=replace(content.placement, positions=positions))
            )

    def _forget(self) -> None:
        self._preparing.cancel()
        self._measuring.cancel()
        self._collapsing.cancel()
        self._data = self._placement = self._map = self._measured = None
        self._saved_camera = self.canvas.camera if self._view_survives() else None
        self.session.view = replace(self.session.view, camera=None)
        self.canvas.set_content(None)
        self.controls.forget()
        self.notice.clear()

    def _view_survives(self) -> bool:
        """Whether the user has zoomed in on proteins that are still there, as after an edit or its undo."""
        canvas, dataset = self.canvas, self.session.dataset
        if canvas.fitted or canvas.content is None or dataset is None or dataset.positions is None:
            return False
        before, window = canvas.content.placement.positions, canvas.camera.window(canvas.area)
        seen = before[((before > window[:2]) & (before < window[2:])).all(axis=1)]
        return bool(np.isin(seen[:, 0], dataset.positions[:, 0]).any())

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
        self._fly = self.following.isChecked() and not (self._picking or by_slider)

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

    def _pick_nodes(self, nodes: Ints, how: str) -> None:
        content, catalogue = self.canvas.content, self.session.catalogue
        if not (content and content.collapsed):
            self.pick_proteins(nodes, how)
        elif self._map and catalogue and self._map.of.data.complexes is catalogue.complexes:
            chosen = np.array(() if how == "replace" else self.session.selection.complexes, int)
            numbers = (np.setxor1d if how == "toggle" else np.union1d)(chosen, nodes)
            self._in_place(partial(self.session.select_complexes, numbers))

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
        # PySide's clear() would invalidate the actions that other menus share.
        self.context_menu.deleteLater()
        self.context_menu = QMenu(self)
        self.context_menu.addActions(self.select_menu.actions())
        self.context_menu.addSeparator()
        for title in sorted(self._submenus.keys() & {"Curate", "Edit the network"}):
            self.context_menu.addMenu(self._submenus[title])
        self.controls.selected.add_actions(self.context_menu)
        self.context_menu.addAction("Add text here…", partial(self.texts.add, QPointF(at)))
        self.context_menu.popup(self.canvas.mapToGlobal(at))

    def _make_tools(self) -> QWidget:
        group = QButtonGroup(self)
        for tool, (picture, tip) in _TOOLS.items():
            made = icon_button(picture, tip, partial(setattr, self.pointer, "tool", tool))
            made.setCheckable(True)
            made.setChecked(tool == self.pointer.tool)
            group.addButton(made)
        fit = icon_button("fit", "Fit the network", self.canvas.fly_to)
        openers = [_text_button(f"{menu.title()} ▾") for menu in (self.select_menu, self.layout_menu)]
        for opener, menu in zip(openers, (self.select_menu, self.layout_menu), strict=True):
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
