from typing import Any


def pytest_collectstart(collector: Any) -> None:
    """A widget's script for exported pages names a new model on every run, and is not stored."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("application/javascript",)
