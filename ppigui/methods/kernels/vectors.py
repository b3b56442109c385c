"""Arithmetic on a whole row of `LANES` float32 values at once, for use inside kernels.

numba leaves so short a loop scalar and its sum in memory. As an LLVM vector it stays in the registers of
whichever processor runs it, and each lane is still rounded exactly as a single float32 would be.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from ppigui.core.arrays import Floats

LANES = 32
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_lanes, _table = _Lanes("Lanes"), types.float32[:, ::1]


def table(rows: int) -> Floats:
    """Uninitialised rows that start on cache lines."""
    memory = np.empty((rows + 1) * LANES, np.float32)
    return memory[-memory.ctypes.data % 64 // 4 :][: rows * LANES].reshape(rows, LANES)


def _row(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    data = context.make_array(_table)(context, builder, rows).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _everywhere(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)([0] * LANES))


_intrinsic: Callable[[Any], Any] = intrinsic


@_intrinsic
def zeros(typing: Any) -> Any:
    return _lanes(), lambda *_: _VECTOR([0.0] * LANES)


@_intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row(context, builder, *values), align=4)

    return _lanes(_table, types.int64), emit


@_intrinsic
def store(typing: Any, rows: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _row(context, builder, *values[:2]), align=4)

    return types.void(_table, types.int64, _lanes), emit


@_intrinsic
def plus_scaled(typing: Any, lanes: Any, factor: Any, others: Any) -> Any:
    """lanes + factor × others."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fadd(values[0], builder.fmul(_everywhere(builder, values[1]), values[2]))

    return _lanes(_lanes, types.float32, _lanes), emit


@_intrinsic
def at_least(typing: Any, lanes: Any, level: Any) -> Any:
    """A word with a bit set for each lane that reaches the level."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        reached = builder.fcmp_ordered(">=", values[0], _everywhere(builder, values[1]))
        return builder.zext(builder.bitcast(reached, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_lanes, types.float32), emit
