"""One network, with all that has been matched to it. Every change gives a new value."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self
from uuid import uuid4

from ppigui.analysis.reference import Reference, match_reference
from ppigui.core.account import Account
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Column, Floats
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.evidence import Evidence
from ppigui.core.experiment import Experiment
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.words import counted
from ppigui.drawing.style import Style
from ppigui.formats.go.annotation_table import AnnotationTable
from ppigui.project.curation import Curation
from ppigui.project.origin import Origin
from ppigui.project.statistics import NOT_MEASURED, KeptStatistics
from ppigui.sources.context import Context, resolve

if TYPE_CHECKING:  # A command that only predicts starts sooner without them.
    from ppigui.analysis.robustness import Robustness
    from ppigui.project.tuning import Tuning


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The user's choices and files for genes and GO. The bundled data fills the gaps."""

    organism: str | None = None
    mappings: tuple[Identifiers, ...] = ()
    ontology: Ontology | None = None
    annotations: AnnotationTable | None = None
    use_go: bool = True
    files: tuple[tuple[str, str], ...] = ()
    """The name of each file, after the flag that takes it: ("ontology", "go.obo")."""
    accounts: tuple[Account, ...] = ()
    """Of the mapping files."""

    def with_file(self, flag: str, path: Path, progress: Progress) -> Self:
        """Read a file of "ontology", "annotations" or "mapping". Mappings add up; the others replace."""
        from ppigui.formats.go.annotations import read_annotations
        from ppigui.formats.go.obo import read_ontology
        from ppigui.formats.identifiers.mappings import read_mapping

        if flag == "mapping":
            table, account = read_mapping(path, progress=progress)
            mappings, accounts = (*self.mappings, table), (*self.accounts, account)
            return replace(self, mappings=mappings, accounts=accounts, files=(*self.files, (flag, path.name)))
        files = (*(each for each in self.files if each[0] != flag), (flag, path.name))
        if flag == "ontology":
            return replace(self, ontology=read_ontology(path, progress=progress), files=files)
        return replace(self, annotations=read_annotations(path, progress=progress), files=files)

    def context(self, network: Network, progress: Progress) -> Context:
        return resolve(
            network,
            organism=self.organism,
            mappings=self.mappings,
            ontology=self.ontology,
            annotations=self.annotations,
            use_go=self.use_go,
            progress=progress,
        )


@dataclass(frozen=True, eq=False)
class KnownComplexes:
    """Known complexes, as their file lists them."""

    sets: ProteinSets
    account: Account
    demonstration: bool = False
    """Whether they are the bundled ones, which come from GO and must not recommend a method."""
    cut: bool = True
    synonyms: bool = False
    """Whether to match synonyms even where the file and the network use one kind of name."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    loaded: Network
    """As it was read, or last edited."""
    network: Network
    """`loaded` above the weight cut-off, with the same proteins in the same places. Methods run on this."""
    account: Account
    origin: Origin
    knowledge: Knowledge
    context: Context
    known: KnownComplexes | None = None
    reference: Reference | None = None
    """`known` placed on `network`. None where nothing of it is left, and `reference_problem` says why."""
    reference_problem: str = ""
    channels: Evidence | None = None
    """STRING's fetched evidence among these proteins, which travels with the project."""
    positions: Floats | None = None
    columns: Mapping[str, Column] = field(default_factory=dict)
    """The user's own columns, a value for each protein."""
    curation: Curation = ()
    style: Style = field(default_factory=Style)
    experiment: Experiment = field(default_factory=Experiment)
    learned: str = ""
    """The ensemble's model as text, if it was refitted to the known complexes."""
    tuning: "Tuning | None" = None
    robustness: "Robustness | None" = None
    """This and `tuning` hold for the present cut-off, GO and known complexes, and go when those change."""
    statistics: KeptStatistics | None = None
    """None until the user asks for them. `current_statistics` has those that still hold."""
    title: str = ""
    """In place of the network's own name."""
    was_cut: bool = False
    """Whether its source left out weak edges, so that a missing edge is no evidence against one."""
    id: str = field(default_factory=new_id)
    """Stays the same through every change."""
    revision: str = field(default_factory=new_id)
    """Changes whenever `loaded` does."""

    @property
    def name(self) -> str:
        return self.title or self.loaded.name

    @property
    def lineage(self) -> Origin:
        """The origin of `network`, and so of whatever is made from it."""
        if self.network.cutoff is None:
            return self.origin
        network = self.network
        scale, side = (network.weight_title, "less") if network.lower_is_better else ("weight", "more")
        return self.origin.then(f"keeping interactions of {scale} {network.cutoff:g} or {side}")

    @property
    def index(self) -> ProteinIndex:
        return self.context.index

    @property
    def labels(self) -> tuple[str, ...]:
        """What to show for each protein: its gene symbol where one is known."""
        return self.context.index.labels

    @property
    def annotations(self) -> Annotations | None:
        return self.context.annotations

    @property
    def current_statistics(self) -> KeptStatistics:
        kept = self.statistics or NOT_MEASURED
        return kept if (kept.revision, kept.cutoff) == (self.revision, self.network.cutoff) else NOT_MEASURED

    @property
    def account_text(self) -> str:
        """How each of its files was read, the network first."""
        known = (self.known.account,) if self.known else ()
        accounts = (self.account, *self.knowledge.accounts, self.context.account, *known)
        return "\n\n".join([self.size_text, *("\n".join(account.lines()) for account in accounts)])

    @property
    def size_text(self) -> str:
        return size_text(int(self.network.present.sum()), self.network.edge_count)

    def summary(self) -> dict[str, object]:
        return {
            "proteins": int(self.network.present.sum()),
            "interactions": self.network.edge_count,
            "weighted": self.network.weights is not None,
            "organism": self.context.organism,
            "mapped": self.context.mapped,
            "go_coverage": self.context.coverage,
            "account": asdict(self.account),
            "genes": asdict(self.context.account),
        }

    def with_cutoff(self, cutoff: float | None) -> Self:
        return self if cutoff == self.network.cutoff else self.on(self.loaded.above(cutoff))

    def on(self, network: Network) -> Self:
        """Seen at another cut-off, such as that of a kept run."""
        return self if network is self.network else replace(self, network=network).rematched()

    def with_knowledge(self, knowledge: Knowledge, progress: Progress) -> Self:
        context = knowledge.context(self.loaded, progress)
        channels = self.channels if context.organism == self.context.organism else None
        return replace(self, knowledge=knowledge, context=context, channels=channels).rematched()

    def with_known(self, known: KnownComplexes | None) -> Self:
        """Raises InputError if they do not fit the network."""
        reference = None
        if known:
            reference = match_reference(
                known.sets,
                self.network,
                self.index,
                cut=known.cut,
                demonstration=known.demonstration,
                synonyms=known.synonyms or bool(self.knowledge.mappings),
            )
        return replace(
            self, known=known, reference=reference, reference_problem="", tuning=None, robustness=None
        )

    def rematched(self) -> Self:
        try:
            return self.with_known(self.known)
        except InputError as problem:
            return replace(self.with_known(None), known=self.known, reference_problem=str(problem))


def size_text(proteins: int, interactions: int) -> str:
    return f"{counted(proteins, 'protein')}, {counted(interactions, 'interaction')}"
