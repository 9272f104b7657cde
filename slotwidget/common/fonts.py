"""The installed fonts that can draw a user's text, and a spelling for what none can draw."""

from functools import cache

from anyascii import anyascii
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

# These claim letters that they draw as boxes, or as colour pictures that Matplotlib cannot.
_UNUSABLE = ("Last Resort", "LastResort", "Color", "cm")


def drawable(text: str) -> str:
    """The text, with any letter that no font has spelt out: ':cherries:', 'LiMing'."""
    return "".join(
        letter if _in_usual_font(letter) or _family_with(letter) else _spelt(letter)
        for letter in text
    )


def extra_families(text: str) -> list[str]:
    """The fonts that this text needs besides the usual one."""
    families = (_family_with(letter) for letter in text if not _in_usual_font(letter))
    return list(dict.fromkeys(filter(None, families)))


def _spelt(letter: str) -> str:
    """A letter in ASCII. One that has no spelling is '?', and such a sign is left out."""
    if spelling := anyascii(letter):
        return spelling
    return "?" if letter.isalnum() else ""


def _font_has(path: str, letter: str) -> bool:
    return bool(font_manager.get_font(path).get_char_index(ord(letter)))


def _in_usual_font(letter: str) -> bool:
    return letter.isascii() or _font_has(font_manager.findfont(FontProperties()), letter)


@cache
def _family_with(letter: str) -> str | None:
    return next((family for family, path in _installed().items() if _font_has(path, letter)), None)


@cache
def _installed() -> dict[str, str]:
    """The file of each family's plain face."""
    plain = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    usable = (font for font in plain if not any(name in font.name for name in _UNUSABLE))
    families = sorted({font.name for font in usable if font.weight == 400})
    return {family: font_manager.findfont(FontProperties(family=[family])) for family in families}
