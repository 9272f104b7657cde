"""A notebook's Markdown and HTML, made safe for a page, with its maths as MathML."""

import html
import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import ParseError

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from slotwidget.common.errors import SlotError
from slotwidget.common.markup import mathml, with_maths_as_text
from slotwidget.files import disk

MOST_IMAGE_BYTES = 10 * disk.MEGABYTE

_MATHML_TAGS = {
    *("math", "menclose", "merror", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover"),
    *("mpadded", "mphantom", "mprescripts", "mroot", "mrow", "ms", "mspace", "msqrt", "mstyle"),
    *("msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover"),
}
_MATHML_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linebreak"),
    *("linethickness", "lspace", "mathcolor", "mathvariant", "maxsize", "minsize"),
    *("movablelimits", "notation", "rspace", "scriptlevel", "separator", "stretchy", "width"),
}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(_MATHML_TAGS, _MATHML_ATTRIBUTES),
    **{f"h{level}": {"id"} for level in range(1, 7)},
    "a": {"href", "id", "name"},
    "font": {"color", "size"},
    "source": {"media", "srcset"},
    "*": {"style"},
}
_STYLES = {
    *("background-color", "color", "font-size", "font-style", "font-weight", "max-width"),
    *("min-width", "overflow", "text-align", "white-space", "width"),
}
_LEFT_OUT = re.compile(
    r"<(script|iframe|svg|video|audio|object|embed|button|input|select|textarea"
    r"|style(?! scoped))\b"  # every pandas frame has a scoped one, which is no loss
)

_BLANK_HEADER = re.compile(r"<th\b[^>]*>(\s|&nbsp;)*</th>")  # as in the corner of a pandas frame


class Prose:
    """Turns one notebook's text into HTML. Its images go inside, and its links follow the site."""

    def __init__(
        self, folder: Path, pages: Mapping[Path, str], note: Callable[[str], None]
    ) -> None:
        """`pages` has the page that each notebook or worksheet becomes, by its whole path."""
        self._folder, self._pages, self._note = folder, pages, note
        self._attachments: Mapping[str, Mapping[str, str]] = {}
        self._parser = (
            MarkdownIt("commonmark")
            .enable(["table", "strikethrough"])
            .use(anchors_plugin, max_level=6, slug_func=_anchor)
            .use(amsmath_plugin, renderer=lambda tex: self._maths(tex, {"display_mode": True}))
            .use(
                dollarmath_plugin,
                allow_labels=False,
                allow_digits=False,
                double_inline=True,
                renderer=self._maths,
            )
        )

    def from_markdown(self, text: str, attachments: Mapping[str, Any] | None = None) -> str:
        self._attachments = attachments or {}
        # Jupyter needs two backslashes before a dollar, where CommonMark needs one.
        return self.from_html(self._parser.render(text.replace("\\\\$", "\\$")))

    def from_html(self, text: str) -> str:
        for tag in dict.fromkeys(_LEFT_OUT.findall(text.lower())):
            self._note(f"Its <{tag}> is left out.")
        return nh3.clean(
            _BLANK_HEADER.sub("<td></td>", text),
            tags={*nh3.ALLOWED_TAGS, *_MATHML_TAGS, "font", "picture", "source", "tfoot"},
            clean_content_tags={"script", "style", "svg"},
            attributes=_ATTRIBUTES,
            attribute_filter=self._attribute,
            allowed_classes={"div": {"math", "block"}},
            filter_style_properties=_STYLES,
            url_schemes={"http", "https", "mailto", "data", "attachment"},
            link_rel=None,
        ).strip()

    def _maths(self, tex: str, options: dict[str, Any]) -> str:
        try:
            return mathml(tex, options)
        except SlotError as error:
            self._note(f"{error} It is shown as it was typed.")
            return f"<code>{html.escape(tex)}</code>"

    def _attribute(self, tag: str, name: str, value: str) -> str | None:
        if name == "href":
            return self._link(value)
        if (tag, name) == ("img", "src"):
            return self._image(value)
        return value

    def _link(self, address: str) -> str | None:
        url = urlsplit(address)
        if url.scheme in ("data", "attachment"):
            return None
        if url.scheme or url.netloc or not url.path or url.path.endswith(".html"):
            return address
        if page := self._pages.get((self._folder / unquote(url.path)).resolve()):
            return quote(page) + (f"#{url.fragment}" if url.fragment else "")
        self._note(f"Its link to {address} is left out, as that file is not published with it.")
        return None

    def _image(self, address: str) -> str | None:
        url = urlsplit(address)
        name = unquote(url.path)
        if url.scheme == "attachment" and self._attachments.get(name):
            kind, content = next(iter(self._attachments[name].items()))
            return f"data:{kind};base64,{content}"
        if url.scheme in ("http", "https", "data") or url.netloc:
            return address
        kind = mimetypes.guess_type(name)[0] or ""
        try:
            with disk.about_file(self._folder / name) as file:
                if not kind.startswith("image/"):
                    raise SlotError("It is not an image.")
                return data_url(kind, disk.read_bytes(file, MOST_IMAGE_BYTES))
        except SlotError as error:
            self._note(f"An image is left out. {error}")
            return None


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def text_of(fragment: str) -> str:
    """The words in some HTML, on one line."""
    with suppress(ParseError):  # MathML that was written by hand need not be well formed
        fragment = with_maths_as_text(fragment)
    return " ".join(html.unescape(nh3.clean(fragment, tags=set())).split())


def _anchor(heading: str) -> str:
    """As Jupyter names a heading, so that the notebook's own links to it still work."""
    return heading.replace(" ", "-")
