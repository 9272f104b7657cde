"""The part of building a site that runs in a notebook's kernel, before its first cell."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from IPython.core.formatters import JSONFormatter
from IPython.core.interactiveshell import InteractiveShell

from slotwidget.common.errors import SlotError
from slotwidget.pages.document import exhibit_of
from slotwidget.pages.from_screens import page_for
from slotwidget.questions.answer import Answer, answer_html
from slotwidget.screens.screen import ShowsScreen, screen_of
from slotwidget.site.lesson import WIDGETS


def prepare(shell: InteractiveShell) -> None:
    """Have each widget that is shown describe itself for a page, and each picture suit a phone."""
    formatter = JSONFormatter(format_type=WIDGETS)
    formatter.for_type_by_name(  # type: ignore[no-untyped-call]
        "ipywidgets.widgets.widget", "Widget", lambda widget: list(_described(widget))
    )
    assert shell.display_formatter
    formatters = shell.display_formatter.formatters
    formatters[WIDGETS] = formatter
    formatters["text/html"].for_type(Answer, partial(answer_html, also_for_phones=True))
    shell.config.InlineBackend.figure_formats = {"retina"}


def _described(widget: Any) -> Iterator[dict[str, Any]]:
    """Each widget that this is or holds, or why a page cannot carry it."""
    if isinstance(widget, ShowsScreen):
        try:
            yield exhibit_of(page_for(screen_of(widget)))
        except SlotError as error:
            yield {"left_out": f"{widget!r} is left out. {error}"}
    elif hasattr(widget, "children"):
        for child in widget.children:
            yield from _described(child)
    else:
        name = type(widget).__name__
        yield {"left_out": f"The {name} is left out, as only slotwidget's widgets work on a page."}
