"""What cannot be bundled, and is fetched with one click: which files that takes, and how large they are."""

from dataclasses import dataclass
from typing import Literal, get_args

from ppigui.core.organisms import HUMAN, YEAST, Organism
from ppigui.sources.downloads import FILES, Download, downloaded, rough_size

ExtraKind = Literal["complexes", "diseases", "evidence", "identifiers"]
EXTRA_KINDS: tuple[ExtraKind, ...] = get_args(ExtraKind)

_TITLES = {
    "complexes": "Complex Portal",
    "diseases": "DISEASES",
    "evidence": "STRING's evidence",
    "identifiers": "STRING aliases",
}
_WELL_CURATED = ("human", "yeast", "mouse")
"""Complex Portal has so many of their complexes that none need be lent."""


@dataclass(frozen=True)
class Extra:
    kind: ExtraKind
    organism: Organism

    @property
    def title(self) -> str:
        return _TITLES[self.kind]

    @property
    def files(self) -> tuple[tuple[str, Organism], ...]:
        """Each as its key in `FILES` and its organism. There are none if it is of no use to the organism."""
        organism = self.organism
        if self.kind == "evidence":
            return ("string-names", organism), ("string-channels", organism)
        if self.kind == "identifiers":
            return (("string-aliases", organism),)
        if self.kind == "diseases":
            return (("diseases", HUMAN),) if organism == HUMAN or organism.has_orthologues else ()
        # Complex Portal lists UniProt accessions, which the bundled genes of some organisms lack.
        aliases = [("string-aliases", organism)] if organism == YEAST or organism.go == "none" else []
        own = [("complex-portal", organism)] if organism.go != "lent" else []
        is_lent = organism.has_orthologues and organism.key not in _WELL_CURATED
        return (*own, *aliases, *([("complex-portal", HUMAN)] if is_lent else []))

    @property
    def downloads(self) -> tuple[Download, ...]:
        """The copies on disk: all of `files`, or none."""
        copies = tuple(filter(None, (downloaded(*file) for file in self.files)))
        return copies if len(copies) == len(self.files) else ()

    @property
    def is_lacking(self) -> bool:
        return bool(self.files) and not self.downloads

    @property
    def terms(self) -> str:
        """Its rough size and its licence: "6 MB, CC0"."""
        licences = " and ".join(dict.fromkeys(FILES[key].licence for key, _ in self.files))
        return f"{rough_size(self.files)}, {licences}"
