"""A hint, inside a kernel, that an element of an array will soon be read."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = 0, 3, 1


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Any index is safe, since a prefetch never faults."""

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
