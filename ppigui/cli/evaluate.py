"""`ppigui evaluate`: score predicted complexes against known ones."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ppigui.analysis.reference import SMALLEST
from ppigui.cli.common import (
    add_gene_flags,
    add_network,
    add_output,
    dataset_from,
    knowledge_from,
    put_table,
    tell,
)
from ppigui.cli.complex_flags import add_complex_flags, add_whole_flag, complex_options
from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.progress import Progress
from ppigui.formats.complexes.reading import read_complexes
from ppigui.workflows.evaluation import evaluate, sets_dataset
from ppigui.workflows.loading import is_example, known_at


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("predicted", type=Path, metavar="PREDICTED", help="a file of complexes, from any program")
    add("reference", type=Path, metavar="REFERENCE", help="a file of known complexes, or the word example")
    add_network(parser, optional=True)
    add_whole_flag(parser)
    add(
        "--min-size",
        type=int,
        default=SMALLEST,
        metavar="N",
        help="leave out smaller predictions (default: %(default)s)",
    )
    add("--synonyms", action="store_true", help="match synonyms even if both files use one kind of name")
    add_gene_flags(parser)
    add("--json", action="store_true", help="one JSON object instead of a table")
    add_output(parser, ".tsv, .csv, .xlsx or .json")
    add_complex_flags(parser, "predicted")
    add_complex_flags(parser, "reference")
    parser.set_defaults(ontology=None, annotations=None, no_go=True)


def run(arguments: Namespace, progress: Progress) -> None:
    if arguments.min_size < 1:
        raise InputError(f"--min-size must be 1 or more, not {arguments.min_size}.")
    options = complex_options(arguments, "predicted")
    if arguments.network:
        dataset = dataset_from(arguments, progress)
        predicted, account = read_complexes(arguments.predicted, dataset.index, options, progress=progress)
    else:
        predicted, account = read_complexes(arguments.predicted, None, options, progress=progress)
        dataset = sets_dataset(predicted, knowledge_from(arguments, progress), progress)
    # The predictions' proteins are too few to settle how a file is read, but they do tell the organism.
    guide = dataset if arguments.network or is_example(arguments.reference) else None
    known = known_at(arguments.reference, guide, progress, complex_options(arguments, "reference"))
    known = replace(known, cut=bool(arguments.network) and not arguments.whole, synonyms=arguments.synonyms)
    evaluation = evaluate(predicted, known, dataset, arguments.min_size)
    _put(evaluation.scores, arguments.output, arguments.json)
    tell(" ".join([f"{account.source}: {account.format}.", *account.notes]))
    tell(*account.warnings, *known.account.warnings, *evaluation.notes)


def _put(scores: dict[str, float], output: Path | None, as_json: bool) -> None:
    if output is None and as_json:
        print(json.dumps(scores, indent=2))
    elif output is not None and (as_json or output.suffix.lower() == ".json"):
        with replacing(output) as draft:
            draft.write_text(json.dumps(scores, indent=2) + "\n")
    else:
        put_table({"measure": list(scores), "value": list(scores.values())}, output)
