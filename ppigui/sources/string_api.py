"""Ask STRING's API for the evidence among some proteins, at the pace that it asks for."""

import hashlib
import json
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.evidence import LOWEST_CHANNEL_SCORE, Evidence, EvidenceKind
from ppigui.core.files import replacing
from ppigui.core.identifiers import kind_by_shape
from ppigui.core.organisms import ORGANISMS
from ppigui.core.progress import Progress
from ppigui.formats.disease.string_evidence import parse_reply, reply_evidence
from ppigui.sources.addresses import addresses
from ppigui.sources.downloads import data_folder
from ppigui.sources.web import fetch, host_of

MOST_PROTEINS = 2000
"""In one question. It is never split, because links between the parts would be lost."""
PAUSE_SECONDS = 1.0
CALLER = "ppigui"
_MOST_BYTES = 2**29

Replies = dict[str, Any]


class _Pace:
    """One call at a time in the whole program, with a pause after each."""

    lock = threading.Lock()
    ended = -np.inf


def string_evidence(names: Sequence[str], taxon: int, progress: Progress) -> tuple[Evidence, ...]:
    """STRING's physical and functional evidence among the named proteins, and for no other.

    A question that was answered before is answered from the cache, without the network.
    """
    names = sorted({name for name in names if name.isprintable()})
    if len(names) > MOST_PROTEINS:
        raise InputError(f"STRING takes {MOST_PROTEINS:,} proteins at once. For more, load a bulk file.")
    if taxon in ORGANISMS:
        taxon = ORGANISMS[taxon].string_taxon or taxon
    address = addresses()["string-api"].rstrip("/")
    digest = hashlib.sha256(json.dumps([address, taxon, names]).encode()).hexdigest()
    kept = data_folder() / "string-replies" / f"{digest[:32]}.json"
    with suppress(OSError, ValueError, KeyError):
        return _as_evidence(json.loads(kept.read_bytes()))
    replies = _ask(address, names, taxon, progress)
    evidence = _as_evidence(replies)
    # The answer is in hand, so a cache that cannot be written is no reason to lose it.
    with suppress(OSError, InputError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with replacing(kept) as draft:
            draft.write_text(json.dumps(replies))
    return evidence


def _ask(address: str, names: Sequence[str], taxon: int, progress: Progress) -> Replies:
    progress.stage("Asking STRING for its version")
    version = _call(f"{address}/tsv-no-header/version", {}, progress).decode(errors="replace").split("\t")[0]
    if not version.strip().replace(".", "", 1).isdecimal():
        raise InputError(f"{host_of(address)} did not answer as STRING does. Check the address.")
    progress.stage("Asking STRING for its identifiers")
    form: dict[str, str | int] = {"identifiers": "\r".join(names), "species": taxon, "echo_query": 1}
    proteins = _recognised(names, parse_reply(_call(f"{address}/json/get_string_ids", form, progress)))
    if len(proteins) < 2:
        raise InputError("STRING knows too few of these proteins. Check the organism.")
    replies: Replies = {"version": version.strip(), "date": date.today().isoformat(), "proteins": proteins}
    for network_type in ("physical", "functional"):
        progress.stage(f"Asking STRING for {network_type} links")
        form = {
            "identifiers": "\r".join(proteins),
            "species": taxon,
            "required_score": round(1000 * LOWEST_CHANNEL_SCORE),
            "network_type": network_type,
            "add_nodes": 0,
        }
        links = parse_reply(_call(f"{address}/json/network", form, progress))
        replies[network_type] = [{k: v for k, v in link.items() if "Name" not in k} for link in links]
    return replies


def _call(address: str, form: Mapping[str, str | int], progress: Progress) -> bytes:
    while not _Pace.lock.acquire(timeout=0.02):
        progress.check()
    try:
        progress.sleep(max(_Pace.ended + PAUSE_SECONDS - time.monotonic(), 0))
        reply = bytearray()
        for piece in fetch(address, progress, {**form, "caller_identity": CALLER}):
            reply += piece
            if len(reply) > _MOST_BYTES:
                raise InputError(f"{host_of(address)} sent more than any answer could need.")
        return bytes(reply)
    finally:
        _Pace.ended = time.monotonic()
        _Pace.lock.release()


def _recognised(names: Sequence[str], matches: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """The name by which to find each of STRING's identifiers among the proteins asked about.

    For a symbol that it lacks, STRING offers another gene that once had it as an alias. So its own name
    for the protein is taken, which leads back to the right protein or to none.
    """
    try:
        asked = [(str(m["stringId"]), names[int(m["queryIndex"])], str(m["preferredName"])) for m in matches]
    except (KeyError, IndexError, TypeError, ValueError):
        raise InputError("STRING's reply does not list identifiers.") from None
    return {
        identifier: preferred if kind_by_shape(name) is None and name not in identifier else name
        for identifier, name, preferred in asked
    }


def _as_evidence(replies: Replies) -> tuple[Evidence, ...]:
    proteins, found = replies["proteins"], []
    places = {identifier: place for place, identifier in enumerate(proteins)}
    for network_type in ("physical", "functional"):
        release = f"{replies['version']} (asked on {replies['date']})"
        whole = reply_evidence(replies[network_type], f"STRING {network_type} network", release)
        ends = np.array([places.get(gene, -1) for gene in whole.genes], np.int32)[whole.ends]
        asked = (ends >= 0).all(axis=1)
        physical = network_type == "physical"
        columns = [c for c, kind in enumerate(whole.kinds) if (kind == EvidenceKind.PHYSICAL) == physical]
        kinds = tuple(whole.kinds[column] for column in columns)
        channels = ("experiments",) if physical else tuple((whole.channels or ())[c] for c in columns)
        found.append(
            replace(
                whole,
                genes=tuple(proteins.values()),
                identifiers=tuple(proteins),
                ends=ends[asked],
                kinds=kinds,
                covers=kinds,
                scores=whole.scores[asked][:, columns],
                channels=channels,
                floor=LOWEST_CHANNEL_SCORE,
            )
        )
    return tuple(found)
