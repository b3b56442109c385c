"""Reading networks"""

import gzip

import numpy as np
import pandas as pd

from ppigui.core.errors import InputError
from ppigui.formats.networks.reading import read_network
from tests.benchmarks.harness import (
    Figure,
    at_most,
    command_cost,
    generated_network,
    scratch,
    seconds,
    write_edge_list,
)
from tests.benchmarks.waiting import cancel_delay, longest_stall
from tests.formats.networks.network_files import mitab_row

STRING_HEADER = (
    "protein1 protein2 neighborhood fusion cooccurence coexpression experimental database textmining"
)
READ = "import sys; from ppigui.formats.networks.reading import read_network; read_network(sys.argv[1])"
READ_WITH_CUTOFF = (
    "import sys; from ppigui.formats.networks.reading import NetworkOptions, read_network;"
    "read_network(sys.argv[1], NetworkOptions(cutoff=0.7))"
)


def shuffled_edge_list(network, name, columns):
    lines = write_edge_list(network, scratch(name)).read_text().splitlines()
    np.random.default_rng(1).shuffle(lines)
    scratch(name).write_text("".join("\t".join(line.split("\t")[:columns]) + "\n" for line in lines))
    return scratch(name)


def string_links(rows, proteins=19_500):
    """In the form of STRING's detailed links, with as few high scores."""
    random, path = np.random.default_rng(1), scratch("9606.protein.links.detailed.txt.gz")
    names = [f"9606.ENSP{number:011}" for number in range(proteins)]
    scores = np.minimum(150 + random.exponential(165, 5000), 999).astype(int)
    tails = [f" 0 0 0 {score // 3} {score // 2} 0 {score // 4} {score}\n" for score in scores]
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.write(f"{STRING_HEADER} combined_score\n")
        for name in names:
            partners, ends = random.integers(
                0, [[proteins], [len(tails)]], (2, -(-rows // proteins))
            ).tolist()
            file.write("".join([f"{name} {names[p]}{tails[e]}" for p, e in zip(partners, ends, strict=True)]))
    return path


def repeated_mitab(gigabytes, proteins=30_000):
    """Rows of 7 kB, as IntAct's are. One packed part is repeated, so the file is quickly made."""
    pairs = np.random.default_rng(1).integers(0, proteins, (30_000, 2)).tolist()
    long = "|".join(f"uniprotkb:a synonym {number}(gene name synonym)" for number in range(80))
    rows = "".join(
        mitab_row(f"uniprotkb:Q{a:05}", f"uniprotkb:Q{b:05}", c5=f"x:G{a}(gene name)|{long}", c28=long)
        for a, b in pairs
    ).encode()
    scratch("large.mitab.gz").write_bytes(gzip.compress(rows, 1) * round(gigabytes * 2**30 / len(rows)))
    return scratch("large.mitab.gz")


def refusal(path):
    try:
        read_network(path)
    except InputError:
        return
    raise AssertionError("The file was read.")


def figures():
    network = generated_network(20_000, 1_000_000)
    for words, columns in (("with weights", 3), ("without weights", 2)):
        path = shuffled_edge_list(network, f"million-{columns}.tsv", columns)
        ours = seconds(lambda path=path: read_network(path))
        bare = seconds(lambda path=path: pd.read_csv(path, sep="\t", header=None, dtype=str))
        measured = f"{ours:.3g} s, {ours / bare:.2f} × read_csv"
        yield Figure(f"A million rows {words}, in random order", measured, "≤ 2 ×", ours <= 2 * bare)
    yield at_most("Longest stall while reading them", longest_stall(lambda: read_network(path)), 50, "ms")

    links = string_links(13_000_000)
    taken, megabytes = command_cost("-c", READ_WITH_CUTOFF, links)
    yield at_most("13 million rows of detailed STRING links, cut-off 0.7: memory", megabytes, 1500, "MB")
    yield Figure("The same: time", f"{taken:.3g} s")
    delay = cancel_delay(lambda progress: read_network(links, progress=progress), after=0.5)
    yield at_most("Cancel while reading them", delay, 200, "ms")

    taken, megabytes = command_cost("-c", READ, repeated_mitab(15))
    yield at_most("15 GB of MITAB, gzipped: memory", megabytes, 1500, "MB")
    yield Figure("The same: time", f"{taken:.3g} s")
    too_large = repeated_mitab(18)
    yield at_most("Refusing 18 GB of it", seconds(lambda: refusal(too_large), 1), 10, "s")

    scratch("too-long.tsv").write_bytes(b"TP53\tMDM2\n" * 21_000_000)
    yield Figure("Refusing 21 million rows", f"{seconds(lambda: refusal(scratch('too-long.tsv')), 1):.2g} s")
