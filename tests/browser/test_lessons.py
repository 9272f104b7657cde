"""A lesson as a student meets it, after `slotwidget lab`."""

import sys

from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.controls import expect_pulls, press


def run_only(notebook, fragment):
    (at,) = (at for at, source in enumerate(notebook.cell_sources) if fragment in source)
    notebook.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {at}")
    notebook.command("notebook:run-cell")


def test_a_game_outlives_a_reload_and_a_questions_code_stays_folded(page, tmp_path):
    with hosts.jupyter(tmp_path, [sys.executable, "-m", "slotwidget", "lab"]) as server:
        notebook = hosts.Notebook(page, server, "04-independence.ipynb")
        run_only(notebook, "SlotWidget")
        expect(notebook.widgets).to_be_visible(timeout=60_000)
        press(notebook.widgets, "×100")
        expect_pulls(notebook.widgets, 100)

        notebook.command("docmanager:save")
        page.reload()
        expect_pulls(notebook.widgets, 100)
        press(notebook.widgets, "Pull")
        expect_pulls(notebook.widgets, 101)

        notebook.run_all()
        last = page.locator(".jp-Cell", has_text="# Exercise 6")
        setup = last.get_by_text("roll 2 dice").filter(visible=True)
        expect(last.get_by_role("button", name="Check")).to_be_visible(timeout=60_000)
        expect(setup).to_have_count(0)
        last.get_by_text("the numbers that you need").click()
        expect(setup).to_have_count(1)
