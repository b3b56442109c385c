"""The ensemble method: weigh each interaction, grow many candidates, score them, and keep the best.

`edges` gathers the evidence on each interaction, `candidates` grows sets from the strongest,
`description` measures them, and `selection` ranks them. `steps` chains these with the scorers of `model`.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.parameters import Number, Parameters, Switch, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.ensemble import steps
from ppigui.methods.ensemble.edges import edge_evidence
from ppigui.methods.ensemble.model import Model, shipped_model
from ppigui.methods.ensemble.terms import terms_of
from ppigui.methods.method import Method

_VERTEBRATES = ("human", "mouse", "rat", "zebrafish", "pig", "cow", "dog", "macaque", "chicken", "frog")


@dataclass(frozen=True, kw_only=True)
class EnsembleParameters(Parameters):
    confidence: float | None = parameter(
        None,
        Number(
            label="Confidence",
            help="Less certain complexes are left out; lower finds more, and more that are false.",
            low=0,
            high=1,
            unset="auto",
        ),
    )
    overlap: float = parameter(
        0.65,
        Number(
            label="Overlap allowed",
            help="How alike two complexes may be; 0 shares no protein, and higher keeps more variants.",
            low=0,
            high=1,
        ),
    )
    topology_only: bool = parameter(
        False,
        Switch(label="Topology only", help="Judge by the network and its weights alone, without GO."),
    )


def find(
    network: Network,
    annotations: Annotations | None,
    parameters: EnsembleParameters,
    progress: Progress,
    *,
    vertebrate: bool = False,
    model: Model | None = None,
) -> Complexes:
    """Grow many candidate complexes, score each with fitted models, and keep those that add to the list.

    Each interaction gets an affinity from its surroundings, the rank of its weight and its GO terms.
    Candidates grow along high affinities, and are listed from the best down. A complex's gain is its chance
    of matching a known one that no better complex accounts for. Matched F = 2 matches / (listed + known)
    rises while the gain exceeds F / 2, which is the automatic cut.

    Parameters
    ----------
    parameters : EnsembleParameters
        A lower `confidence` gives more complexes, and a higher `overlap` more variants of each.
    vertebrate : bool
        Whether to expect catalogues like the human ones, which list many variants and subcomplexes.
    model : Model, optional
        In place of the shipped one.

    Examples
    --------
    >>> from itertools import combinations
    >>> network = Network.from_pairs([*combinations("ABCDE", 2), *combinations("FGHI", 2), "EF"])
    >>> sorted(find(network, None, EnsembleParameters(), Progress()).members.sizes.tolist())
    [4, 5]

    References
    ----------
    Growth is by the cohesiveness of Nepusz, Yu and Paccanaro (2012), https://doi.org/10.1038/nmeth.1938
    """
    if not network.edge_count:
        return Complexes(Rows.from_sets([]), confidence=np.zeros(0))
    model, guiding = model or shipped_model(), None if parameters.topology_only else annotations
    search = _search(network, guiding, vertebrate, model, parameters.min_size < 3, progress=progress)
    listed = _listed(search, parameters.overlap, model, progress=progress)
    return steps.confident(listed, parameters.confidence, parameters.min_size)


@stage()
def _search(
    network: Network,
    annotations: Annotations | None,
    vertebrate: bool,
    model: Model,
    pairs: bool,
    *,
    progress: Progress,
) -> steps.Search:
    evidence = edge_evidence(network, terms_of(network, annotations, progress), vertebrate, progress)
    return steps.search(evidence, model.affinity, model.quality, pairs, progress)


@stage()
def _listed(search: steps.Search, overlap: float, model: Model, *, progress: Progress) -> Complexes:
    return steps.listed(search, overlap, model, progress)


@lru_cache(maxsize=4)
def model_in(text: str) -> Model:
    """The same text gives the same object, which the stage cache then knows."""
    return Model.from_text(text) if text else shipped_model()


@lru_cache(maxsize=8)
def _suited(organism: str | None, learned: str) -> Method:
    model, vertebrate = model_in(learned), is_vertebrate(organism)
    return replace(METHOD, find=partial(find, vertebrate=vertebrate, model=model), model=model.version)


def is_vertebrate(organism: str | None) -> bool:
    return organism in _VERTEBRATES


METHOD = Method(
    title="Ensemble",
    summary="Weighs the network's shape, its scores and GO together, and gives each complex a confidence.",
    citation="ppigui's own method",
    defaults=EnsembleParameters(),
    find=find,
    recommended=True,
    uses_weights=True,
    uses_go=lambda parameters: not parameters.topology_only,
    without_go={"topology_only": True},
    fitted_to=("yeast", *_VERTEBRATES),
    suited=_suited,
    when_empty="No candidate reaches the confidence asked for. Lower it to see the best there are.",
)
