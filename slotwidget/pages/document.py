"""The HTML file. js/src/page/index.ts is what reads it."""

import html
import json
from typing import Any, NamedTuple

from slotwidget.pages.page import Page

# 314.0.8 drops the check that keeps iOS 18 from WebAssembly's garbage collector, which crashes it.
PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.7/full/"

# The code comes last, so that the machine is drawn while the bulk of the file is still arriving.
# The script hides #no-scripts. A <noscript> would stay blank where a site's policy blocks scripts.
_DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="slotwidget">
<link rel="icon" href="data:,">
<title>{title}</title>
</head>
<body>
<script type="application/json" id="contents">{contents}</script>
<script>{host}</script>
<div id="no-scripts" style="font: 18px/1.4 sans-serif; max-width: 36em; margin: 2em auto">
<p><b>{title} cannot run here, because scripts are blocked.</b></p>
<p>If you are looking at it in a course site, such as Canvas, download the file and open it in
your computer's browser, or ask your teacher for a link to it on another site.</p>
<p>Otherwise, turn JavaScript on and reload.</p>
</div>
<script type="text/plain" id="code">{code}</script>
</body>
</html>
"""


class Parts(NamedTuple):
    """All that a page needs besides its recipe. A page has its own, and so can make another."""

    host: str  # the script that starts Python
    view: str  # the widget's own bundle, packed
    code: str
    pyodide: str


def exhibit_of(page: Page[Any]) -> dict[str, Any]:
    """What a browser needs to draw a widget at once, and to open its screen later."""
    return {
        "kind": page.KIND,
        "recipe": json.dumps(page.recipe),  # as text, since JavaScript would round a long seed
        "still": page.still(),
    }


def script_json(value: object) -> str:
    """JSON that can stand inside a <script>."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")


def document(page: Page[Any], parts: Parts) -> str:
    contents = exhibit_of(page) | {"pyodide": parts.pyodide, "view": parts.view}
    return _DOCUMENT.format(
        title=html.escape(page.title),
        contents=script_json(contents),
        host=parts.host,
        code=parts.code,
    )
