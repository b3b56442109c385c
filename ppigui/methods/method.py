"""What every method provides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ppigui.core.annotations import Annotations
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.methods.emptiness import what_network_lacks

Find = Callable[[Network, Annotations | None, Any, Progress], Complexes]
LEARNED = "+learned."
"""In the version of a refitted model, this stands between that of the shipped one and a checksum."""


@dataclass(frozen=True, kw_only=True)
class Method:
    title: str
    summary: str
    """One sentence for a biologist who is choosing a method."""
    citation: str
    defaults: Parameters
    find: Find
    """Takes parameters of the type of `defaults`, and returns distinct complexes of `min_size` or more."""
    recommended: bool = False
    """Earned by the accuracy in docs/ensemble.md."""
    uses_weights: bool = False
    """Beyond cutting and pruning. The result may not depend on their scale."""
    uses_go: Callable[[Any], bool] = lambda parameters: False
    """Whether, with these parameters, annotations guide the result."""
    without_go: Mapping[str, Any] = field(default_factory=dict)
    """The parameter values under which a method that GO guides goes by the network alone."""
    fitted_to: tuple[str, ...] = ()
    """The organisms on whose known complexes it was fitted, and on which its scores are optimistic."""
    suited: Callable[[str | None, str], "Method"] | None = None
    """With a fitted model: the method for an organism's key, and a learned model's text or ""."""
    model: str = ""
    """The version of the model that a `suited` method runs with."""
    when_empty: str = "No group meets this method's conditions. Loosen them, or try another method."
    """Why it finds nothing in a network that has interactions enough, and what to change."""

    def run(
        self, network: Network, annotations: Annotations | None, parameters: Parameters, progress: Progress
    ) -> Complexes:
        """`find`, with the reason as the first note if nothing is found."""
        found = self.find(network, annotations, parameters, progress)
        if len(found) or found.unsplit is not None:
            return found
        reason = what_network_lacks(network, parameters.min_size, progress)
        if not reason and parameters.min_size > self.defaults.min_size:
            any_size = parameters.with_values(min_size=self.defaults.min_size)
            if largest := self.find(network, annotations, any_size, progress).members.sizes.max(initial=0):
                reason = f"The largest complex has {largest} proteins. Lower the smallest size to see it."
        return replace(found, notes=(reason or self.when_empty, *found.notes))
