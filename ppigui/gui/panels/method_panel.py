"""The choice of method, its sliders, and Run."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QToolButton

from ppigui.gui.panels.parameter_row import ParameterRow
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, button, column, empty_layout, holder, label, plain_tip, row
from ppigui.gui.widgets.icons import icon
from ppigui.gui.widgets.tab import View
from ppigui.methods.registry import method_named, method_names


def _offered_as(name: str) -> str:
    method = method_named(name)
    return f"{method.title} (recommended)" if method.recommended else method.title


class MethodPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows: dict[str, ParameterRow] = {}
        self._rows_are_for = ""
        self.chooser = Chooser([(name, _offered_as(name)) for name in method_names()], self._choose)
        self.chooser.setAccessibleName("Method")
        self.chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for place, name in enumerate(method_names()):
            self.chooser.setItemData(
                place, plain_tip(method_named(name).summary), Qt.ItemDataRole.ToolTipRole
            )
        self._main, self._advanced = column(spacing=3), column(spacing=3)
        folded = holder(self._advanced)
        folded.hide()
        self.more = QToolButton()
        self.more.setText("More settings")
        self.more.setCheckable(True)
        self.more.setIcon(icon("collapsed"))
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(folded.setVisible)
        self.more.toggled.connect(lambda shown: self.more.setIcon(icon("expanded" if shown else "collapsed")))
        self.help = label(role="faint", wrap=True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.live = QCheckBox("Live")
        self.live.setChecked(True)
        self.live.setToolTip("Run again whenever a setting changes.")
        self.live.toggled.connect(session.set_live)
        self.run = button("Run", session.run)
        self.keep = button("Keep run", self._keep, tip="Keep these complexes, to compare with or return to.")
        self.setLayout(
            column(
                row(label("METHOD", "heading"), self.chooser, spacing=10),
                self._main,
                row(self.more, None),
                folded,
                row(self.live, None, self.run, self.keep),
                self.help,
                spacing=5,
            )
        )
        self.follow(session.status_changed)

    def refresh(self) -> None:
        session, project = self.session, self.session.project
        if project.method != self._rows_are_for:
            self._build_rows(project.method)
        self.chooser.set_value(project.method)
        run, dataset = project.run, session.dataset
        facts = run.complexes.facts if run and run.method == project.method else {}
        for name, value in project.parameters.values().items():
            self.rows[name].show_value(
                value, facts.get(name), not dataset or dataset.network.weights is not None
            )
        self.run.setEnabled(dataset is not None and not session.running and not session.up_to_date)
        self.keep.setEnabled(run is not None and not project.is_kept(run))

    def _build_rows(self, method: str) -> None:
        self._rows_are_for, self.rows = method, {}
        empty_layout(self._main)
        empty_layout(self._advanced)
        defaults = method_named(method).defaults
        for name, spec in defaults.specs().items():
            self.rows[name] = ParameterRow(spec, getattr(defaults, name), partial(self._set, method, name))
            self.rows[name].attended.connect(self._explain)
            (self._advanced if spec.advanced else self._main).addWidget(self.rows[name])
        self._explain("")

    def _explain(self, text: str) -> None:
        self.help.setText(text or method_named(self._rows_are_for).summary)

    def _choose(self, method: str) -> None:
        self.session.set_parameters(self.session.project.parameters_of(method), method)

    def _set(self, method: str, name: str, value: Any, held: bool) -> None:
        parameters = self.session.project.parameters_of(method).with_values(**{name: value})
        self.session.set_parameters(parameters, method, held=held)

    def _keep(self) -> None:
        if self.session.project.run:
            self.session.keep(self.session.project.run)
