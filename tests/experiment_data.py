"""Made-up experiments on real human genes."""

from itertools import combinations

import numpy as np

from ppigui.sources import bundled

PRIMASE, SRP = ["POLA1", "POLA2", "PRIM1", "PRIM2"], ["SRP19", "SRP54", "SRP68", "SRP72"]
EXOSOME = [f"EXOSC{number}" for number in range(1, 10)]
COFACTORS = ["C1D", "DIS3", "DIS3L", "EXOSC10", "MPHOSPH6", "MTREX", "NVL"]
PULLDOWN = [
    ("Bait", "Prey", "AvgSpec", "BFDR"),
    *(("nsp1", prey, 10 + n, 0) for n, prey in enumerate([*PRIMASE, "TP53"])),
    *(("nsp8", prey, 5, 0.005) for prey in [*EXOSOME[:4], "TP53"]),
    *(("nsp8_K58A", prey, 7, 0.04) for prey in [*SRP, EXOSOME[0]]),
]


def write_rows(path, rows, separator="\t"):
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def measured_genes():
    """1,500 subunits of known complexes, without the exosome's EXOSC9."""
    subunits = sorted({gene for members in bundled.known_complexes("human")[0].members for gene in members})
    chosen = np.random.default_rng(0).choice(subunits, 1500, replace=False).tolist()
    return sorted({*chosen, *EXOSOME, *PRIMASE} - {"EXOSC9"})


def fold_changes():
    """The exosome falls late, but for EXOSC2, which rises. Its cofactors stay."""
    genes = measured_genes()
    early, late = np.random.default_rng(1).normal(size=(2, len(genes))).round(3)
    late[np.isin(genes, EXOSOME)] -= 5
    late[np.isin(genes, COFACTORS)] = 0.3
    late[genes.index("EXOSC2")] = 2
    p = np.where(late < -3, 0.001, 0.5)
    return [("Gene", "log2FC early", "log2FC late", "padj"), *zip(genes, early, late, p, strict=True)]


def condition(without=()):
    """Twenty cliques, whose members have other partners too. Those numbered `without` have no inner edges."""
    groups = [[f"g{group}m{member}x" for member in range(5)] for group in range(20)]
    inner = [pair for n, group in enumerate(groups) if n not in without for pair in combinations(group, 2)]
    return inner + [(name, f"{name}y") for group in groups for name in group]
