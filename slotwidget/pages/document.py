"""The HTML file. js/src/page/index.ts is what reads it."""

import html
import json
from typing import Any, NamedTuple

from slotwidget.pages.page import Page

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

# The code comes last, so that the machine is drawn while the bulk of the file is still arriving.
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
<noscript>This page needs JavaScript. Turn it on, and reload.</noscript>
<script type="application/json" id="contents">{contents}</script>
<script>{host}</script>
<script type="text/plain" id="code">{code}</script>
</body>
</html>
"""


class Parts(NamedTuple):
    """All that a page needs besides its recipe. A page has its own, and so can make another."""

    host: str  # the script that starts Python
    view: str  # the widget's own bundle
    code: str
    pyodide: str


def document(page: Page[Any], parts: Parts) -> str:
    contents = {
        "kind": page.KIND,
        "recipe": json.dumps(page.recipe),  # as text, since JavaScript would round a long seed
        "still": page.still(),
        "pyodide": parts.pyodide,
        "view": parts.view,
    }
    return _DOCUMENT.format(
        title=html.escape(page.title),
        contents=json.dumps(contents, separators=(",", ":")).replace("<", r"\u003c"),
        host=parts.host,
        code=parts.code,
    )
