"""The diseases that can be picked by name without a file: the bundled ones, and any downloaded."""

from dataclasses import replace
from functools import cache, lru_cache

from ppigui.core.evidence import DiseaseCatalogue
from ppigui.core.organisms import HUMAN
from ppigui.formats.disease.genes import read_genes
from ppigui.sources import bundled
from ppigui.sources.downloads import Download, downloaded


@cache
def bundled_diseases() -> DiseaseCatalogue:
    return replace(read_genes(bundled.DISEASE_GENES)[0], source="Orphanet, HPO release 2025-01-16")


def known_diseases() -> tuple[DiseaseCatalogue, ...]:
    fetched = downloaded("diseases", HUMAN)
    return (*([_downloaded_diseases(fetched)] if fetched else []), bundled_diseases())


@lru_cache(1)
def _downloaded_diseases(fetched: Download) -> DiseaseCatalogue:
    return replace(read_genes(fetched.path)[0], source=fetched.credit)
