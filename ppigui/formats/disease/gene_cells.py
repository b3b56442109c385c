"""The genes in a cell, or in a list as people type it."""

import re

from ppigui.core.evidence import GeneList
from ppigui.formats.identifiers.gene_columns import is_sentence, names_genes
from ppigui.formats.text.delimited import is_summary
from ppigui.formats.text.opening import as_seen
from ppigui.formats.text.values import NO_NAME

NO_GENE = NO_NAME | {"NR", "intergenic", "Intergenic"}
"""NR is the GWAS Catalog's "not reported"."""

_BETWEEN = re.compile(r"""(?:[\s;|"“”]|,(?!\d\b)|///?)+""")
# Words in brackets, R's c( and [1], bullets, the numbers of a list, "and" and "x". The fly's l(2)gl stays.
_AROUND = re.compile(r"""(?<!\S)(\([^()'"]*\)|c\((?=")|\[\d+\]|(\d+[.)]|[*•)]|and|x)(?!\S))""")
_QUOTED = re.compile(r"[\[({]*'(.+)'[\])}]*")
_TITLE = re.compile(r"(?i:(\S+[ _]){0,3}(genes?|gene[ _]?list|symbols?|hits)):?|x|V1")
"""Above a list: "Alzheimer genes", or what R writes."""
_FASTA_NAME = re.compile(r"\b(?:sp|tr)\|([\w-]+)\|\w+")


def genes_in(text: str) -> list[str]:
    """None in a sentence, such as the copyright below an export."""
    if text.isalnum():
        return [] if text in NO_GENE else [text]
    text = _AROUND.sub(" ", _FASTA_NAME.sub(r"\1", text))
    if is_sentence(text.split()):
        return []
    words = _BETWEEN.split(text)
    words = [found[1] if (found := _QUOTED.fullmatch(word)) else word.removesuffix(".") for word in words]
    return [word for word in dict.fromkeys(words) if word not in NO_GENE and any(map(str.isalnum, word))]


def genes_in_lines(lines: list[str]) -> list[str]:
    if len(lines) > 1 and _TITLE.fullmatch(lines[0]):
        lines = lines[1:]
    genes = [gene for line in lines for gene in genes_in(line)]
    while genes and genes[0].isalpha() and names_genes(genes[0]):
        del genes[0]
    return genes


def pasted_genes(text: str, name: str = "Pasted genes") -> GeneList:
    """Names between any of line ends, spaces, commas and semicolons."""
    lines = [
        line
        for line in as_seen(text).splitlines()
        if not (line.startswith("```") or is_summary(line.split()))
    ]
    return GeneList(name, tuple(dict.fromkeys(genes_in_lines(lines))), "pasted")
