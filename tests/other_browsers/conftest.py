import secrets

import pytest

from tests.browser import hosts
from tests.other_browsers.controls import Widget, wait_for
from tests.other_browsers.drivers import BROWSERS

RUN_ALL = """
    jupyterapp.shell.collapseLeft();
    jupyterapp.commands.execute("notebook:run-all-cells");
"""


@pytest.fixture(scope="session", params=BROWSERS)
def driver(request, tmp_path_factory):
    """Selenium's driver for each browser in turn. The tests of one browser share its storage."""
    with BROWSERS[request.param](tmp_path_factory.mktemp(request.param)) as driver:
        driver.set_window_size(1200, 1300)
        yield driver


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with hosts.jupyter(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def open_lab(lab_server, driver):
    """Runs one cell in a new notebook, and gives its widget."""

    def open_with(code):
        name = hosts.write_notebook(lab_server.folder, [f"import slotwidget as sw\n{code}"])
        workspace = f"{lab_server.url}/lab/workspaces/{secrets.token_hex(4)}"
        driver.get(f"{workspace}/tree/{name}?token={lab_server.token}")
        wait_for(lambda: driver.execute_script(f"return ({hosts.READY})()"), "a kernel", 90)
        driver.execute_script(RUN_ALL)
        return Widget(driver)

    yield open_with
    driver.get("about:blank")
    lab_server.end_kernels()
