"""`ppigui sweep`: a method's results over a range of one or two parameters."""

from argparse import ArgumentParser, Namespace
from collections import deque

from ppigui.analysis.sweep_presets import PRESETS, VIRTUAL_EDGES
from ppigui.analysis.sweeps import STEPS, Sweep, Varied, Yardstick, vary
from ppigui.analysis.virtual_edges import count_virtual_edges, virtual_edge_columns
from ppigui.cli.common import (
    add_go_flags,
    add_method_flags,
    add_network,
    add_output,
    dataset_from,
    parameters_from,
    put_table,
    tell,
)
from ppigui.cli.complex_flags import add_reference_flags, with_reference
from ppigui.core.errors import InputError
from ppigui.core.parameters import Number, Parameters
from ppigui.core.progress import Progress
from ppigui.project.runs import method_for

_PRESET_METHODS = {VIRTUAL_EDGES: "weak-ties"} | {name: preset.method for name, preset in PRESETS.items()}


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "--vary",
        action="append",
        metavar="NAME[=FROM:TO[:STEPS]]",
        help=f"a parameter, once or twice; by default its usual range in {STEPS} steps",
    )
    what.add_argument("--preset", choices=_PRESET_METHODS, help="one of the papers' plots, with its method")
    add_reference_flags(parser)
    scout = ArgumentParser(add_help=False, allow_abbrev=False)
    scout.add_argument("--preset", nargs="?")
    implied = _PRESET_METHODS.get(scout.parse_known_args(words)[0].preset)
    add_method_flags(parser, ["--method", implied, *words] if implied else words)
    add_go_flags(parser)
    add_output(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    parameters, preset = parameters_from(arguments), arguments.preset
    if preset and arguments.method != _PRESET_METHODS[preset]:
        raise InputError(f"The preset {preset} is for the method {_PRESET_METHODS[preset]}.")
    if preset == VIRTUAL_EDGES:
        network, values = dataset_from(arguments, progress).network, parameters.values()
        curves = count_virtual_edges(network, values["beta"], progress, values["prune"])
        put_table(virtual_edge_columns(list(curves)), arguments.output)
        return
    varied = (
        PRESETS[preset].varied(parameters)
        if preset
        else tuple(_varied(t, parameters) for t in arguments.vary)
    )
    dataset = with_reference(dataset_from(arguments, progress), arguments, progress)
    yardstick = Yardstick(dataset.network, dataset.annotations, dataset.reference)
    (sweep,) = deque(
        Sweep(method_for(dataset, arguments.method), parameters, varied, yardstick).run(progress), maxlen=1
    )
    put_table(sweep.columns(), arguments.output)
    tell(sweep.description)


def _varied(text: str, parameters: Parameters) -> Varied:
    name, _, span = text.partition("=")
    name = name.replace("-", "_")
    usual = vary(parameters, name)
    if not span:
        return usual
    if not isinstance(usual.spec, Number):
        raise InputError(f"{name} has no range. Give --vary {name} alone to try each of its values.")
    try:
        low, high, steps = (span if span.count(":") == 2 else f"{span}:{STEPS}").split(":")
        ends, count = (float(low), float(high)), int(steps)
    except ValueError:
        raise InputError(f"Give a range as {name}=FROM:TO or {name}=FROM:TO:STEPS, not {text}.") from None
    return vary(parameters, name, *ends, count)
