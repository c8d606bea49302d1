"""`kernel`, which compiles a function, and `prefetch`, for use inside one."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate, but it counts no references and compiles sooner.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}
_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = 0, 3, 1


def kernel(function: _Function) -> _Function:
    """Compiled at its first call. The caller allocates every array."""
    try:
        return cast(_Function, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        # No folder can hold the cache, as on an executor with a read-only install and no home.
        return cast(_Function, njit(**_OPTIONS)(function))


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """A hint that `array[index]` will soon be read. Any index is safe: a prefetch never faults."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        hints = [cgutils.int32_t(hint) for hint in (_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA)]
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind),
            [address, *hints],
        )
        return context.get_dummy_value()

    return types.void(array, types.int64), emit


prefetch: Any = intrinsic(_prefetch)
