"""This package and its pure-Python dependencies, packed small enough to go inside a page."""

import ast
import base64
import io
import tarfile
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import metadata, util
from pathlib import Path

from slotwidget.pages.page import Kind

# A top __init__.py is left out where it would import far more than a page needs.
_PATTERNS = {
    "slotwidget": ("*/**/*.py", "*/**/*.lark"),
    "lark": ("*.py", "parsers/*.py", "grammars/*"),
    "tomlkit": ("*.py",),
    "chardet": ("**/*.py", "**/*.bin"),
    "openpyxl": ("utils/cell.py", "utils/exceptions.py"),
    "markdown_it": ("**/*.py",),
    "mdurl": ("*.py",),
    "mdit_py_plugins": ("utils.py", "dollarmath/*.py"),
    "latex2mathml": ("[!_]*.py", "*.txt"),
}
_FOR_EVERY_PAGE = ("slotwidget", "lark")
_FOR_ONE_KIND: dict[Kind, tuple[str, ...]] = {
    "slot": ("tomlkit", "chardet", "openpyxl"),  # for the files of the Options tab
    "worksheet": ("markdown_it", "mdurl", "mdit_py_plugins", "latex2mathml"),
}
_DISTRIBUTIONS = {"markdown_it": "markdown-it-py"}  # those that are not named as their package
_DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef
_OTHER_HOSTS = ("slotwidget/widgets/", "slotwidget/terminal/")


@cache
def packed_code(kind: Kind) -> str:
    """A .tar.xz in base 64, which is the same every time."""
    packages = (*_FOR_EVERY_PAGE, *_FOR_ONE_KIND.get(kind, ()))
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, content in (*_sources(packages), *_licences(packages)):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return base64.b64encode(buffer.getvalue()).decode()


def _sources(packages: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for package in packages:
        patterns = _PATTERNS[package]
        spec = util.find_spec(package)
        assert spec
        folder = Path(str(spec.origin)).parent
        for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and not name.startswith(_OTHER_HOSTS):
                content = path.read_bytes()
                yield name, _without_prose(content) if path.suffix == ".py" else content


def _licences(packages: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for package in sorted(set(packages) - {"slotwidget"}):
        for file in metadata.files(_DISTRIBUTIONS.get(package, package)) or ():
            if file.name.upper().startswith("LICEN"):
                yield f"licences/{package}/{file.name}", file.read_binary()


def _without_prose(source: bytes) -> bytes:
    """Comments and docstrings would add a sixth to the page."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False):
            node.body[0] = ast.Expr(ast.Constant(""))
    return ast.unparse(tree).encode()
