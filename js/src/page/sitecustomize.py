"""Run by Pyodide's Python before it imports anything, to shorten its start."""

import gc
import zipimport
from types import CodeType

# Starting makes many objects and little garbage.
gc.set_threshold(50_000)

# The standard library comes as source in a zip, and zipimport compiles each module twice: once
# to find it, and once to run it. If this name ever goes, Python reports that and carries on.
_compile = zipimport._compile_source  # noqa: SLF001
_just_compiled: dict[str, CodeType] = {}


def _compile_once(path: str, source: bytes) -> CodeType:
    if path in _just_compiled:
        return _just_compiled.pop(path)
    _just_compiled[path] = _compile(path, source)
    return _just_compiled[path]


zipimport._compile_source = _compile_once  # noqa: SLF001
