"""Which rows of an interaction database's file are of the wanted species and kind."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.formats.networks.collecting import Collector

YEAST = "4932"
_STRAINS = {"559292": YEAST, "284812": "4896", "83333": "562", "511145": "562", "316407": "562"}


def species_of(taxon: str) -> str:
    """Databases mix the usual laboratory strains with their species. "" if the taxon is unknown."""
    taxon = re.sub(r"\.0+$|[\s,.]", "", taxon)  # As a spreadsheet may have written the number.
    return _STRAINS.get(taxon, taxon) if taxon.isdigit() else ""


class Selection:
    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._rows: Counter[str] = Counter()

    def unwanted(
        self, genetic: Sequence[bool], first: Sequence[str], second: Sequence[str]
    ) -> dict[str, Bools]:
        """Rows to drop, by reason, given each row's kind and its two species."""
        options, one, other = self._collector.options, np.array(first), np.array(second)
        reasons = {}
        if not options.keep_genetic:
            reasons["genetic interactions"] = np.array(genetic, bool)
        if not options.keep_cross_species:
            reasons["interactions between two species"] = (one != other) & (one != "") & (other != "")
        if options.taxon is not None:
            wanted = species_of(str(options.taxon))
            reasons[f"interactions of other species than taxon {options.taxon}"] = (one != wanted) & (
                other != wanted
            )
        self._rows.update(one[(one == other) & (one != "")].tolist())
        return reasons

    def report(self) -> None:
        if len(self._rows) > 1 and self._collector.options.taxon is None:
            counts = ", ".join(f"{rows:,} rows of taxon {taxon}" for taxon, rows in self._rows.most_common(3))
            self._collector.warnings.append(
                f"The file holds {len(self._rows):,} species ({counts}). Give a taxon to read only one."
            )
