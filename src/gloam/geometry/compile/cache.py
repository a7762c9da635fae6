"""The folder in which compiled kernels are kept, and the clearing away of those that are no longer used."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from llvmlite import binding as llvm
from platformdirs import user_cache_path

_NAME_DIGITS = 16
_KEPT_UNUSED_S = 30 * 24 * 3600
"""Other installations share the cache, and each has a folder of its own. One that loses it compiles again."""


@cache
def geometry_sources() -> dict[str, bytes]:
    """The source of each module of the geometry, by its dotted name within that package."""
    package = Path(__file__).parent.parent
    paths = sorted(package.rglob("*.py"))
    return {".".join(path.relative_to(package).with_suffix("").parts): path.read_bytes() for path in paths}


def _processor() -> tuple[object, ...]:
    """What Numba compiles for: this machine, unless one of its variables says otherwise."""
    stated = [os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")]
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = None
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features, stated


def _delete_unused(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * _NAME_DIGITS):
        if time.time() - folder.stat().st_mtime > _KEPT_UNUSED_S:
            shutil.rmtree(folder, ignore_errors=True)


@cache
def cache_folder() -> Path:
    """Where compiled kernels are kept. The first call marks it as in use, and deletes folders that are not.

    The name covers all the kernels at once, since each holds a copy of those that it calls.
    """
    makings = (geometry_sources(), numba.__version__, np.__version__, sys.version, _processor())
    root = Path(os.environ.get("GLOAM_CACHE_DIR") or user_cache_path("gloam", appauthor=False))
    folder = root / f"kernels-{hashlib.sha256(repr(makings).encode()).hexdigest()[:_NAME_DIGITS]}"
    with suppress(OSError):
        os.utime(folder)
    with suppress(OSError):
        _delete_unused(root)
    return folder


def can_keep_kernels() -> bool:
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.access(cache_folder(), os.W_OK)


@cache
def announce_compiling() -> None:
    print("Gloam is compiling its geometry. This happens once, and takes some seconds.", file=sys.stderr)
