"""Flags and output that several commands share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ppigui.cli.reading import add_reading_flags, reading_options
from ppigui.core.errors import InputError
from ppigui.core.files import PROJECT_SUFFIX
from ppigui.core.parameters import Choice, Number, Parameters, Spec
from ppigui.core.progress import Progress
from ppigui.formats.text.table_writer import Columns, table_text, write_table
from ppigui.methods.registry import DEFAULT_METHOD, method_named, method_names
from ppigui.project.dataset import Dataset, Knowledge
from ppigui.project.runs import flag_of, parameters_for
from ppigui.sources.context import ORGANISM_CHOICES, OTHER
from ppigui.workflows.loading import open_dataset, read_knowledge


def tell(*lines: str) -> None:
    """Notes go to standard error, so that results can be piped."""
    for line in lines:
        print(line, file=sys.stderr)


def add_network(parser: ArgumentParser, *, optional: bool = False) -> None:
    """NETWORK, or --network if it is optional, with the flags for reading it."""
    name = "--network" if optional else "network"
    parser.add_argument(name, type=Path, metavar="NETWORK", help="a network file, or the word example")
    add_reading_flags(parser)


def add_go_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("genes and GO (by default the bundled ones)")
    add = group.add_argument
    add("--ontology", type=Path, metavar="OBO")
    add("--annotations", type=Path, metavar="GAF")
    add("--no-go", action="store_true", help="use no GO at all")
    add_gene_flags(group)


def add_gene_flags(parser: _ActionsContainer) -> None:
    add = parser.add_argument
    add("--organism", choices=ORGANISM_CHOICES, metavar="NAME", help="if the names do not tell: %(choices)s")
    add("--mapping", type=Path, action="append", default=[], metavar="FILE", help="a table of identifiers")


def add_output(parser: ArgumentParser, kinds: str = ".tsv, .csv or .xlsx") -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=f"a file: {kinds}")
    parser.add_argument(
        "--force", action="store_true", help="replace OUT even if it is a project with work in it"
    )


def knowledge_from(arguments: Namespace, progress: Progress) -> Knowledge:
    return read_knowledge(
        progress,
        ontology=arguments.ontology,
        annotations=arguments.annotations,
        mappings=arguments.mapping,
        organism=arguments.organism,
        use_go=not arguments.no_go,
    )


def dataset_from(arguments: Namespace, progress: Progress, *, genes: bool = True) -> Dataset:
    """For a command with `add_network` and `add_go_flags`. What the user should know of it is told.

    Without `genes`, the proteins are not matched to the bundled genes and GO, which takes time.
    """
    knowledge = knowledge_from(arguments, progress)
    if not genes and not knowledge.files:
        knowledge = Knowledge(organism=OTHER)
    dataset = open_dataset(arguments.network, progress, reading_options(arguments), knowledge)
    tell(*dataset.account.warnings, *dataset.context.account.warnings)
    return dataset


def add_method_flags(parser: ArgumentParser, words: Iterable[str]) -> None:
    """--method, and a flag for each parameter of the method that the command line's `words` name."""
    scout = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    scout.add_argument("--method", default=DEFAULT_METHOD, nargs="?", const=DEFAULT_METHOD)
    name = scout.parse_known_args(list(words))[0].method
    method = method_named(name)
    parser.add_argument(
        "--method", choices=method_names(), default=name, help="with --help, shows that method's parameters"
    )
    group = parser.add_argument_group(f"parameters of {name}")
    for field, spec in method.defaults.specs().items():
        default = getattr(method.defaults, field)
        shown = spec.text(default) if isinstance(spec, Number) else default
        text = f"{spec.help} (default: {shown})".replace("%", "%%")
        group.add_argument(flag_of(field), dest=f"parameter:{field}", help=text, **_takes(spec))


def _takes(spec: Spec) -> dict[str, Any]:
    if isinstance(spec, Choice):
        return {"choices": list(spec.options)}
    if isinstance(spec, Number):
        return {"metavar": "|".join(filter(None, (spec.unset, spec.lowest, "NUMBER")))}
    return {"action": BooleanOptionalAction}


def parameters_from(arguments: Namespace) -> Parameters:
    given = {
        name.removeprefix("parameter:"): value
        for name, value in vars(arguments).items()
        if name.startswith("parameter:") and value is not None
    }
    return parameters_for(arguments.method, given, use_go=not arguments.no_go)


def refuse_to_overwrite_inputs(arguments: Namespace) -> None:
    output = getattr(arguments, "output", None)
    if output is None or not output.is_file():
        return
    for name, value in vars(arguments).items():
        for path in value if isinstance(value, list) else [value]:
            if name != "output" and isinstance(path, Path) and path.exists() and path.samefile(output):
                raise InputError("This is one of the inputs. Give the output another name.", output)
    force = getattr(arguments, "force", False)
    from ppigui.export.complex_files import refuse_to_lose_work

    refuse_to_lose_work(output, force=force, remedy="Give the output another name, or add --force.")


def put_table(table: Columns, output: Path | None) -> None:
    from ppigui.figures.page import FIGURE_TYPES

    if output and output.suffix.lower() in (*FIGURE_TYPES, PROJECT_SUFFIX):
        raise InputError("This command writes a table: .tsv, .csv or .xlsx.", output)
    if output:
        write_table(table, output)
    else:
        sys.stdout.write(table_text(table))
