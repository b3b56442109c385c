"""The import account: what became of a file's rows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    outcome: str
    """"merged", "dropped", "unmapped", "remapped" or "noted"."""
    count: int
    reason: str
    """What they were, to follow the count: "self-interactions"."""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class EdgeType:
    name: str
    rows: int
    kept: bool


@dataclass(frozen=True)
class Account:
    source: str
    """The file's name, never its folder."""
    format: str
    rows: int
    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()
    """How it was read, in sentences: the header taken, the columns' roles, the scale of the scores."""
    warnings: tuple[str, ...] = ()
    """What the user should see without asking, such as gene names that look like dates."""
    edge_types: tuple[EdgeType, ...] = ()
    """For the preview to offer. The notes or warnings list them too."""

    def count(self, outcome: str) -> int:
        return sum(entry.count for entry in self.entries if entry.outcome == outcome)

    def lines(self) -> list[str]:
        lines = [f"{self.source}: {self.format}, {self.rows:,} rows read", *self.notes]
        for entry in self.entries:
            shown = [*entry.examples[:12], *["…"] * bool(entry.examples[12:])]
            examples = f" (such as {'; '.join(shown)})" if shown else ""
            lines.append(f"{entry.outcome.capitalize()} {entry.count:,}: {entry.reason}{examples}")
        return [*lines, *self.warnings]
