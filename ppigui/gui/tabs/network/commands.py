"""Commands on the selection and the user's columns, which several panels offer."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Column, Ints
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.drawing.network_data import is_numeric
from ppigui.formats.identifiers.protein_table import read_protein_table
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Notice
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.gui.widgets.name_lists import ask_for_text, look_up
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.edits import part_of
from ppigui.workflows.network_view import network_data


def select_neighbours(session: Session) -> None:
    if dataset := session.dataset:
        proteins = session.selection.proteins
        session.select_proteins(np.append(proteins, dataset.network.neighbours.take(proteins).indices))


def select_from_list(session: Session, notice: Notice) -> None:
    """Ask for a list of names, and select their proteins."""
    prompt = "Paste gene names or identifiers, with lines, spaces or commas between them."
    text = ask_for_text(notice.window(), "Select from a list", prompt)
    if not text or (dataset := session.dataset) is None:
        return

    def done(result: tuple[list[str], Ints]) -> None:
        names, found = result
        if session.dataset and session.dataset.revision == dataset.revision:
            missing = [name[:30] for name, protein in zip(names, found, strict=True) if protein < 0]
            rest = f" Not in the network: {', '.join(missing[:12])}{', …' * (len(missing) > 12)}"
            count = f"Found {len(names) - len(missing):,} of {counted(len(names), 'name')}."
            notice.say(count + rest * bool(missing), problem=len(missing) == len(names))
            session.select_proteins(found[found >= 0])

    session.enqueue(lambda *_: look_up(text, dataset.index), done)


def open_as_network(session: Session, proteins: Ints) -> None:
    """The proteins, and the interactions among them, as another network of the project."""
    if (dataset := session.dataset) and len(proteins):
        session.enqueue(lambda _, progress: part_of(dataset, proteins, progress), session.add_dataset)


def import_protein_table(session: Session, notice: Notice, path: Path | None = None) -> None:
    """Add a table's columns to the network that is shown, and colour by the first that has numbers."""
    if not (path := path or next(iter(ask_what_to_open(notice.window(), "Import a protein table")), None)):
        return

    def work(project: Project, progress: Progress) -> tuple[Dataset, dict[str, Column], Account]:
        if project.dataset is None:
            raise InputError("Open a network first, to match the table's proteins to.", path)
        return project.dataset, *read_protein_table(path, project.dataset.index, progress=progress)

    def done(result: tuple[Dataset, dict[str, Column], Account]) -> None:
        matched_to, columns, account = result
        dataset = session.project.dataset_with(matched_to.id)
        if dataset is None or dataset.revision != matched_to.revision:
            return
        # Two experiments often have the same titles, and neither may replace the other.
        clash = bool(columns.keys() & dataset.columns.keys())
        added = {f"{title} ({account.source})" if clash else title: each for title, each in columns.items()}
        after = replace(dataset, columns={**dataset.columns, **added})
        first = max(added.values(), key=is_numeric)
        given = network_data(after, None).given_protein_columns
        styled = next(title for title, values in given.items() if values is first)
        changes = {"columns": after.columns, "style": replace(dataset.style, colour_by=styled)}
        session.commit(f"Import {path.name}", lambda project: project.changing(dataset.id, **changes))
        lines = (line.removesuffix(".") + "." for line in account.lines()[1:])
        notice.say(f"{account.source}: {' '.join(lines)}")

    session.enqueue(work, done, notice.complain)
