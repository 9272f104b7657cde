"""Markdown with $maths$, as HTML with MathML. Any HTML in it stays text."""

from __future__ import annotations

import html
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, fromstring, tostring

from slotwidget.common.errors import SlotError
from slotwidget.common.tables import html_text
from slotwidget.common.wording import shown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Pandoc's rule, which the parser follows too. It leaves "costs $2 and pays $10" alone.
MATHS = re.compile(r"\$\$.+?\$\$|(?<![\\\d])\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)", re.DOTALL)

_MARKS_ANYWHERE = re.compile(r"[\\`*_\[\]$~]|&(?=#?\w+;)|<(?=\S+>)")
_MARK_AT_THE_START = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>+-]))")
_NOT_MATHS = ("href", "style", "class")  # attributes that TeX's extensions can set
# The converter takes these for letters, with no space around them, and some for rare ones.
_SIGNS = {"~": "\N{TILDE OPERATOR}", "⧵": "\N{SET MINUS}", "⟂": "\N{UP TACK}", "±": "±"}
_HOLDS_TOGETHER = re.compile(r"[\w.]*|.|\([^()]*\)")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OVERLINE = "\N{HORIZONTAL BAR}"


@lru_cache(maxsize=1024)
def markdown_html(markdown: str) -> str:
    """The HTML of some Markdown. Maths that cannot be read is refused."""
    return str(_parser().render(markdown)).strip()


def plain_text(markdown: str) -> str:
    """The words of some Markdown on one line, for a label. Its maths is as it would be typed."""
    without_tags = re.sub("<[^>]*>", "", with_maths_as_text(markdown_html(markdown)))
    return " ".join(html.unescape(without_tags).split())


def with_maths_as_text(fragment: str) -> str:
    """Some HTML, with its MathML as it would be typed."""
    return re.sub(
        "(?s)<math .*?</math>",
        lambda found: html.escape(_on_one_line(fromstring(found[0].replace("&nbsp;", " ")))),
        fragment,
    )


def as_markdown(line: str) -> str:
    """The Markdown that shows a line of plain text just as it is."""
    escaped = _MARKS_ANYWHERE.sub(r"\\\g<0>", line)
    return _MARK_AT_THE_START.sub(r"\g<0>\\", escaped)


def _on_one_line(math: Element) -> str:
    """Some MathML as text. With its tags just dropped, a half would read as 12."""
    pieces = [_on_one_line(child) for child in math] or [""]
    kind = math.tag.rpartition("}")[2]
    if kind == "mfrac" and math.get("linethickness") == "0":
        return " choose ".join(pieces)
    if kind not in ("mfrac", "msup", "msubsup", "msqrt"):
        return (math.text or "") + "".join(pieces)
    *before, last = [each if _HOLDS_TOGETHER.fullmatch(each) else f"({each})" for each in pieces]
    sign = {"mfrac": "/", "msqrt": "√"}.get(kind, "" if last == "′" else "^")
    return "".join([*before, sign, last])


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # Indented lines are a habit in a TOML file, and are not meant as code.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
    # The maths is MathML already, so a host's MathJax must leave any dollar that is left alone.
    parser.add_render_rule("text", lambda _, tokens, at, *rest: html_text(tokens[at].content))
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=mathml,
    )


def mathml(tex: str, options: dict[str, Any]) -> str:
    """Some TeX as MathML. The options are those that markdown-it gives a renderer of maths."""
    # Its own `convert` leaves a < in \text{…} unescaped.
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # its errors have no base of their own
        raise SlotError(
            f"The maths {shown(tex)} cannot be read. Check its braces, or write \\$ for a dollar."
        ) from None
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        if re.fullmatch(r"\\[A-Za-z]+", element.text):
            raise SlotError(f"The maths has a command that is not known, {element.text}.")
        for name in _NOT_MATHS:
            element.attrib.pop(name, None)
        if element.tag == "mi" and element.text in _SIGNS:
            element.tag, element.text = "mo", _SIGNS[element.text]
        if element.tag == "mover" and html.unescape(element[-1].text or "") == _OVERLINE:
            element.set("class", "overlined")  # for a style sheet, as not every font can stretch it
    return NOT_IN_XML.sub("", tostring(math, encoding="unicode", short_empty_elements=False))
