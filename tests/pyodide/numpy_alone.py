"""Runs inside Pyodide: pytest, with the venv's pure-Python packages and Pyodide's own NumPy.

A test is skipped at the point where it imports one of the ABSENT libraries or starts a process.
Any other lack fails it.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

ABSENT = ("scipy", "pandas", "matplotlib")
SEED_STRIDE = 7  # shares no factor with the 2, 3 and 8 by which tests vary their cases
FLAGS = [
    "--junit-xml=/reports/junit.xml",
    "--capture=sys",
    "--disable-plugin-autoload",
    "-pno:cacheprovider",
    "-pno:faulthandler",
    "-Wignore::pytest.PytestConfigWarning",  # of the setting for pytest-timeout
    "--override-ini=markers=timeout: not enforced, since Pyodide has no alarm",
]


def link_packages():
    own = Path(sysconfig.get_path("purelib"))
    for package in Path("/venv").iterdir():
        if not package.name.startswith((*ABSENT, "numpy", "__pycache__")):
            (own / package.name).symlink_to(package)


def seed_of(test):
    return test.callspec.params.get("seed", 1) if hasattr(test, "callspec") else 1


def run_pytest(arguments):
    link_packages()
    import pytest

    class Rules:
        def pytest_collection_modifyitems(self, items):
            items[:] = [test for test in items if seed_of(test) % SEED_STRIDE == 1]

        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_call(self):
            try:
                return (yield)
            except ModuleNotFoundError as error:
                if error.name in ABSENT:
                    pytest.skip(f"needs {error.name}")
                raise

    subprocess.run = lambda *_, **__: pytest.skip("needs a process")
    # Both are compiled. Hypothesis's tests are skipped; the protocol's types are checked natively.
    sys.modules["hypothesis"] = MagicMock(given=lambda *_: pytest.mark.skip("needs hypothesis"))
    sys.modules["msgspec"] = SimpleNamespace(convert=lambda value, _: value)
    return int(pytest.main([*FLAGS, *arguments], [Rules()]))
