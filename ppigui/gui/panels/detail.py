"""The selected complex: a large drawing, its match, its GO terms, and why each protein is a member."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from ppigui.analysis.membership import best_outsiders
from ppigui.core.arrays import Bools, Ints
from ppigui.gui.panels.curating import Curating
from ppigui.gui.panels.members import Members
from ppigui.gui.widgets.basic import (
    Placeholder,
    column,
    empty_layout,
    holder,
    icon_button,
    label,
    plain_tip,
    row,
    scrolling,
)
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.icons import icon
from ppigui.gui.widgets.scene_view import SceneView
from ppigui.gui.widgets.tab import View
from ppigui.project.catalogue import Catalogue
from ppigui.workflows.network_view import ComplexDrawings

_TERMS_SHOWN, _OUTSIDERS_SHOWN = 3, 3
_MARGIN, _MOST_DIGITS_WIDE = 10, 54


class DetailPanel(View):
    turn = 1

    _shown = Held[tuple[object, ...]](())
    _drawings = Held[ComplexDrawings | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self.curating = Curating(host, self._drawn, self._marked)
        self.star = icon_button("star", "Star the complex", host.menus.actions["Star the complex"].trigger)
        self.curate = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.curate.setText("Curate ▾")
        self.curate.setMenu(self.curating.menu)
        self.note = label(wrap=True)
        self._outsiders_heading, self.outsiders = label("BEST OUTSIDERS", "heading"), column(spacing=0)
        self.number, self.name = label(role="heading"), label(role="title", wrap=True)
        self.facts, self.match = label(role="faint", wrap=True), label(wrap=True)
        self.members = Members(session.jobs)
        self.drawing = SceneView()
        self.drawing.setMinimumHeight(290)
        self.drawing.node_tip = self._member_tip
        self.drawing.node_clicked.connect(lambda node: self.members.mark(np.array([node])))
        self._why = label("WHY EACH IS A MEMBER", "heading")
        self._terms_heading = label("TOP GO TERMS", "heading")
        self.terms: list[QLabel] = [label(wrap=True) for _ in range(_TERMS_SHOWN)]
        content = column(
            column(
                row(self.number, None, self.star, self.curate, spacing=0),
                self.name,
                self.facts,
                self.note,
                spacing=0,
            ),
            self.drawing,
            self.match,
            self._why,
            self.members,
            self._outsiders_heading,
            self.outsiders,
            self._terms_heading,
            column(*self.terms, spacing=2),
            margin=_MARGIN,
        )
        content.setStretchFactor(self.drawing, 1)
        self._area = scrolling(content)
        self.placeholder = Placeholder(self._area)
        self.setLayout(column(self.placeholder))
        self.setMinimumWidth(320)
        self.follow(session.project_changed, session.selection_changed)

    def refresh(self) -> None:
        catalogue, selection = self.session.catalogue, self.session.selection
        if not catalogue:
            self._shown, self._drawings = (), None
            self.placeholder.lack("No complex to show", "The selected complex is drawn here.")
            return
        if (number := self._drawn()) is None:
            make = [("Make a complex of them", self.curating.make)] * (len(selection.proteins) > 1)
            self.placeholder.lack(
                "In no complex", "This run put none of the selected proteins in a complex.", *make
            )
            return
        self.placeholder.show_content()
        picked = selection.proteins[:0] if selection.complexes else selection.proteins
        drawings, shown = (
            ComplexDrawings(self.session.project, catalogue),
            (catalogue, number, picked.tobytes()),
        )
        if self._shown != shown or not (self._drawings and drawings.styled_like(self._drawings)):
            self._shown, self._drawings = shown, drawings
            self._show(drawings, number, np.isin(catalogue.complexes.members[number], picked))

    def _drawn(self) -> int | None:
        catalogue, selection = self.session.catalogue, self.session.selection
        if not catalogue:
            return None
        holding = catalogue.complexes.holding(selection.proteins).tolist() if len(selection.proteins) else [0]
        return next(iter(selection.complexes or holding), None)

    def _marked(self) -> Ints:
        """The members that are marked in the tables."""
        self.refresh()
        catalogue, number = self.session.catalogue, self._drawn()
        assert catalogue and number is not None
        return catalogue.complexes.members[number][self.members.marked]

    def _show_curation(self, catalogue: Catalogue, number: int) -> None:
        entry, members = catalogue.curated_entry(number), catalogue.complexes.members[number]
        self.star.setIcon(icon("starred" if entry.starred else "star"))
        by_hand = f"{entry.change.capitalize()} by hand." if entry.change else ""
        self.note.setText(f"{by_hand} {entry.note}".strip())
        self.note.setVisible(bool(self.note.text()))
        outsiders = best_outsiders(catalogue.run.network, members, _OUTSIDERS_SHOWN)
        self._outsiders_heading.setVisible(bool(outsiders))
        empty_layout(self.outsiders)
        for protein, links in outsiders:
            self.outsiders.addWidget(
                self._suggestion(catalogue, protein, f"linked to {links} of {len(members)}")
            )

    def _suggestion(self, catalogue: Catalogue, protein: int, reason: str) -> QWidget:
        name, degree = catalogue.dataset.labels[protein], catalogue.run.network.degrees[protein]
        add = icon_button("add", f"Add {name}", partial(self.curating.add_member, protein))
        line = row(add, words := label(f"{name}: {reason}, with {degree:,} partners", wrap=True), spacing=2)
        line.setStretchFactor(words, 1)
        return holder(line)

    def _show(self, drawings: ComplexDrawings, number: int, marked: Bools) -> None:
        catalogue = drawings.catalogue
        self.number.setText(f"COMPLEX {number + 1:,} OF {len(catalogue):,}")
        self.name.setText(catalogue.titles[number])
        self.facts.setText(f"{catalogue.facts(number)[0]} · separation {catalogue.separation[number]:.2f}")
        self._show_curation(catalogue, number)
        self.match.setText(catalogue.match_in_words(number))
        self.match.setVisible(bool(self.match.text()))
        self.drawing.set_scene(drawings.scene(number, marked=marked))
        self._why.setText("WHY EACH IS A MEMBER" if catalogue.complexes.measures else "MEMBERS")
        self.members.set_columns(catalogue.member_table(number), catalogue.complexes.role_names)
        self.members.mark(np.flatnonzero(marked))
        self._make_room()
        terms = catalogue.terms(number, _TERMS_SHOWN)
        self._terms_heading.setVisible(bool(terms))
        for place, line in enumerate(self.terms):
            line.setVisible(place < len(terms))
        for line, term in zip(self.terms, terms, strict=False):
            verdict = f"P = {term.corrected_p:.1g}" if term.significant else "not significant"
            line.setText(f"{term.name}: {term.hits} of {term.size}, {verdict}")
            line.setToolTip(
                plain_tip(
                    f"{term.id}, {term.aspect}\n{term.hits} of its {term.size} proteins have the term, and "
                    f"{term.term_size:,} of the network's {term.background_size:,}.\n"
                    f"P = {term.p:.2g}, and {term.corrected_p:.2g} once corrected for all terms tested."
                )
            )

    def _make_room(self) -> None:
        """For the members' tables in this font. It never shrinks again, which would make the gallery jump."""
        needed = self.members.needed_width + 2 * _MARGIN + self._area.verticalScrollBar().sizeHint().width()
        most = _MOST_DIGITS_WIDE * self.fontMetrics().horizontalAdvance("0")
        self.setMinimumWidth(max(self.minimumWidth(), min(needed, most)))

    def _member_tip(self, node: int) -> str:
        cells = [(title, values[node]) for title, values in self.members.columns.items()]
        return "\n".join([cells[0][1], *(f"{title}: {text}" for title, text in cells[1:] if text)])
