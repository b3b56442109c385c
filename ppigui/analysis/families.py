"""Families: a whole with its parts, and variants that swap a subunit."""

from collections import Counter, defaultdict

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows

_WITHIN = 2 / 3
"""The share of the smaller of two complexes that lies in the larger, if they are of one family."""
_PART = 0.7
"""A part has at most this share of its whole's size. One that is larger is a variant."""
_CREDIBLE_WHOLE = 0.55
"""A whole unites its parts' families only if it has this share of the best part's confidence."""


def family_heads(members: Rows, confidence: Floats) -> Ints:
    """For each complex, the one that stands for its family: the surest, or a whole that unites several.

    From the surest down, a complex joins the head that it is most like, or else founds a family.
    Only heads recruit, so that a chain of overlaps does not become one family.
    """
    proteins, ends, sizes = members.indices.tolist(), members.indptr.tolist(), members.sizes.tolist()
    heads = np.arange(len(members))
    headed_with: defaultdict[int, list[int]] = defaultdict(list)
    for number in np.argsort(-confidence, kind="stable").tolist():
        own = proteins[ends[number] : ends[number + 1]]
        shared = Counter(head for protein in own for head in headed_with[protein] if heads[head] == head)
        kin = [head for head, count in shared.items() if count >= _WITHIN * min(sizes[head], len(own))]
        parts = [head for head in kin if sizes[head] <= _PART * len(own)]
        if len(parts) > 1 and confidence[number] >= _CREDIBLE_WHOLE * confidence[parts].max():
            heads[np.isin(heads, parts)] = number
        elif kin:
            heads[number] = max(kin, key=lambda head: shared[head] ** 2 / sizes[head])
            continue
        for protein in own:
            headed_with[protein].append(number)
    return heads


def kinship(members: Rows, number: int, head: int) -> str:
    """How a complex stands to its family's head, to be followed by the head's name."""
    size, other = members.sizes[number], members.sizes[head]
    return "Part of" if size <= _PART * other else "Holds" if other <= _PART * size else "Variant of"
