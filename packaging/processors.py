"""Machine code is compiled for one processor, so a build must choose one that its users have."""

import os
import platform

import llvmlite.binding

_LEVEL_3 = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe")


def compile_for_common_processor() -> None:
    """Before numba is imported. A processor older than about 2015 compiles its own kernels instead."""
    if platform.machine().lower() in ("arm64", "aarch64"):
        name, feature = "generic", "+neon"
    elif all(map(llvmlite.binding.get_host_cpu_features().get, _LEVEL_3)):
        name, feature = "x86-64-v3", "+avx2"
    else:
        return
    # Windows drops an empty variable, and numba would then take every feature of the builder's processor.
    os.environ |= {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": feature}
