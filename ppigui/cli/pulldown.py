"""`ppigui pulldown`: the complexes that each bait pulled down."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ppigui.cli import findings
from ppigui.cli.common import add_gene_flags, tell
from ppigui.cli.reading import add_reading_flags, reading_options
from ppigui.core.experiment import Experiment
from ppigui.core.progress import Progress
from ppigui.workflows.experiments.pulldown import study_pulldown
from ppigui.workflows.loading import open_dataset


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="a bait and a prey in each row, as from SAINT or MiST")
    add("--merge-variants", action="store_true", help="count LATS1 and LATS1_HeLa as one bait")
    add("--abundance", metavar="COLUMN", help="default: spectral counts or intensities")
    add("--known", action="store_true", help="add the bundled interactions among the preys")
    add("--known-from", type=Path, metavar="NETWORK", help="add those of this network instead")
    findings.add_background(parser)
    findings.add_findings_flags(parser, ("map", "dot-plot"), ".graphml, .cx2 or .sif (the network), ")
    add_gene_flags(parser)
    add_reading_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    knowledge = findings.genes_from(arguments, progress)
    dataset = open_dataset(arguments.table, progress, reading_options(arguments), knowledge)
    tell(*dataset.account.warnings)
    other = arguments.known_from and open_dataset(arguments.known_from, progress, knowledge=knowledge)
    experiment = Experiment(
        values=(arguments.abundance,) if arguments.abundance else None,
        background=findings.background_from(arguments, progress),
        merge_variants=arguments.merge_variants,
        known_edges=arguments.known or bool(other),
        known_from=other.id if other else "",
    )
    dataset = replace(findings.with_given_known(dataset, arguments, progress), experiment=experiment)
    findings.put_findings(study_pulldown(dataset, progress, other), arguments, progress)
