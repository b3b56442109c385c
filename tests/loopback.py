"""A server on this machine that stands in for STRING and the download sites."""

import gzip
import io
import json
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from urllib.parse import parse_qsl

import pandas as pd
import platformdirs

from ppigui.sources import addresses, string_api, web
from tests.support import dataset

FAULTS = {
    "silence": "did not answer in time",
    "stall": "did not answer in time",
    "400": "Check the organism",
    "404": r"\(404\)",
    "429": "too many requests",
    "524": r"error \(524\)",
    "hang-up": "cut the connection",
    "cut": "cut the connection",
    "empty": "empty reply",
    "page": "web page instead of data",
}
"""Each way to fail, with what the user should then read."""
GENES = ("FOLD1", "FOLD2", "FOLD3", "FOLD4")
CHANNELS_HEADER = (
    "protein1 protein2 neighborhood neighborhood_transferred fusion cooccurence homology coexpression "
    "coexpression_transferred experiments experiments_transferred database database_transferred textmining "
    "textmining_transferred combined_score\n"
)


def _zipped(name, text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, text)
    return packed.getvalue()


def _files():
    ids = {gene: f"9606.ENSP9{place:010}" for place, gene in enumerate(GENES)}
    links = [f"{ids[a]} {ids[b]} 950\n{ids[b]} {ids[a]} 950\n" for a, b in combinations(GENES, 2)]
    channels = [
        f"{ids[a]} {ids[b]} 0 0 0 0 0 122 0 900 500 0 0 700 0 950\n" for a, b in combinations(GENES, 2)
    ]
    names = [f"{ids[gene]}\t{gene}\t100\tA protein\n" for gene in GENES]
    aliases = [f"{ids[gene]}\t{gene}\tEnsembl_HGNC_symbol\n" for gene in GENES]
    aliases.append(f"{ids[GENES[0]]}\tZ9ZZZ0\tUniProt_AC\n")
    gaf = (
        "UniProtKB\tZ9ZZZ{}\t{}\tinvolved_in\tGO:0000002\tPMID:1\tIDA\t\tP\t\t\tprotein\ttaxon:9606\t"
        "20260101\tX\t\t\n"
    )
    term = "[Term]\nid: GO:000000{}\nname: {}\nnamespace: biological_process\n"
    return {
        "string-network": gzip.compress("".join(["protein1 protein2 combined_score\n", *links]).encode()),
        "string-channels": gzip.compress("".join([CHANNELS_HEADER, *channels]).encode()),
        "string-names": gzip.compress(
            "".join(["#string_protein_id\tpreferred_name\tprotein_size\tannotation\n", *names]).encode()
        ),
        "string-aliases": gzip.compress("".join(["#string_protein_id\talias\tsource\n", *aliases]).encode()),
        "ontology": (
            "format-version: 1.2\ndata-version: releases/2026-09-01\n\n"
            f"{term.format(1, 'living')}\n{term.format(2, 'folding')}is_a: GO:0000001\n"
        ).encode(),
        "annotations": gzip.compress(
            "".join(
                ["!gaf-version: 2.2\n!date-generated: 2026-09-02\n", *map(gaf.format, range(4), GENES)]
            ).encode()
        ),
        "complex-portal": (
            b"#Complex ac\tRecommended name\tTaxonomy identifier\t"
            b"Identifiers (and stoichiometry) of molecules in complex\tExpanded participant list\n"
            b"CPX-1\tFolding machine\t9606\tZ9ZZZ0(1)|Z9ZZZ1(1)|Z9ZZZ2(0)\tZ9ZZZ0(1)|Z9ZZZ1(1)|Z9ZZZ2(0)\n"
        ),
        "reactome": _zipped("ReactomePathways.gmt", "Folding\tR-HSA-1\tFOLD1\tFOLD2\tFOLD3\n"),
        "diseases": b"ENSP90000000000\tFOLD1\tDOID:1\tFolding disease\tCurators\tCURATED\t4\n",
    }


class Services(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = _files()
        self.calls = []
        """(time, last word of the path, form) for each request."""
        self.faults = {}
        """From the last word of a path to one of `FAULTS`."""
        self.replies = {}
        """From the last word of a path to a status, headers and a body."""
        self.unknown = set()
        self.mistaken = {}
        """Names that STRING takes for another gene's."""
        self.scores = lambda a, b: {"escore": 0.9, "ascore": 0.2, "tscore": 0.7}
        self.closing = threading.Event()

    def answer(self, word, form):
        if word == "version":
            return b"12.5\thttp://127.0.0.1\n"
        asked = form.get("identifiers", "").split("\r")
        if word == "get_string_ids":
            known = [(i, self.mistaken.get(n, n)) for i, n in enumerate(asked) if n not in self.unknown]
            rows = [{"queryIndex": i, "stringId": f"9606.ID-{n}", "preferredName": n} for i, n in known]
            return json.dumps(rows).encode()
        if word == "network":
            pairs = combinations(sorted(name.removeprefix("9606.ID-") for name in asked), 2)
            return json.dumps([_link(a, b, s) for a, b in pairs if (s := self.scores(a, b))]).encode()
        return self.files[word]


def _link(a, b, scores):
    names = {"stringId_A": f"9606.ID-{a}", "stringId_B": f"9606.ID-{b}"}
    names |= {"preferredName_A": a, "preferredName_B": b}
    return {**names, "score": max(scores.values()), **{f"{c}score": 0 for c in "nfpaedt"}, **scores}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        word = self.path.rsplit("/", 1)[1]
        self.server.calls.append((time.monotonic(), word, form))
        if word in self.server.replies:
            status, headers, body = self.server.replies[word]
            self.send_response(status)
            for header in {**headers, "Content-Length": str(len(body))}.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)
            return
        fault = self.server.faults.get(word, "")
        if fault == "silence":
            self.server.closing.wait(10)
        if fault in ("silence", "hang-up"):
            return
        page = b"\n<!DOCTYPE html><html><body>Moved</body></html>"
        body = page if fault == "page" or fault.isdecimal() else self.server.answer(word, form)
        body = b"" if fault == "empty" else body
        with suppress(ConnectionError):
            self.send_response(int(fault) if fault.isdecimal() else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.server.closing.wait(10)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(monkeypatch, folder):
    """Every address, the defaults too, leads to the server, and settings and cache lie in `folder`."""
    server = Services()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for key in addresses.DEFAULT_ADDRESSES:
        address = f"http://127.0.0.1:{server.server_port}/{{taxon}}/{key}".replace(
            "{taxon}/string-api", "api"
        )
        monkeypatch.setitem(addresses.DEFAULT_ADDRESSES, key, address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *_, **__: folder / "config")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: folder / "cache")
    monkeypatch.setattr(string_api, "PAUSE_SECONDS", 0.0)
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()


def serve_real_files(server, organism, *only):
    names = {
        "human": {
            "complex-portal": "references/human_complexportal_9606.tsv.gz",
            "diseases": "disease/diseases_knowledge_full.tsv.gz",
        },
        "yeast": {
            "complex-portal": "references/yeast_complexportal_559292.tsv",
            "string-aliases": "go/4932.protein.aliases.v12.0.txt.gz",
        },
    }[organism]
    server.files |= {key: dataset(names[key]).read_bytes() for key in only or names}
    if organism == "human" and not only:
        # The real scores, in the columns of STRING's bulk file.
        links = pd.read_csv(dataset("disease/human_string12_channels.tsv.gz"), sep="\t", dtype=str)
        links = links.assign(textmining="0", textmining_transferred="0")
        proteins = {}
        for end in "12":
            links[f"protein{end}"] = "9606.ENSP" + links[f"entrez{end}"].str.zfill(11)
            proteins |= zip(links[f"protein{end}"], links[f"symbol{end}"], strict=True)
        info = "".join(f"{protein}\t{symbol}\t1\tA protein\n" for protein, symbol in proteins.items())
        server.files["string-names"] = (
            f"#string_protein_id\tpreferred_name\tprotein_size\tannotation\n{info}".encode()
        )
        server.files["string-channels"] = links[CHANNELS_HEADER.split()].to_csv(sep=" ", index=False).encode()


def fail(server, monkeypatch, word, fault):
    server.faults[word] = fault
    if fault in ("silence", "stall"):
        monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.4)


def cached_files(folder):
    return sorted(path.name for path in (folder / "cache").rglob("*") if path.is_file())
