import sys
from importlib.util import find_spec

import pytest
from hypothesis import settings

from tests.view import View

collect_ignore = ["other_browsers"]  # unless it is named, as `make test-browsers` does

if find_spec("matplotlib"):  # which Pyodide lacks
    import matplotlib

    matplotlib.use("agg")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one of them at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("pyodide", "browser"))


@pytest.fixture
def view():
    return View


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if plt := sys.modules.get("matplotlib.pyplot"):
        plt.close("all")
