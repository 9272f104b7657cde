"""Markdown and HTML from a notebook, as a page shows them."""

import pytest

from slotwidget.site.prose import Prose


@pytest.fixture
def notes():
    return []


@pytest.fixture
def show(tmp_path, notes):
    return Prose(tmp_path, {tmp_path / "week 2.ipynb": "week 2.html"}, notes.append).from_markdown


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            r"Half is $\frac{1}{2}$.",
            "<mfrac><mrow><mn>1</mn></mrow><mrow><mn>2</mn></mrow></mfrac>",
        ),
        ("$ a < b $", "<mo>&lt;</mo>"),
        ("$$x_1 + x_2$$", 'display="block"'),
        ("\\begin{align}\na &= b \\\\\n&= c\n\\end{align}", "<mtable"),
        (r"$\binom{n}{k}$", 'linethickness="0"'),
        ("It costs $2 and pays $10.", "It costs $2 and pays $10."),
        (r"From \\$a to \$b", "From $a to $b"),
        ("| a |\n| --: |\n| 1 |", '<td style="text-align:right">1</td>'),
        ("<details><summary>Hint</summary>x</details>", "<details><summary>Hint</summary>"),
        ("<a id='two'></a><font color='red'>x</font>", '<a id="two"></a><font color="red">'),
        ("| | a |\n|-|-|\n| 1 | 2 |", "<td></td>\n<th>a</th>"),
        ("## Two dice", '<h2 id="Two-dice">'),
        ("[on](<week 2.ipynb#Two-dice>)", 'href="week%202.html#Two-dice"'),
        ("[on](./week%202.ipynb)", 'href="week%202.html"'),
        ("[out](https://example.edu/a.ipynb)", 'href="https://example.edu/a.ipynb"'),
    ],
)
def test_it_shows_what_jupyter_would(show, notes, markdown, html):
    assert html in show(markdown)
    assert notes == []


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<p onclick='alert(1)'>x</p>",
        "<a href='javascript:alert(1)'>x</a>",
        "<a href='data:text/html,alert(1)'>x</a>",
        r"$\href{javascript:alert(1)}{x}$",
        "<svg><script>alert(1)</script></svg>",
    ],
)
def test_no_script_gets_through(show, markdown):
    assert "alert" not in show(markdown)


def test_a_notebook_cannot_pass_its_html_off_as_the_pages_own(show):
    assert show('<div class="widget" id="page" data-build="x">a</div>') == '<div class="">a</div>'


def test_images_go_inside_the_page(show, tmp_path):
    (tmp_path / "a die.png").write_bytes(b"png")
    assert 'src="data:image/png;base64,cG5n"' in show("![A die](a%20die.png)")
    pasted = show("![](attachment:image.png)", {"image.png": {"image/png": "cG5n"}})
    assert 'src="data:image/png;base64,cG5n"' in pasted


@pytest.mark.parametrize(
    ("markdown", "note", "shown"),
    [
        ("[key](answers.ipynb)", "link to answers.ipynb is left out", "<a>key</a>"),
        ("![A die](gone.png)", "gone.png: No such file", '<img alt="A die">'),
        ("Go <input><button></button>", "<button> is left out", "<p>Go </p>"),
        ("<style>p {color: red}</style>\n\nGo", "<style> is left out", "<p>Go</p>"),
        ("![](marks.csv)", "It is not an image", '<img alt="">'),
        (r"$\nonsense{x}$", r"not known, \nonsense", r"<code>\nonsense{x}</code>"),
        ("a <iframe src='https://example.edu'></iframe>", "<iframe> is left out", "<p>a </p>"),
    ],
)
def test_what_cannot_be_shown_is_named(show, notes, markdown, note, shown):
    assert shown in show(markdown)
    assert note in "".join(notes)
