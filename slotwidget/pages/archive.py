"""The Python and the view that some kinds of page need, packed small enough to go inside it."""

import ast
import base64
import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import metadata, util
from pathlib import Path

from slotwidget.pages.page import Kind
from slotwidget.questions.syntax import SAVED_PARSER, saved_parser
from slotwidget.screens.bundles import bundle

# A top __init__.py is left out where it would import far more than a page needs.
_LIBRARY_FILES = {
    "lark": ("*.py", "parsers/*.py", "grammars/*"),
    "tomlkit": ("*.py",),
    "chardet": ("**/*.py", "**/*.bin"),
    "openpyxl": ("utils/cell.py", "utils/exceptions.py"),
    "markdown_it": ("**/*.py",),
    "mdurl": ("*.py",),
    "mdit_py_plugins": ("utils.py", "dollarmath/*.py"),
    "latex2mathml": ("[!_]*.py", "*.txt"),
}
_LIBRARIES: dict[Kind, tuple[str, ...]] = {
    "slot": ("lark", "tomlkit", "chardet", "openpyxl"),  # the Options tab reads and writes files
    "worksheet": ("lark", "markdown_it", "mdurl", "mdit_py_plugins", "latex2mathml"),
    "exercise": ("lark",),
    "setup": ("lark",),
    "inspector": ("lark",),
    "mancala": (),
}
_DISTRIBUTIONS = {"markdown_it": "markdown-it-py"}  # those that are not named as their package
_DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef
_OWN_IMPORT = re.compile(r"^ *from (slotwidget\.\S+) import (.+)", re.MULTILINE)  # once unparsed
_GRAMMAR = "slotwidget/questions/grammar.lark"
_ROOT = Path(__file__).parents[2]


def packed_view(kind: Kind) -> str:
    """The widget's bundle as a .gz in base 64, which a browser can unpack at once."""
    return base64.b64encode(gzip.compress(bundle(f"{kind}.js").encode(), mtime=0)).decode()


@cache
def packed_code(*kinds: Kind) -> str:
    """A .tar.xz in base 64, which is the same every time. It keeps a single file small."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, content in _files(kinds):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return base64.b64encode(buffer.getvalue()).decode()


def zipped_code(*kinds: Kind) -> str:
    """A .zip in base 64, which is larger but sooner ready. A site's pages share one."""
    parser = (SAVED_PARSER.relative_to(_ROOT).as_posix(), saved_parser())
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in [*_files(kinds), parser]:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return base64.b64encode(buffer.getvalue()).decode()


def _files(kinds: Sequence[Kind]) -> list[tuple[str, bytes]]:
    modules = [f"slotwidget.pages.{kind}_page" for kind in kinds]
    files = _own_files(["slotwidget.pages.worker", *modules])
    for library in {library for kind in kinds for library in _LIBRARIES[kind]}:
        files |= dict(_library_files(library)) | dict(_licences(library))
    return sorted(files.items())


def _own_files(modules: list[str]) -> dict[str, bytes]:
    """Some modules of this package, with every one that they import, however indirectly."""
    files = {_GRAMMAR: (_ROOT / _GRAMMAR).read_bytes()}
    waiting = list(modules)
    while waiting:
        name = waiting.pop().replace(".", "/") + ".py"
        if name not in files and (_ROOT / name).is_file():  # else it is a package, or a function
            files[name] = _bare_code(_ROOT / name)
            waiting += _own_imports(files[name].decode())
    return files


def _own_imports(code: str) -> Iterator[str]:
    for module, names in _OWN_IMPORT.findall(code):
        yield module
        yield from (f"{module}.{name.split()[0]}" for name in names.split(","))


def _library_files(library: str) -> Iterator[tuple[str, bytes]]:
    spec = util.find_spec(library)
    assert spec
    folder = Path(str(spec.origin)).parent
    for pattern in _LIBRARY_FILES[library]:
        for path in folder.glob(pattern):
            name = path.relative_to(folder.parent).as_posix()
            if path.suffix == ".py":
                yield name, _bare_code(path)
            elif path.is_file():
                yield name, path.read_bytes()


def _licences(library: str) -> Iterator[tuple[str, bytes]]:
    for file in metadata.files(_DISTRIBUTIONS.get(library, library)) or ():
        if file.name.upper().startswith("LICEN"):
            yield f"licences/{library}/{file.name}", file.read_binary()


@cache
def _bare_code(path: Path) -> bytes:
    """Code without its comments, docstrings and functions' types, which would add a fifth."""
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False):
            node.body[0] = ast.Expr(ast.Constant(""))
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree).encode()
