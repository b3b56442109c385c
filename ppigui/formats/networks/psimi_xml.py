"""PSI-MI XML 1.0 to 3.0, turned into the rows of MITAB so that both follow the same rules."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.mitab import MITAB_TITLES, read_mitab
from ppigui.formats.text.markup import parsing, read_xml
from ppigui.formats.text.opening import Source
from ppigui.formats.text.tables import table_of

PSIMI_XML = "PSI-MI XML"

_INTERACTORS = ("interactor", "proteinInteractor")
_OWN_REFERENCES = ("identity", "identical object", None)


def read_psimi_xml(source: Source, collector: Collector) -> None:
    with parsing(source, PSIMI_XML):
        entries = read_xml(source, collector.progress).findall("entry")
        rows = [row for entry in entries for row in _rows(entry, collector)]
    collector.draft.place = "pair"
    read_mitab(table_of(source, list(MITAB_TITLES), rows), collector)


def _rows(entry: Element, collector: Collector) -> Iterator[list[str]]:
    """An interaction of many joins its bait, or else its first participant, to each of the others."""
    interactors = {each.get("id"): _interactor(each) for tag in _INTERACTORS for each in entry.iter(tag)}
    methods = {
        each.get("id"): _term(each, "interactionDetectionMethod")
        for each in entry.iter("experimentDescription")
    }
    for interaction in entry.iterfind("interactionList/*"):
        collector.progress.check()
        participants = sorted(interaction.iterfind("participantList/*"), key=lambda each: not _is_bait(each))
        members = [_member(each, interactors) for each in participants]
        experiments = interaction.iterfind("experimentList/*")
        method = "|".join(methods.get(each.get("id") or _reference(each), "") for each in experiments)
        scores = "|".join(
            f"{each.findtext('unit/names/shortLabel')}:{each.findtext('value')}"
            for each in interaction.iterfind("confidenceList/confidence")
        )
        negative = "true" if (interaction.findtext("negative") or "").strip() in ("true", "1") else "false"
        if len(members) > 2:
            collector.draft.tally(
                "noted", "interactions of more than two, joined at the bait or first member", 1
            )
        for other in members[1:] or members:
            paired = [cell for cells in zip(members[0], other, strict=True) for cell in cells]
            yield [*paired, method, _term(interaction, "interactionType"), scores, negative]


def _member(participant: Element, interactors: dict[str | None, list[str]]) -> list[str]:
    for child in participant:
        if child.tag in _INTERACTORS:
            return _interactor(child)
        if child.tag.removesuffix("Ref") in _INTERACTORS:
            return interactors[_reference(child)]
    return ["complex:nested", "", "", "", ""]


def _interactor(element: Element) -> list[str]:
    """Its identifiers, alternatives, aliases, taxon and type."""
    label = (element.findtext("names/shortLabel") or element.findtext("names/fullName") or "").strip()
    references = [
        f'{each.get("db")}:"{each.get("id")}"'
        for each in element.iterfind("xref/*")
        if each.tag == "primaryRef" or each.get("refType") in _OWN_REFERENCES
    ]
    aliases = [
        f'x:"{each.text}"({each.get("type")})' for each in element.iterfind("names/alias") if each.text
    ]
    taxa = [f"taxid:{each.get('ncbiTaxId')}" for each in element.iterfind("organism")]
    return [
        references[0] if references else f'label:"{label}"',
        "|".join(references[1:]),
        "|".join([*aliases, f'x:"{label}"(display_short)'] if references else aliases),
        "|".join(taxa),
        _term(element, "interactorType"),
    ]


def _term(element: Element, tag: str) -> str:
    found = (
        (term.find("xref/primaryRef"), (term.findtext("names/shortLabel") or "").strip())
        for term in element.iterfind(tag)
    )
    return "|".join(name if code is None else f'psi-mi:"{code.get("id")}"({name})' for code, name in found)


def _reference(element: Element) -> str:
    return element.get("ref") or (element.text or "").strip()


def _is_bait(participant: Element) -> bool:
    roles = [*participant.iterfind("experimentalRoleList/*/names/shortLabel"), *participant.iterfind("role")]
    return any((role.text or "").strip() == "bait" for role in roles)
