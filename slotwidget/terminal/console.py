"""Printing lines and reading answers, in the same way on a terminal and through a pipe."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import click
from rich.console import Console
from rich.text import Text

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed, shown

T = TypeVar("T")

_INTERRUPTED = 130
_PROSE_WIDTH = 78


class Terminal:
    """Prints text as it is, never as markup, in colour only on a terminal that wants it."""

    def __init__(self) -> None:
        on_terminal = sys.stdout.isatty()
        self.console = Console(
            force_terminal=on_terminal,
            color_system="standard" if on_terminal and not os.environ.get("NO_COLOR") else None,
            width=None if on_terminal else 200,
            markup=False,
            emoji=False,
            highlight=False,
        )

    def say(self, *parts: str | tuple[str, str]) -> None:
        """Print a line. A part may be (text, style)."""
        self.console.print(Text.assemble(*parts), soft_wrap=True)

    def explain(self, prose: str, label: str = "") -> None:
        """Print a paragraph, which hangs from its label if it has one."""
        width, indent = min(_PROSE_WIDTH, self.console.width), " " * len(label)
        self.say(textwrap.fill(prose, width, initial_indent=label, subsequent_indent=indent))

    def ask(self, prompt: str, take: Callable[[str], T]) -> T:
        """Ask until `take` accepts an answer. Each refusal is explained."""
        while True:
            if sys.stdin is None:  # it was closed before the program began
                raise EOFError
            answer = input(f"{prompt} ").strip().lstrip("\ufeff")
            if not sys.stdin.isatty():  # nothing echoed the end of the line
                self.say()
            try:
                return take(answer)
            except SlotError as error:
                self.say((str(error), "red"))

    def choose(self, prompt: str, words: Mapping[str, str]) -> str:
        """Ask for one of some keys, or for the word that it stands for."""
        return self.ask(prompt, lambda answer: key_for(answer, words))

    @contextmanager
    def conversation(self, farewell: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Say farewell however the block ends: by the rules, by the end of input or by Ctrl-C."""
        try:
            yield
        except EOFError:
            self.say()
        except KeyboardInterrupt:
            self.say()
            farewell()
            sys.exit(_INTERRUPTED)
        farewell()


def key_for(answer: str, words: Mapping[str, str]) -> str:
    """The key that an answer gives, either as itself or as its word."""
    for key, word in words.items():
        if answer.casefold() in (key, word):
            return key
    options = listed((f"{key} ({word})" for key, word in words.items()), "or")
    if answer:
        raise SlotError(f"{shown(answer)} is not an option. Please answer {options}.")
    raise SlotError(f"Please answer {options}.")


@contextmanager
def refusals_as_usage_errors() -> Iterator[None]:
    """Exit with the cause, and with the flag at fault if there is one."""
    try:
        yield
    except SlotError as error:
        message = str(error)
        if error.option:
            message = f"--{error.option.replace('_', '-')}: {message}"
        raise click.UsageError(message) from None
