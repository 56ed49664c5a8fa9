"""Having numba translate Python into LLVM's instructions, and stop there.

Left to itself, numba would optimise each function, and emit machine code for it, together with a
copy of all that it calls. Here each becomes a `_Piece` of plain text. A large piece is emitted
once, as a `Part` that every kernel shares. A small one is copied into the parts that call it, where
LLVM can inline it.
"""

import gc
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, get_args

import llvmlite.binding as llvm
from llvmlite import ir
from numba import config, typeof, types
from numba.core import cgutils
from numba.core.codegen import CPUCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import intrinsic

from treegen.kernels import lanes
from treegen.kernels.native.frames import numba_type
from treegen.kernels.native.gates import RUN, write_gate
from treegen.kernels.native.loading import GATE, pack
from treegen.kernels.native.parts import Part, emitting_ahead
from treegen.kernels.native.signatures import Kind

# Kernels allocate nothing, so they go without reference counts (`_nrt`), whose atomic updates
# would make threads queue on the shared arrays.
_OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}

# In lines of instructions, with those of the small pieces that it calls. LLVM would seldom inline
# a function of this size, and a call to it costs little beside its work.
_LARGE = 2000

vars(lanes)  # finishes its import, which teaches numba the operators on lanes


class _Piece(CPUCodeLibrary):  # type: ignore[misc]
    """One function's instructions, and the pieces that it calls. numba calls these methods."""

    def __init__(self, codegen: Any) -> None:
        super().__init__(codegen, "piece")
        self.texts: list[str] = []
        self.callees: list[Any] = []
        self.part: Part | None = None

    @property
    def is_apart(self) -> bool:
        return self.part is not None

    def add_ir_module(self, module: Any) -> None:
        self.texts.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        if library is not rtsys.library:
            self.callees.append(library)

    def finalize(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        """This serves a function that numba compiles in its usual way, and that calls this one."""
        whole = llvm.parse_assembly("")
        for text in _texts(_reached(self, small_only=False)):
            whole.link_in(llvm.parse_assembly(text))
        for function in whole.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        return whole


class _Promise(_Piece):
    """A recursive function under a name of its own, which is known before it is translated."""

    is_apart = True

    def __init__(self, context: Any, translator: "Translator", signature: Any) -> None:
        super().__init__(context.codegen())
        self._context, self._translator, self._signature = context, translator, signature
        function = translator.py_func
        whole_name = repr((function.__module__, function.__qualname__, signature))
        self._symbol = f"{function.__name__}_{sha256(whole_name.encode()).hexdigest()[:16]}"

    def declare(self, module: Any) -> Any:
        signature = self._signature
        kind = self._context.call_conv.get_function_type(signature.return_type, signature.args)
        return cgutils.get_or_insert_function(module, kind, self._symbol)

    def keep(self) -> None:
        """Translate the function, and define the name as a call to it."""
        if self.part:
            return
        self.callees.append(self._translator.compile(self._signature))
        compiled = self._translator.overloads[self._signature.args]
        module = self._context.create_module(self._symbol)
        named = self.declare(module)
        builder = ir.IRBuilder(named.append_basic_block())
        translated = self._context.declare_function(module, compiled.fndesc)
        builder.ret(builder.call(translated, named.args))
        self.add_ir_module(module)
        self.part = _part(self, [self._symbol])


def _reached(first: _Piece, small_only: bool) -> list[Any]:
    """Return a piece and all that it calls, which may include numba's own, such as `min`."""
    reached = [first]
    for piece in reached:
        if isinstance(piece, _Promise) and not small_only:
            piece.keep()
        for callee in getattr(piece, "callees", ()):
            if callee not in reached and not (small_only and getattr(callee, "is_apart", False)):
                reached.append(callee)
    return reached


def _texts(pieces: list[Any]) -> list[str]:
    texts = []
    for piece in pieces:
        texts += (
            piece.texts if isinstance(piece, _Piece) else [str(piece._get_module_for_linking())]
        )
    return texts


def _part(piece: _Piece, exports: list[str]) -> Part:
    _, name, features = piece.codegen.magic_tuple()
    return Part(_texts(_reached(piece, small_only=True)), exports, (name, features))


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is meant for the user's own functions. Kernels cannot run as Python."""
    config.reload_config()  # or numba would do it later, and undo this
    was_disabled, config.DISABLE_JIT = config.DISABLE_JIT, 0
    try:
        yield
    finally:
        config.DISABLE_JIT = was_disabled


@contextmanager
def _collector_paused() -> Iterator[None]:
    """numba makes millions of objects that last, and looking through them takes a sixth longer."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Pipeline(Compiler):  # type: ignore[misc]
    """numba's compiler, with a piece as its result. The piece also stands for the machine code."""

    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Piece(target.codegen()), *rest)
        self.state.targetctx = self.state.targetctx.subtarget(
            get_executable=lambda piece, *_: piece
        )

    def define_pipelines(self) -> Any:
        """Leave out the slow passes that serve only whole-array arithmetic and closures."""
        (pipeline,) = super().define_pipelines()
        idle = NopythonRewrites, InlineClosureLikes
        pipeline.passes = [each for each in pipeline.passes if each[0] not in idle]
        return [pipeline]


class Translator(CPUDispatcher):  # type: ignore[misc]
    """One function's pieces: one for each signature that it is called with."""

    def __init__(self, function: Callable[..., Any], large: float = _LARGE) -> None:
        super().__init__(function, {}, dict(_OPTIONS), _Pipeline)
        self._large = large

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled
        piece = compiled.library
        if (
            sum(text.count("\n") for text in _texts(_reached(piece, small_only=True)))
            >= self._large
        ):
            piece.part = _part(piece, [compiled.fndesc.mangled_name])

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """numba would compile a copy for each constant passed in."""
        named = {name: types.unliteral(each) for name, each in dict(named).items()}
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)

    def machine_code(self, arguments: Kind) -> bytes:
        """Compile the function as a kernel, in the form that `loading.load` takes."""
        signature = tuple(numba_type(arguments))
        with global_compiler_lock, _jit_enabled(), _collector_paused(), emitting_ahead():
            piece, compiled = self.compile(signature), self.overloads[signature]
            gate = _Piece(piece.codegen)
            gate.add_ir_module(write_gate(compiled.target_context, compiled.fndesc, arguments))
            gate.add_linking_library(piece)
            gate.part = _part(gate, [GATE, RUN])
            pieces = _reached(gate, small_only=False)
            parts = [each.part for each in pieces if getattr(each, "part", None)]
            # The second process takes the oldest parts first, and this one the newest.
            objects, calls = zip(*(part.result() for part in parts), strict=True)
        needs = set().union(*calls).difference(*(part.exports for part in parts))
        if helpers := [name for name in needs if name.startswith(("numba_", "NRT_"))]:
            message = f"{self.py_func.__name__} calls {min(helpers)}, so every run must compile it."
            warnings.warn(message, stacklevel=1)
        return pack(list(objects), sorted(needs))


def recursive_type(function: Callable[..., Any]) -> Any:
    """Left to itself, numba would infer the result by typing the whole cycle anew at each call."""
    translator, result = Translator(function, large=math.inf), function.__annotations__["return"]
    members = [typeof(each()) for each in get_args(result)]
    result = types.Tuple(members) if members else typeof(result())
    promises: dict[Any, _Promise] = {}

    def define(_: Any, *kinds: Any) -> Any:
        called = result(*map(types.unliteral, kinds))

        def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            promise = promises.setdefault(called.args, _Promise(context, translator, called))
            context.add_linking_libs([promise])
            values = cgutils.unpack_tuple(builder, arguments[0])
            status, value = context.call_conv.call_function(
                builder, promise.declare(builder.module), result, called.args, values
            )
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return value

        return result(types.StarArgTuple.from_types(called.args)), emit

    return primitive_type(define)


def primitive_type(define: Callable[..., Any]) -> Any:
    operation = intrinsic(define)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(operation)
