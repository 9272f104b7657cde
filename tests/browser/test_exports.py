"""Pages with no kernel behind them show the stills."""

import json
import subprocess
import sys

import ipywidgets
from ipywidgets.embed import embed_minimal_html
from playwright.sync_api import expect

import slotwidget as sw
from tests.browser import hosts

CELLS = [
    "import slotwidget as sw",
    "w = sw.SlotWidget(symbols=['</script>', '<b>'], chips=42)\nw",
    "w.chips = 7\nw",
    "sw.MancalaWidget()",
]


def test_nbconvert_shows_the_stills_with_no_network(page, tmp_path):
    path = tmp_path / hosts.write_notebook(tmp_path, CELLS)
    export = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "--no-input", path]
    subprocess.run(export, check=True, capture_output=True)
    page.route("http*://**", lambda route: route.abort())
    page.goto(path.with_suffix(".html").as_uri())
    stills = page.locator(".slotwidget-still").filter(visible=True)
    expect(stills).to_contain_text(["42 chips", "7 chips", "Store"])
    expect(stills).to_have_count(3)
    expect(
        stills.first.get_by_text("</script>").or_(stills.first.get_by_text("<b>"))
    ).to_have_count(9)


def test_an_embedded_widget_is_an_html_widget_that_holds_the_still(page, tmp_path):
    w, path = sw.SlotWidget(chips=42), tmp_path / "embedded.html"
    html = ipywidgets.HTML(w._repr_mimebundle_()[0]["text/html"])
    embed_minimal_html(path, [w, html])
    page.route("http*://**", lambda route: route.abort())
    page.goto(path.as_uri())
    models = json.loads(page.locator("script[type$='-state+json']").text_content())["state"]
    ours, theirs = models[w.model_id], models[html.model_id]
    assert "42 chips" in ours["state"]["value"]
    assert ours["state"].items() <= html.get_state().items()
    assert ours | {"state": None} == theirs | {"state": None}
