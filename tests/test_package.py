import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import slotwidget as sw
from tests.lessons.course import FOLDER, NOTEBOOKS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_importing_loads_nothing_heavy():
    code = "import sys, slotwidget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "pandas", "matplotlib", "anywidget"} & set(loaded)


def test_the_wheel_works_away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path)
    code = "import slotwidget as sw; print(sw.__file__, len(sw.SlotWidget()._esm))"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert Path(shown[0]).is_relative_to(tmp_path)
    assert int(shown[1]) > 10_000
    page = [sys.executable, "-m", "slotwidget", "page", "classic", "-o", "machine.html"]
    subprocess.run(page, cwd=tmp_path, check=True, env={"PATH": ""})  # so with no Node
    assert 500_000 < (tmp_path / "machine.html").stat().st_size < 1_500_000
    lab = [sys.executable, "-m", "slotwidget", "lab", "copies", "--copy-only"]
    subprocess.run(lab, cwd=tmp_path, check=True)
    copies = tmp_path / "copies"
    assert {path.relative_to(copies) for path in copies.rglob("*.*")} == {
        path.relative_to(FOLDER) for path in [*NOTEBOOKS, *FOLDER.glob("worksheets/*")]
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_the_examples_in_a_page_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    """A line that ends in `# → value` must give something that prints as that value."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"sw": sw}
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        checked = re.sub(
            r"(?m)^(\S.*?)\s+# → (.*)$",
            lambda match: f"assert (_ := str({match[1]})) == {match[2]!r}, _",
            example,
        )
        exec(checked, names)
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target
