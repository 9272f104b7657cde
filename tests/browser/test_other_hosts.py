"""Smoke tests: both widgets play, and keep their own state, outside JupyterLab."""

import sys

from playwright.sync_api import expect

import slotwidget as sw
from tests.browser import hosts
from tests.browser.controls import chips, expect_pulls, open_tab, press

WIDGETS = ["sw.SlotWidget('classic', seed=1)", "sw.SlotWidget(seed=1)", "sw.MancalaWidget()"]
CELLS = ["import slotwidget as sw", *WIDGETS]


def play_all_three(page):
    widgets = page.locator(".slotwidget")
    expect(widgets).to_have_count(3, timeout=45_000)
    classic, fruit, mancala = widgets.all()
    press(classic, "×100")
    expect(chips(classic)).to_have_text(str(sw.Game(sw.classic(), seed=1).play(100).chips))
    expect_pulls(fruit, 0)
    press(fruit, "Pull")
    expect_pulls(fruit, 1)
    page.keyboard.press("u")
    expect_pulls(fruit, 0)
    open_tab(fruit, "Odds")
    expect(fruit.get_by_text("return, 15/49")).to_be_visible()
    press(mancala, "Your hole E, 3 seeds")
    expect(mancala.get_by_label("Turn")).to_have_text("2")


def work_folder(home):
    (home / "work").mkdir()
    return home / "work"


def test_notebook_7(page, tmp_path):
    name = hosts.write_notebook(work_folder(tmp_path), CELLS)
    command = [sys.executable, "-m", "notebook", "--allow-root"]
    page.set_viewport_size({"width": 1200, "height": 2600})
    with hosts.jupyter(
        tmp_path, command, ["--JupyterNotebookApp.expose_app_in_browser=True"]
    ) as app:
        page.goto(f"{app.url}/notebooks/{name}?token={app.token}")
        page.wait_for_function(hosts.READY, timeout=90_000)
        page.evaluate(
            "async () => { await jupyterapp.commands.execute('notebook:run-all-cells'); }"
        )
        play_all_three(page)


def test_voila(page, tmp_path):
    with hosts.voila(tmp_path, hosts.write_notebook(work_folder(tmp_path), CELLS)) as app:
        page.goto(app.url, timeout=90_000)
        play_all_three(page)
        expect(page.get_by_text("Run this cell to play").filter(visible=True)).to_have_count(0)


def test_classic_notebook_with_colabs_packages(page, tmp_path, colab_python):
    name = hosts.write_notebook(work_folder(tmp_path), [*CELLS, "w = Out[2]"])
    with hosts.classic_notebook(tmp_path, colab_python) as app:
        page.goto(f"{app.url}/notebooks/{name}?token={app.token}")
        page.wait_for_function(hosts.CLASSIC_READY, timeout=90_000)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        play_all_three(page)
        run = "code => { Jupyter.notebook.kernel.execute(code); }"
        page.evaluate(run, "import ipywidgets; w.chips = ipywidgets.version_info[0] * 111")
        expect(chips(page.locator(".slotwidget").first)).to_have_text("777")


MARIMO_FOLLOWER = """
import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo, slotwidget as sw
    slot = mo.ui.anywidget(sw.SlotWidget("classic", seed=1))
    slot
    return mo, slot

@app.cell
def _(mo, slot):
    mo.md(f"The next cell sees {slot.chips}")
"""


def test_a_marimo_cell_can_follow_the_balance(page, tmp_path):
    (work_folder(tmp_path) / "follow.py").write_text(MARIMO_FOLLOWER, encoding="utf-8")
    with hosts.marimo(tmp_path, "follow.py") as app:
        page.goto(app.url)
        press(page.locator(".slotwidget"), "×100")
        balance = sw.Game(sw.classic(), seed=1).play(100).chips
        expect(page.get_by_text(f"The next cell sees {balance}", exact=True)).to_be_visible()


def test_marimo(page, tmp_path, serious_faults):
    cells = "".join(f"@app.cell\ndef _(mo, sw):\n    mo.ui.anywidget({w})\n\n" for w in WIDGETS)
    imports = (
        "@app.cell\ndef _():\n    import marimo as mo, slotwidget as sw\n    return mo, sw\n\n"
    )
    script = f"import marimo\n\napp = marimo.App()\n\n{imports}{cells}"
    (work_folder(tmp_path) / "games.py").write_text(script, encoding="utf-8")
    with hosts.marimo(tmp_path, "games.py") as app:
        page.goto(app.url)
        play_all_three(page)
        page.evaluate("document.body.dataset.theme = 'dark'")
        expect(page.locator(".slotwidget .frame.dark")).to_have_count(3)
        assert serious_faults() == []  # with none of Jupyter's variables
