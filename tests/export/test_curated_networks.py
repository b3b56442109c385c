from dataclasses import replace
from itertools import combinations

import pytest

from ppigui.core.progress import Progress
from ppigui.export.network_files import write_dataset
from ppigui.formats.networks.reading import read_network
from ppigui.project.catalogue import catalogue_of
from ppigui.project.curation import Curated
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import open_dataset


@pytest.mark.parametrize("suffix", [".graphml", ".cx2"])
def test_names_stars_and_notes_are_marked_as_the_users(tmp_path, suffix):
    cliques = [tuple(f"{letter}x{number}" for number in range(4)) for letter in "AB"]
    pairs = [pair for clique in cliques for pair in combinations(clique, 2)]
    (tmp_path / "two.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs))
    entry = Curated(
        members=cliques[0], stands_for=(cliques[0],), name="Mine", note="Seen\nin gels", starred=True
    )
    dataset = replace(open_dataset(tmp_path / "two.tsv", Progress()), curation=(entry,))
    run = run_method(dataset, "mcode", parameters_for("mcode", {}), Progress())
    path = tmp_path / f"out{suffix}"
    write_dataset(dataset, catalogue_of(run, dataset, Progress()), path, Progress())
    columns = read_network(path)[0].protein_columns
    assert columns["complex curation"].tolist() == ["renamed, starred"] * 4 + [""] * 4
    assert columns["complex notes"].tolist() == ["Seen in gels"] * 4 + [""] * 4
