"""Arithmetic on a whole row of `BLOCK_WIDTH` float32 values at once, for use inside kernels.

numba leaves so short a loop scalar and its sum in memory. As an LLVM vector it stays in the registers of
whichever processor runs it, and each value is still rounded exactly as a single float32 would be.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from ppigui.core.arrays import Floats

BLOCK_WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK_WIDTH)
_INDEX = ir.IntType(32)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_vector, _table = _Vector("Vector"), types.float32[:, ::1]


def table(rows: int) -> Floats:
    """Uninitialised rows that start on cache lines."""
    memory = np.empty((rows + 1) * BLOCK_WIDTH, np.float32)
    return memory[-memory.ctypes.data % 64 // 4 :][: rows * BLOCK_WIDTH].reshape(rows, BLOCK_WIDTH)


def _row(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    data = context.make_array(_table)(context, builder, rows).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _everywhere(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, BLOCK_WIDTH)([0] * BLOCK_WIDTH))


_intrinsic: Callable[[Any], Any] = intrinsic


@_intrinsic
def zeros(typing: Any) -> Any:
    return _vector(), lambda *_: _VECTOR([0.0] * BLOCK_WIDTH)


@_intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row(context, builder, *values), align=4)

    return _vector(_table, types.int64), emit


@_intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _row(context, builder, *values[:2]), align=4)

    return types.void(_table, types.int64, _vector), emit


@_intrinsic
def plus_scaled(typing: Any, vector: Any, factor: Any, others: Any) -> Any:
    """vector + factor × others."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fadd(values[0], builder.fmul(_everywhere(builder, values[1]), values[2]))

    return _vector(_vector, types.float32, _vector), emit


@_intrinsic
def at_least(typing: Any, vector: Any, level: Any) -> Any:
    """A word with a bit set for each value that reaches the level."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        reached = builder.fcmp_ordered(">=", values[0], _everywhere(builder, values[1]))
        return builder.zext(builder.bitcast(reached, ir.IntType(BLOCK_WIDTH)), ir.IntType(64))

    return types.int64(_vector, types.float32), emit
