"""What a column's title says about its numbers."""

import re

_SIGNIFICANCE = re.compile(
    r"(?i:fdr|fwer|false.?discovery|bonferroni|benjamini|(?<![a-z])(adj)?[pqe][\W_]?(val|adj)|posterior.?error"
    r"|^(adj(usted)?[\W_]?)?[pq]$|log\d*[\W_]*[pq]\)?$|^pep$|^p[\W_]?(bh|corr\w*|bonf\w*)$)"
    r"|[a-z][PQ][\W_]?[Vv]al|pval|qval|(?<![A-Z])PEP(?![A-Za-z])"
)
_DISTANCE = re.compile(
    r"(?i)distance|(?<![a-z])(dist|costs?|rmsd|pae)(?![a-z])|dissimilarity|.cost$|(?-i:^K[dD](?![a-z]))|ic50"
)
_TURNED = re.compile(r"(?i)^\W*(1|one)\s*[-−/_]|(?<![a-z])(inverse|inv|neg|minus|phred)")
_LOGARITHM = re.compile(r"(?i)log(?!y|ic)|(?<![a-z])l[gn](?![a-z])")


def is_significance(title: str) -> bool:
    """Whether a column holds P values, false discovery rates or the like, or their logarithms."""
    return bool(_SIGNIFICANCE.search(title))


def is_distance(title: str) -> bool:
    return bool(_DISTANCE.search(title))


def lower_is_better(title: str) -> bool:
    """P values, FDRs, q-values, PEP, distances and costs are; -log10 P and 1-FDR are not."""
    if _TURNED.search(title):
        return False
    return is_distance(title) or (is_significance(title) and not _LOGARITHM.search(title))
