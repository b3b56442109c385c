"""The GO terms that may guide the method: processes and functions that do not name a complex."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.annotations import ASPECTS, CIRCULAR_EVIDENCE, Annotations, direct_terms
from ppigui.core.arrays import Bools, Ints, Rows, distinct, offsets
from ppigui.core.inheritance import holder_counts, with_ancestors
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage

_COMPLEX_WORDS = (
    "complex|RNP|structural constituent|ribosom|proteasom|spliceosom|nucleosom|exosom|replisom|primosom"
    "|processom|signalosom|inflammasom|apoptosom|ripoptosom|degradosom|divisom|eisosom|cellulosom|holoenzyme"
    "|kinetochore|cohesin|condensin|exocyst|retromer|photosystem|nuclear pore|dynein arm|septin ring"
    "|SNARE|ESCRT|COPI|TORC|RISC|particle assembly|particle disassembly"
)
BROADEST = 500
"""A term on more proteins than this says too little about any two of them to be worth its cost."""
_COMPONENT = list(ASPECTS).index("component")


@dataclass(frozen=True, eq=False)
class Terms:
    rows: Rows
    """Each protein's terms, with their ancestors."""
    sizes: Ints
    """The number of proteins with each term."""
    is_process: Bools

    @classmethod
    def none(cls, protein_count: int) -> "Terms":
        return cls(Rows.from_sets([()] * protein_count), np.zeros(0, np.int64), np.zeros(0, bool))


def terms_of(network: Network, annotations: Annotations | None, progress: Progress) -> Terms:
    if annotations is None:
        return Terms.none(network.protein_count)
    return usable_terms(annotations, progress=progress)


@stage(keep=1)
def usable_terms(annotations: Annotations, *, progress: Progress) -> Terms:
    """An annotation to a term that names a complex is dropped whole: its ancestors would betray it."""
    ontology, parents = annotations.ontology, annotations.ontology.parents
    direct = direct_terms(annotations, None, CIRCULAR_EVIDENCE, progress=progress)
    allowed = ontology.aspects != _COMPONENT
    used = np.flatnonzero(holder_counts(_as_one_set(direct.indices[allowed[direct.indices]]), parents))
    allowed[used[_naming_a_complex([ontology.names[term] for term in used.tolist()])]] = False
    allowed &= parents.sizes > 0
    progress.check()
    direct = direct.only(allowed[direct.indices])
    sizes = holder_counts(direct, parents)
    # A broad term's ancestors are broader still, so the climb can stop there.
    narrow = sizes <= BROADEST
    inherited = with_ancestors(direct.only(narrow[direct.indices]), parents.only(narrow[parents.indices]))
    return Terms(inherited.only(allowed[inherited.indices]), sizes, ontology.aspects == 0)


def _as_one_set(terms: Ints) -> Rows:
    given = distinct(terms)
    return Rows(offsets([len(given)]), given)


def _naming_a_complex(names: list[str]) -> Ints:
    # A search of one long text for each word is several times faster than one of each name for any word.
    text, starts = "\n".join(names), offsets([len(name) + 1 for name in names])
    places = []
    for word in _COMPLEX_WORDS.split("|"):
        place = -1
        while (place := text.find(word, place + 1)) >= 0:
            places.append(place)
    return np.searchsorted(starts, places, side="right") - 1
