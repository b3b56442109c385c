"""The ensemble method"""

from functools import partial
from itertools import count

from ppigui.core.progress import Progress
from ppigui.methods.ensemble import METHOD
from tests.benchmarks.ensemble_cases import context
from tests.benchmarks.harness import (
    NETWORKS,
    at_most,
    beside_mcl,
    cold,
    command_cost,
    data,
    real_network,
    seconds,
)


def from_scratch(method, network, annotations):
    method.find(cold(network), annotations and cold(annotations), METHOD.defaults, Progress())


def slide(method, network, annotations, name, steps):
    method.find(network, annotations, METHOD.defaults.with_values(**{name: next(steps)}), Progress())


def figures():
    from_scratch(METHOD, real_network("Krogan core"), None)
    for name, organism in ("yeast BioGRID", "yeast"), ("human BioGRID", "human"):
        network, method = real_network(name), METHOD.suited(organism, "")
        annotations = context(network, organism).annotations
        for words, given in ("with GO", annotations), ("without GO", None):
            taken = seconds(partial(from_scratch, method, network, given))
            yield beside_mcl(f"Ensemble {words} on {name}", taken, name, 15)
        method.find(network, annotations, METHOD.defaults, Progress())
        for slider in "confidence", "overlap":
            taken = seconds(partial(slide, method, network, annotations, slider, count(0.1, 0.2)))
            yield at_most(f"A move of its {slider} slider on {name}", 1000 * taken, 100, "ms")
    words = ("-m", "ppigui", "predict", data(f"networks/{NETWORKS['human BioGRID']}"), "--method", "ensemble")
    taken, _ = min(command_cost(*words) for _ in range(2))
    yield beside_mcl("`predict --method ensemble`, human BioGRID", taken, "human BioGRID", 60)
    taken, _ = command_cost(*words, "--learn", "--reference", data("references/human_corum3.txt"))
    yield at_most("The same with `--learn` from CORUM", taken, 30)
