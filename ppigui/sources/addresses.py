"""Every address that the program ever contacts, and the user's changes to them."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.organisms import Organism

_STRING_FILES = "https://stringdb-downloads.org/download/{0}.v12.5/{{taxon}}.{0}.v12.5.txt.gz"
DEFAULT_ADDRESSES = {
    "string-api": "https://version-12-5.string-db.org/api",
    "string-network": _STRING_FILES.format("protein.physical.links"),
    "string-channels": _STRING_FILES.format("protein.links.full"),
    "string-names": _STRING_FILES.format("protein.info"),
    "string-aliases": _STRING_FILES.format("protein.aliases"),
    "ontology": "https://purl.obolibrary.org/obo/go/go-basic.obo",
    "annotations": "https://current.geneontology.org/annotations/gaf/{gaf}.gaf.gz",
    "complex-portal": "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab/{strain}.tsv",
    "reactome": "https://reactome.org/download/current/ReactomePathways.gmt.zip",
    "diseases": "https://download.jensenlab.org/human_disease_knowledge_full.tsv",
}
_GO_BY_OWN_DATABASE = ("YEAST", "DROME", "SCHPO")
"""Their own databases' annotations have the identifiers that networks use, which UniProt's lack."""


def addresses_file() -> Path:
    return platformdirs.user_config_path("ppigui", appauthor=False) / "addresses.json"


def addresses() -> dict[str, str]:
    """The defaults, with the user's changes."""
    path = addresses_file()
    if not path.exists():
        return dict(DEFAULT_ADDRESSES)
    try:
        changed = json.loads(path.read_bytes())
        return {key: _checked(changed.get(key, default)) for key, default in DEFAULT_ADDRESSES.items()}
    except (OSError, ValueError, AttributeError) as error:
        # Never the defaults instead: the user may have changed them to keep names from a public server.
        raise InputError(f"Could not be read ({error}). Mend or delete it.", path) from error


def save_addresses(table: Mapping[str, str]) -> None:
    """Keep only what differs from the defaults, so that a new version's defaults reach the rest."""
    checked = {key: _checked(address) for key, address in table.items()}
    changed = {key: address for key, address in checked.items() if address != DEFAULT_ADDRESSES[key]}
    path = addresses_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_text(json.dumps(changed, indent=2))


def address_for(key: str, organism: Organism) -> str:
    """An address holds the name of a field in braces: STRING's taxon, Complex Portal's, or GO's file."""
    fields = {
        "taxon": organism.string_taxon or organism.taxon,
        "strain": (*organism.strains, organism.taxon)[0],
        "gaf": f"{organism.code}-{'mod' if organism.code in _GO_BY_OWN_DATABASE else 'uniprot'}",
    }
    address = addresses()[key]
    for name, value in fields.items():
        address = address.replace(f"{{{name}}}", str(value))
    return address


def _checked(address: str) -> str:
    try:
        parts = urlsplit(address.strip())
        if parts.scheme in ("http", "https") and parts.hostname:
            return address.strip()
    except ValueError:
        pass
    raise InputError(f"“{address}” is not a web address. It should begin with https://.")
