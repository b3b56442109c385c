"""What was done to the complexes by hand, for the methods paragraph."""

from collections import Counter

from ppigui.core.words import counted, listed
from ppigui.project.catalogue import Catalogue

_DONE = {
    "edited": "with members added or removed",
    "split": "split off",
    "merged": "merged",
    "made": "made from a selection",
    "kept": "kept from an earlier run",
}


def curation_sentences(catalogue: Catalogue) -> list[str]:
    entries = catalogue.curated.entries.values()
    counts = Counter(_DONE[entry.change] for entry in entries if entry.change)
    counts["renamed"] = sum(bool(entry.name) for entry in entries)
    counts["rejected"] = catalogue.curated.rejected
    if not (done := [f"{count:,} {words}" for words, count in counts.items() if count]):
        return []
    return [
        f"Curation by hand ({listed(done)}) left {counted(len(catalogue), 'complex')}. "
        "Scores are those of the prediction before curation."
    ]
