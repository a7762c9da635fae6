"""How kernels are compiled, once, and kept on disk.

- `@entry(types...)` marks a kernel that Python calls. It has exactly that one signature, is loaded or
  compiled on its first call, and releases the GIL. Arrays must be writable, C-ordered and of that dtype.
- `@kernel` marks one that only other kernels call, and `@inline` a small one to be merged into its callers.

Kernels count no references, which would cost more than the geometry does. So they cannot allocate or return
an array: Python passes in the output and any scratch space. An entry may opt out with `allocates=True`.
Integer division by zero is not checked, and neither are indices.
"""

# Numba's compiler has no type annotations.
# mypy: allow-untyped-calls

import gc
import hashlib
import os
import pickle
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import serialize, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime.nrt import rtsys
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
_DIGEST_BYTES = 32
_entries: list["_Entry"] = []


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, _Inner(function, forceinline=False))


def inline(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    return cast(Function, _Inner(function, forceinline=True))


def entry(*signature: Any, allocates: bool = False) -> Callable[[Function], Function]:
    """Compile a function that Python calls, with arguments of these Numba types."""

    def decorate(function: Function) -> Function:
        _entries.append(_Entry(function, signature, allocates))
        return cast(Function, _entries[-1])

    return decorate


def warm_up() -> None:
    """Load every kernel, compiling those that are not on disk, so that nothing compiles in mid-play."""
    with warming_up():
        pass


@contextmanager
def warming_up() -> Iterator[None]:
    """`warm_up` once the block has ended well, having begun to compile in the background before it."""
    entries = _all_entries()
    second = None if all(function.is_ready() for function in entries) else _start_second_compiler()
    try:
        yield
        for function in entries:
            function.load()
    finally:
        if second:
            second.kill()
            second.wait()


def _all_entries() -> list["_Entry"]:
    """In the order that `Walls` imports them, which keeps together those that share inner kernels."""
    for name in ("walls", *_kernel_sources()):
        import_module(f"{__package__}.{name}")
    return _entries


def _start_second_compiler() -> subprocess.Popen[bytes] | None:
    """Numba compiles on one core. So another process starts from the far end, and they meet in the cache."""
    code = f"from {__name__} import _all_entries\nfor function in _all_entries()[::-1]: function.load()"
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        if (os.cpu_count() or 1) > 1 and os.access(cache_folder(), os.W_OK):
            quiet = subprocess.DEVNULL
            return subprocess.Popen(
                [sys.executable, "-P", "-c", code], stdin=quiet, stdout=quiet, stderr=quiet
            )
    return None


@cache
def cache_folder() -> Path:
    """Where compiled kernels are kept.

    The name covers all the kernels at once, since each holds a copy of those that it calls.
    """
    machine = cpu_target.target_context.codegen().magic_tuple()
    makings = (_kernel_sources(), numba.__version__, np.__version__, sys.version, machine)
    root = os.environ.get("GLOAM_CACHE_DIR") or user_cache_path("gloam", appauthor=False)
    return Path(root) / f"kernels-{hashlib.sha256(repr(makings).encode()).hexdigest()[:16]}"


@cache
def _kernel_sources() -> dict[str, bytes]:
    """The source of each module that imports this one, and of this one."""
    sources = {path.stem: path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))}
    return {name: source for name, source in sources.items() if b"geometry.compile import" in source}


@cache
def _announce() -> None:
    print("Gloam is compiling its geometry. This happens once, and takes some seconds.", file=sys.stderr)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Numba makes millions of objects and frees few, so collecting meanwhile only slows it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _InnerCode(JITCodeLibrary):
    """An inner kernel's LLVM code, left for each entry to optimise and assemble along with its own."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryCode(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # Once inner kernels are private, LLVM can drop the parts of a Grid that they ignore.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith("_ZN5gloam"):
                function.linkage = "internal"
        super()._optimize_final_module()


class _Compiler(Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.flags.no_compile = is_inner = self.state.flags.no_cpython_wrapper
        code = _InnerCode if is_inner else _EntryCode
        self.state.library = code(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _Inner(CPUDispatcher):
    def __init__(self, function: Callable[..., Any], *, forceinline: bool) -> None:
        options = {"_nrt": False, "no_cpython_wrapper": True, "forceinline": forceinline}
        super().__init__(function, targetoptions=_OPTIONS | options, pipeline_class=_Compiler)

    def add_overload(self, compiled: Any) -> None:
        # It has no machine code of its own, so callers know it by a token.
        compiled = compiled._replace(entry_point=object())
        self.targetctx.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        self.overloads[tuple(compiled.signature.args)] = compiled

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Numba would compile another copy for each constant that a caller passes.
        return super().get_call_template(tuple(types.unliteral(arg) for arg in args), kws)

    def _compile_for_args(self, *args: Any) -> Any:
        raise TypeError(f"Only kernels can call {self.py_func.__name__}.")


class _Entry(CPUDispatcher):
    def __init__(self, function: Callable[..., Any], signature: tuple[Any, ...], allocates: bool) -> None:
        options = {"_nrt": allocates, "nogil": True}
        super().__init__(function, targetoptions=_OPTIONS | options, pipeline_class=_Compiler)
        self._signature = signature
        self._cache = _CacheFile(f"{function.__module__}.{function.__name__}", allocates)

    def is_ready(self) -> bool:
        return bool(self.overloads) or os.access(self._cache.path, os.R_OK)

    def load(self) -> None:
        with global_compiler_lock:
            if not self.overloads:
                with _no_garbage_collection():
                    self.compile(self._signature)
                self.disable_compile()

    def _compile_for_args(self, *args: Any) -> Any:
        """Numba calls this when no compiled signature fits, and then calls what it returns."""
        self.load()
        return self


class _CacheFile:
    """One entry's machine code after its checksum.

    Numba's own cache runs damaged code, fails on a read-only disk, and starts its whole compiler to load.
    """

    def __init__(self, name: str, allocates: bool) -> None:
        self._name, self._allocates = name, allocates

    @property
    def path(self) -> Path:
        return cache_folder() / self._name

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError):
            stored = self.path.read_bytes()
            digest, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
            if hashlib.sha256(payload).digest() == digest:
                if self._allocates:
                    rtsys.initialize(context)
                return CompileResult._rebuild(context, *pickle.loads(payload))
        _announce()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        payload = serialize.dumps(compiled._reduce())
        # Renaming is atomic, so another process reads a whole file or none.
        draft = cache_folder() / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):
            draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                draft.write_bytes(hashlib.sha256(payload).digest() + payload)
                draft.replace(self.path)
            finally:
                draft.unlink(missing_ok=True)
