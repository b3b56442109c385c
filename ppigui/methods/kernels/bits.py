"""Sets as bits of int64 words: member i is bit `i & 63` of word `i >> 6`. For use inside kernels."""

from typing import Any

from numba import types
from numba.extending import intrinsic


@intrinsic
def _popcount(typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, values: builder.ctpop(values[0])


@intrinsic
def _lowest_bit(typing: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


popcount: Any = _popcount
"""How many bits of a word are set."""
lowest_bit: Any = _lowest_bit
"""The place of a word's lowest set bit."""
