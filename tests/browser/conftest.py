import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, hosts, site
from tests.pyodide import distribution

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
COLAB_PYTHON = Path(__file__).parents[2] / ".venv-colab/bin/python"

expect.set_options(timeout=15_000)


def missing(what, target="browser"):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing. Run: make {target}")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            missing("Chromium")
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with hosts.jupyter(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def web(tmp_path):
    """A static site for saved pages."""
    if not distribution.FOLDER.exists():
        missing("Pyodide", ".pyodide/.assembled")
    with site.serving(tmp_path) as served:
        yield served


@pytest.fixture
def colab_python():
    """A Python that has the packages which Google Colab ships."""
    if not COLAB_PYTHON.exists():
        missing(".venv-colab", "test-colab")
    return COLAB_PYTHON


@pytest.fixture(scope="session")
def lab_tab(browser):
    """JupyterLab takes seconds to load, so its tests share a tab, each with its own notebook."""
    return browser.new_page()


@pytest.fixture
def page(browser, request):
    """A page in which the widget must raise no error."""
    is_shared, errors = "open_lab" in request.fixturenames, []
    page = request.getfixturevalue("lab_tab") if is_shared else browser.new_page()
    page.set_viewport_size({"width": 1200, "height": 1100})
    page.emulate_media(reduced_motion="no-preference")

    def note(error):
        errors.append(error.stack or "")

    page.on("pageerror", note)
    yield page
    page.remove_listener("pageerror", note)
    if not is_shared:
        page.close()
    assert [stack for stack in errors if "blob:" in stack] == []


@pytest.fixture
def open_lab(lab_server, page):
    """Runs cells in a new notebook. Gives the notebook and its first widget."""

    def open_with(first, *others):
        cells = [f"import slotwidget as sw\n{first}", *others]
        notebook = hosts.Notebook(page, lab_server, hosts.write_notebook(lab_server.folder, cells))
        notebook.run_all()
        expect(notebook.widgets.first).to_be_visible(timeout=60_000)
        return notebook, notebook.widgets.first

    yield open_with
    hosts.close_notebooks(page)
    lab_server.end_kernels()


def axe_faults(page, selector, impacts):
    if not AXE.exists():
        missing("axe-core")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    script = "include => axe.run({include}, {resultTypes: ['violations']})"
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in page.locator(selector).evaluate_all(script)["violations"]
        for node in fault["nodes"]
        if fault["impact"] in impacts
    ]


@pytest.fixture
def serious_faults(page):
    """What axe-core finds serious or critical in the widgets on the page."""
    return lambda: axe_faults(page, ".slotwidget", ("serious", "critical"))


@pytest.fixture
def all_faults(page):
    """All that axe-core finds on the whole page."""
    return lambda: axe_faults(page, "html", ("minor", "moderate", "serious", "critical"))
