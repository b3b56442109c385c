"""Wording that many messages share."""

from collections.abc import Sequence

import numpy as np


def counted(count: int, noun: str) -> str:
    """ "1 complex", "1,200 complexes"."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith(('x', 'ch')) else 's'}"


def listed(names: Sequence[str], plural: str = "proteins", most: int = 12) -> str:
    """ "A, B and C", or "40 proteins (A, B, …)"."""
    if len(names) > most:
        return f"{len(names):,} {plural} ({', '.join(names[:most])}, …)"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def cell_text(value: object, whole: bool = True) -> str:
    """A table's cell for reading. In a column that is not all `whole`, 1 has decimals like the rest."""
    if isinstance(value, bool | np.bool_):
        return "Yes" if value else "No"
    if not isinstance(value, float | np.floating):
        return str(value)
    number = float(value)
    if number != number:
        return ""
    if abs(number) >= 1e10:
        return f"{number:.2e}"
    if abs(number) >= 1000 or (whole and number.is_integer()):
        return f"{number:.0f}"
    return f"{number:.1e}" if 0 < abs(number) < 0.001 else f"{number:.{1 if abs(number) >= 10 else 3}f}"
