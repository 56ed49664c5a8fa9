"""Having numba translate Python into LLVM's instructions, and stop there.

Left to itself, numba would optimise each function, and emit machine code for it, together with a
copy of all that it calls. Here each becomes a `_Piece` of plain text. A large piece is emitted
once, as a `Part` that every kernel shares. A small one is copied into the parts that call it, where
LLVM can inline it.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm
from numba import config, types
from numba.core.codegen import CPUCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NopythonRewrites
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


def _reached(first: _Piece, small_only: bool) -> list[Any]:
    """Return a piece and all that it calls, which may include numba's own, such as `min`."""
    reached = [first]
    for piece in reached:
        for callee in getattr(piece, "callees", ()):
            if callee not in reached and not (small_only and getattr(callee, "part", None)):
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


class _Pipeline(Compiler):  # type: ignore[misc]
    """numba's compiler, with a piece as its result. The piece also stands for the machine code."""

    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Piece(target.codegen()), *rest)
        self.state.targetctx = self.state.targetctx.subtarget(
            get_executable=lambda piece, *_: piece
        )

    def define_pipelines(self) -> Any:
        """Leave out a slow pass that serves only whole-array arithmetic and records."""
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0] is not NopythonRewrites]
        return [pipeline]


class Translator(CPUDispatcher):  # type: ignore[misc]
    """One function's pieces: one for each signature that it is called with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, {}, dict(_OPTIONS), _Pipeline)

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled
        piece = compiled.library
        if sum(text.count("\n") for text in _texts(_reached(piece, small_only=True))) >= _LARGE:
            piece.part = _part(piece, [compiled.fndesc.mangled_name])

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """numba would compile a copy for each constant passed in."""
        named = {name: types.unliteral(each) for name, each in dict(named).items()}
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)

    def machine_code(self, arguments: Kind) -> bytes:
        """Compile the function as a kernel, in the form that `loading.load` takes."""
        signature = tuple(numba_type(arguments))
        with global_compiler_lock, _jit_enabled(), emitting_ahead():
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


def primitive_type(define: Callable[..., Any]) -> Any:
    operation = intrinsic(define)
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(operation)
