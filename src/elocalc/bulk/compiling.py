"""Loops compiled by Numba, with the engine's own functions inside them."""

import inspect
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Loop = TypeVar("Loop", bound=Callable[..., Any])


def compiled(
    *callees: Callable[..., Any], loose: Sequence[Callable[..., float]] = ()
) -> Callable[[Loop], Loop]:
    """Compile a loop at its first call, along with the plain functions that it calls.

    The `loose` ones see only finite figures, and may differ in their last digit to gain speed.
    """
    callees += tuple(loose)

    def compile_loop(loop: Loop) -> Loop:
        for callee in callees:
            fast = callee in loose
            register_jitable(error_model="numpy", forceinline=True, fastmath=fast)(callee)
        # Numba's cache watches only the loop's own file, so the callees' go into its name.
        files = sorted({inspect.getfile(callee) for callee in callees})
        loop.__qualname__ += f"_{zlib.crc32(b''.join(Path(f).read_bytes() for f in files)):x}"
        try:
            return cast(Loop, numba.njit(loop, nogil=True, error_model="numpy", cache=True))
        except RuntimeError:  # no folder to keep the cache in
            return cast(Loop, numba.njit(loop, nogil=True, error_model="numpy"))

    return compile_loop
