import doctest

import pytest

import slotwidget as sw
from docs import reference

PUBLIC = dict(reference.public())


def run_examples(name):
    text = PUBLIC[name].__doc__ or ""
    examples = doctest.DocTestParser().get_doctest(text, {"sw": sw}, name, None, 0)
    assert any(example.want for example in examples.examples)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_docstring_has_an_example_that_holds(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if any(file in (PUBLIC[name].__doc__ or "") for file in ("homework.toml", "problems.toml")):
        run_examples("load_worksheet")  # which writes those files, as the page's opening says
    run_examples(name)


def test_the_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run: make reference"
