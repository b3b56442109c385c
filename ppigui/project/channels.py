"""STRING's fetched channels, of which a project keeps the rows among its proteins."""

from dataclasses import replace

from ppigui.analysis.disease.genes import proteins_of
from ppigui.core.evidence import Evidence
from ppigui.core.progress import Progress
from ppigui.project.dataset import Dataset
from ppigui.sources.fetched import fetched_evidence


def channels_for(dataset: Dataset, progress: Progress) -> Evidence | None:
    """The project's own, or the very download that they were cut from, which covers added proteins too."""
    kept, organism = dataset.channels, dataset.context.organism
    fetched = fetched_evidence(organism, progress) if organism else None
    return fetched if fetched and (kept is None or kept.release == fetched.release) else kept


def keeping_channels(dataset: Dataset, progress: Progress) -> Dataset:
    if (channels := channels_for(dataset, progress)) is None:
        return dataset
    in_network = proteins_of(channels, dataset.index, progress=progress) >= 0
    return replace(dataset, channels=channels.among(in_network))
