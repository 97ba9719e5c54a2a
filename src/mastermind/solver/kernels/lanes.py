"""Vectors of `LANES` small unsigned integers, for kernels.

Numba widens all arithmetic to 64 bits, which would waste seven eighths of each register. These
intrinsics emit LLVM's portable vector operations, which suit themselves to any processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from mastermind.solver.space import LANES


class Vector(types.Type):  # type: ignore[misc]
    """Numba's type for a vector whose lanes have this many bits."""

    def __init__(self, bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), LANES)
        super().__init__(f"Vector({bits})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


register_model(Vector)(_VectorModel)


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    """`value` in every lane, unless it is a vector already."""
    if isinstance(value.type, ir.VectorType):
        return value
    first = builder.insert_element(
        vector(None), builder.trunc(value, vector.element), ir.IntType(32)(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any, column: Any) -> Any:
    view = context.make_array(array_type)(context, builder, array)
    first = cgutils.get_item_pointer(context, builder, array_type, view, [row, column])
    return builder.bitcast(first, Vector(array_type.dtype.bitwidth).llvm.as_pointer())


def _load(_: Any, array: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, *values)
        return builder.load(address, align=1, typ=signature.return_type.llvm)

    return Vector(array.dtype.bitwidth)(array, types.intp, types.intp), emit


def _store(_: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, array, *values[:3]), align=1)

    return types.void(array, types.intp, types.intp, vector), emit


def _zeros(_: Any, array: Any) -> Any:
    vector = Vector(array.dtype.bitwidth)
    return vector(array), lambda *_: vector.llvm(None)


def _widen(_: Any, vector: Any, array: Any) -> Any:
    wide = Vector(array.dtype.bitwidth)
    return wide(vector, array), lambda _, builder, __, values: builder.zext(values[0], wide.llvm)


def _binary(operation: Callable[[Any, Any, Any], Any], result: Any = None) -> Any:
    """An operation on a vector, and a vector or a number."""

    def typed(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return operation(builder, values[0], _spread(builder, values[1], left.llvm))

        return (result or left)(left, types.unliteral(right)), emit

    return intrinsic(typed)


def _test(emit: Callable[..., Any], comparison: str) -> Any:
    return _binary(lambda builder, a, b: builder.sext(emit(builder, comparison, a, b), a.type))


def _pick(comparison: str) -> Any:
    return _binary(
        lambda builder, a, b: builder.select(builder.icmp_unsigned(comparison, a, b), a, b)
    )


def _mask(comparison: str) -> Any:
    def operation(builder: Any, a: Any, b: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned(comparison, a, b), ir.IntType(LANES))

    return _binary(operation, types.int64)


def _count_ones(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = values[0].type
        suffix = f"v{LANES}{kind.element}" if isinstance(value, Vector) else str(kind)
        function = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(kind, [kind]), f"llvm.ctpop.{suffix}"
        )
        return builder.call(function, values)

    return value(value), emit


load = intrinsic(_load)
"""`load(array, row, column)`: the lanes that start there."""
store = intrinsic(_store)
"""`store(array, row, column, vector)`."""
zeros = intrinsic(_zeros)
"""`zeros(array)`: zeros as wide as the array's items."""
widen = intrinsic(_widen)
"""`widen(vector, array)`: the same numbers, as wide as the array's items."""
count_ones = intrinsic(_count_ones)
"""The bits that are set in an integer, or in each lane."""

add = _binary(ir.IRBuilder.add)
subtract = _binary(ir.IRBuilder.sub)
multiply = _binary(ir.IRBuilder.mul)
shift_left = _binary(ir.IRBuilder.shl)
shift_right = _binary(ir.IRBuilder.lshr)
either = _binary(ir.IRBuilder.or_)
smaller = _pick("<")
larger = _pick(">")

# These give -1 where they hold and 0 elsewhere, as processors do, so subtracting them counts.
equal = _test(ir.IRBuilder.icmp_unsigned, "==")
above = _test(ir.IRBuilder.icmp_signed, ">")

# These give an integer with one bit for each lane.
lanes_at_least = _mask(">=")
lanes_at_most = _mask("<=")
