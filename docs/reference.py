"""Writes api.md from the public docstrings."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import slotwidget as sw

PAGE = Path(__file__).with_name("api.md")
_ANSWERS = ("slotwidget.results", "slotwidget.questions")  # whose classes users never call
_OPENING = """# API reference

Every public name, from its docstring. The examples assume `import slotwidget as sw`, and the tests
run them. Those that open `homework.toml` or `problems.toml` use the files that the example of
[load_worksheet](#load_worksheet) writes. `make reference` writes this page.
"""


def public() -> Iterator[tuple[str, Any]]:
    """Each public name, and after a class the members that this package gives it."""
    for name in sw.__all__:
        thing = getattr(sw, name)
        yield name, thing
        own = [
            each for each in getattr(thing, "__mro__", ()) if each.__module__.startswith("slotw")
        ]
        members = {key: value for each in reversed(own) for key, value in vars(each).items()}
        for key, member in members.items():
            overrides = any(hasattr(each, key) for each in set(thing.__mro__) - set(own))
            is_code = inspect.isfunction(member) or isinstance(member, property | cached_property)
            if is_code and not overrides and not key.startswith("_"):
                yield f"{name}.{key}", member


def _call(name: str, thing: Any) -> str:
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return name
    parameters = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing).parameters
    bare = [
        each.replace(annotation=each.empty)
        for each in parameters.values()
        if each.name not in ("self", "unknown")
    ]
    is_answer = inspect.isclass(thing) and thing.__module__.startswith(_ANSWERS)
    return name if is_answer or name == "Fit" else f"{name}{inspect.Signature(bare)}"


def _paragraph(text: str) -> str:
    if text.startswith(">>>"):
        return f"```pycon\n{text}\n```"
    if text.startswith("Args:"):
        arguments = textwrap.dedent(text.removeprefix("Args:\n"))
        return re.sub(r"(?m)^([*\w]+):", r"- `\1`:", arguments)
    return text


def page() -> str:
    parts = [_OPENING + "\n" + " · ".join(f"[{name}](#{name})" for name in sw.__all__)]
    for name, thing in public():
        anchor = "###" if "." in name else f'<a id="{name}"></a>\n\n##'
        parts.append(f"{anchor} `{_call(name, thing)}`")
        parts += map(_paragraph, inspect.cleandoc(thing.__doc__ or "").split("\n\n"))
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
