"""Which rows of an interaction database's file are of the wanted species."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.organisms import species_of
from ppigui.formats.networks.collecting import Collector


class SpeciesSelection:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        collector.selects_species = True
        self._rows: Counter[int] = Counter()

    def unwanted(self, first: Sequence[int | None], second: Sequence[int | None]) -> dict[str, Bools]:
        """Rows to drop, by reason, given each row's two species."""
        options = self._collector.options
        one, other = (np.array([taxon or 0 for taxon in taxa]) for taxa in (first, second))
        reasons = {}
        if not options.keep_cross_species:
            reasons["interactions between two species"] = (one != other) & (one > 0) & (other > 0)
        if options.taxon is not None:
            wanted = species_of(options.taxon)
            reasons[f"interactions of other species than taxon {options.taxon}"] = (one != wanted) & (
                other != wanted
            )
        self._rows.update(one[(one == other) & (one > 0)].tolist())
        return reasons

    def report(self) -> None:
        if (taxon := self._collector.options.taxon) is not None:
            self._collector.taxon = species_of(taxon)
        elif len(self._rows) > 1:
            counts = ", ".join(f"{rows:,} rows of taxon {taxon}" for taxon, rows in self._rows.most_common(3))
            self._collector.draft.warnings.append(
                f"The file holds {len(self._rows):,} species ({counts}). Give a taxon to read only one."
            )
