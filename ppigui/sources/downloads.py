"""Public data sets, fetched into the user's cache with a record of where and when."""

import hashlib
import json
import re
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

import platformdirs

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.organisms import HUMAN, Organism
from ppigui.core.progress import Progress
from ppigui.formats.text.opening import MOST_BYTES, open_source
from ppigui.sources.addresses import address_for
from ppigui.sources.web import fetch, host_of


@dataclass(frozen=True)
class RemoteFile:
    """One file that can be fetched. `key` is its row in the table of addresses."""

    key: str
    title: str
    licence: str
    file_name: str
    mark: str
    """A pattern that the start of the true content has."""
    megabytes: float
    """Roughly, for human."""
    human_only: bool = False


_CC_BY = "CC BY 4.0"
_NETWORK_FILE = "protein.physical.links.txt.gz"
FILES: Mapping[str, RemoteFile] = {
    offer.key: offer
    for offer in (
        RemoteFile("string-network", "STRING physical network", _CC_BY, _NETWORK_FILE, "protein1", 10),
        RemoteFile(
            "string-channels", "STRING evidence", _CC_BY, "protein.links.full.txt.gz", "coexpression", 190
        ),
        RemoteFile(
            "string-names", "STRING protein names", _CC_BY, "protein.info.txt.gz", "preferred_name", 2
        ),
        RemoteFile("string-aliases", "STRING aliases", _CC_BY, "protein.aliases.txt.gz", r"\talias\t", 20),
        RemoteFile("ontology", "Gene Ontology", _CC_BY, "go-basic.obo", r"^\[Term\]", 30),
        RemoteFile("annotations", "GO annotations", _CC_BY, "annotations.gaf.gz", r"\tGO:\d{7}\t", 15),
        RemoteFile("complex-portal", "Complex Portal", "CC0", "complex-portal.tsv", r"^CPX-\d+\t", 6),
        RemoteFile(
            "reactome", "Reactome", "CC0", "ReactomePathways.gmt.zip", r"\tR-[A-Z]{3}-\d+\t", 0.3, True
        ),
        RemoteFile("diseases", "DISEASES", _CC_BY, "human_disease_knowledge.tsv", r"\tDOID:\d+\t", 7, True),
    )
}
_RELEASE_IN_TEXT = re.compile(r"^(?:data-version: *(?:releases/)?|!date-generated: *)([\w.-]{1,10})", re.M)
_RELEASE_IN_ADDRESS = re.compile(r"\.v(\d+\.\d+)|/(\d{4}-\d\d-\d\d)/")


@dataclass(frozen=True)
class Download:
    path: Path
    title: str
    address: str
    release: str
    """ "" where the provider states none."""
    date: str
    sha256: str
    licence: str

    @property
    def credit(self) -> str:
        return f"{self.title}{self.release and ' ' + self.release}, downloaded {self.date}"


def data_folder() -> Path:
    return platformdirs.user_cache_path("ppigui", appauthor=False) / "data"


def is_offered(key: str, organism: Organism) -> bool:
    return organism == HUMAN or not FILES[key].human_only


def rough_size(files: Iterable[tuple[str, Organism]]) -> str:
    """To one digit. Asking the server would be a contact that the user has not asked for."""
    megabytes = sum(
        FILES[key].megabytes * (1 if key == "ontology" else organism.genes / HUMAN.genes)
        for key, organism in files
    )
    return f"{float(f'{megabytes:.1g}'):g} MB"


def downloaded(key: str, organism: Organism) -> Download | None:
    """The copy in the cache, if there is one."""
    path = _path(key, organism)
    try:
        return Download(path, **json.loads(_record_of(path).read_bytes())) if path.is_file() else None
    except (OSError, ValueError, TypeError):
        return None


def download(key: str, organism: Organism, progress: Progress) -> Download:
    """Fetch a fresh copy. Until it has arrived whole, and is what it should be, an older one stays."""
    offer, address, path = FILES[key], address_for(key, organism), _path(key, organism)
    progress.stage(f"Downloading {offer.title}")
    digest = hashlib.sha256()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder {path.parent} cannot be made: {error.strerror}.") from error
    with replacing(path) as draft:
        with draft.open("wb") as file:
            for piece in fetch(address, progress):
                digest.update(piece)
                file.write(piece)
                if file.tell() > MOST_BYTES:
                    raise InputError(f"{host_of(address)} sent more than 4 GB, which is the limit.")
        progress.stage(f"Checking {offer.title}")
        start = _checked_start(draft, offer, address, progress)
    stated = _RELEASE_IN_TEXT.search(start) or _RELEASE_IN_ADDRESS.search(address)
    release = stated[stated.lastindex or 0] if stated else ""
    done = Download(
        path, offer.title, address, release, date.today().isoformat(), digest.hexdigest(), offer.licence
    )
    with replacing(_record_of(path)) as draft:
        draft.write_text(json.dumps({k: v for k, v in asdict(done).items() if k != "path"}, indent=2))
    return done


def forget(copy: Download) -> None:
    _record_of(copy.path).unlink(missing_ok=True)
    copy.path.unlink(missing_ok=True)


def _checked_start(draft: Path, offer: RemoteFile, address: str, progress: Progress) -> str:
    try:
        # Reading to the end lets a compressed file's checksum speak.
        blocks = open_source(draft).byte_blocks(progress)
        start = next(blocks, b"")
        deque(blocks, maxlen=0)
    except InputError as error:
        raise InputError(f"{host_of(address)} sent a file that is cut short or damaged.") from error
    text = start.decode(errors="replace")
    if not re.search(offer.mark, text, re.MULTILINE):
        raise InputError(f"What {host_of(address)} sent is not {offer.title} data. Check the address.")
    return text


def _path(key: str, organism: Organism) -> Path:
    return data_folder() / f"{organism.string_taxon or organism.taxon}.{FILES[key].file_name}"


def _record_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.json")
