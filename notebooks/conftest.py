from typing import Any


def pytest_collectstart(collector: Any) -> None:
    """What a widget outputs for nbconvert names a new model on every run, and is not stored."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("application/javascript", "text/latex")
