"""Functions that only kernels call."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba.extending import register_jitable

from ppigui.core.kernels import Function

signed: Callable[[Any], Any] = np.int64
"""Any integer as int64. numba would turn a mixture of signed and unsigned ones into floats."""


def subroutine(function: Function) -> Function:
    """Compile into the calling kernel. The function may not create arrays.

    In return it does not count references to those that it is given, which threads would do in contention.
    """
    return cast(Function, register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function))
