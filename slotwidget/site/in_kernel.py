"""The part of building a site that runs in a notebook's kernel, before its first cell."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from IPython.core.formatters import JSONFormatter
from IPython.core.interactiveshell import InteractiveShell

from slotwidget.common.errors import SlotError
from slotwidget.pages.document import exhibit_of
from slotwidget.pages.from_screens import page_for_screen
from slotwidget.questions.answer import Answer, answer_html
from slotwidget.screens.screen import Screen, ShowsScreen, screen_of
from slotwidget.site.lesson import WIDGETS

Shown: TypeAlias = dict[Screen, tuple[int, dict[str, Any]]]  # the revision and recipe when shown


def prepare(shell: InteractiveShell) -> None:
    """Have each widget that is shown describe itself for a page, and each picture suit a phone."""
    shown: Shown = {}
    # With its usual method, it would take anything that can be JSON for a widget.
    formatter = JSONFormatter(format_type=WIDGETS, print_method="_repr_on_a_site_")
    formatter.for_type_by_name(  # type: ignore[no-untyped-call]
        "ipywidgets.widgets.widget", "Widget", lambda widget: list(_described(widget, shown))
    )
    assert shell.display_formatter
    formatters = shell.display_formatter.formatters
    formatters[WIDGETS] = formatter
    formatters["text/html"].for_type(Answer, partial(answer_html, also_for_phones=True))
    shell.config.InlineBackend.figure_formats = {"retina"}
    shell.events.register("post_run_cell", lambda _: _note_changes(shell, shown))


def _note_changes(shell: InteractiveShell, shown: Shown) -> None:
    """In a notebook, a later line can change a widget that is already on show. On a page, not."""
    for screen, (revision, recipe) in [*shown.items()]:
        if screen.revision == revision:
            continue
        with suppress(SlotError):
            if page_for_screen(screen).recipe == recipe:
                continue
        del shown[screen]
        note = "It changes a widget after it is shown, which the page leaves out. Change it first."
        shell.display_pub.publish({WIDGETS: [{"note": note}]})


def _described(widget: Any, shown: Shown) -> Iterator[dict[str, Any]]:
    """Each widget that this is or holds, or why a page cannot carry it."""
    if isinstance(widget, ShowsScreen):
        screen = screen_of(widget)
        try:
            page = page_for_screen(screen)
            shown[screen] = (screen.revision, page.recipe)
            yield exhibit_of(page)
        except SlotError as error:
            yield {"left_out": f"{widget!r} is left out. {error}"}
    elif hasattr(widget, "children"):
        for child in widget.children:
            yield from _described(child, shown)
    else:
        name = type(widget).__name__
        yield {"left_out": f"The {name} is left out, as only slotwidget's widgets work on a page."}
