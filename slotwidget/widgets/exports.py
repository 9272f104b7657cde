"""A widget's still picture in exported pages, in place of a view with no kernel behind it."""

import json
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

# The style hides the still if the page does go on to draw the widget, as Voilà does.
_SHOW_STILL = """// slotwidget's still
((model, still) => addEventListener("DOMContentLoaded", () => {
  const style = "<style>:has(.slotwidget) > .slotwidget-still { display: none }</style>";
  const view = [...document.querySelectorAll('script[type$="-view+json"]:not([data-still])')]
    .find((script) => script.text.includes(model));
  view?.toggleAttribute("data-still");
  const classes = "slotwidget-still jp-RenderedHTMLCommon";
  view?.insertAdjacentHTML("afterend", `<div class="${classes}">${style}${still}</div>`);
}))"""


def offer_to_nbconvert(model_id: str, still: str) -> None:
    """In a run with nobody at the keyboard, output a script that puts the still in the page.

    nbconvert keeps only the view of an output, and leaves drawing it to scripts from the internet.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    if getattr(kernel, "_allow_stdin", True):
        return
    arguments = json.dumps([model_id, still]).replace("<", r"\u003c")
    script = f"{_SHOW_STILL}(...{arguments});"
    output = {"application/javascript": script, "text/latex": ""}  # nothing, in other formats
    publish_display_data(output)  # type: ignore[no-untyped-call]


def embedded(still: str) -> dict[str, Any]:
    """The state with which `ipywidgets.embed` shows the still, as that of an HTML widget."""
    names = (
        "_model_name",
        "_model_module",
        "_model_module_version",
        "_view_name",
        "_view_module",
        "_view_module_version",
    )
    state = {name: getattr(ipywidgets.HTML, name).default_value for name in names}
    return {
        "model_name": state["_model_name"],
        "model_module": state["_model_module"],
        "model_module_version": state["_model_module_version"],
        "state": state | {"value": still},
    }
