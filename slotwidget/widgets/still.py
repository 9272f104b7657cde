"""Widgets as plain HTML, for exports and for pages with no kernel behind them."""

from collections.abc import Iterable

from slotwidget.common.tables import html_text
from slotwidget.common.watched import state_of
from slotwidget.play.game import Game
from slotwidget.play.report import status

_EMOJI = {
    "apple": "🍏",
    "banana": "🍌",
    "cherry": "🍒",
    "grape": "🍇",
    "kiwi": "🥝",
    "lemon": "🍋",
    "orange": "🍊",
    "peach": "🍑",
    "pear": "🍐",
    "pineapple": "🍍",
    "strawberry": "🍓",
    "tomato": "🍅",
    "melon": "🍉",
    "bell": "🔔",
    "star": "⭐",
}
_CABINET = "display:inline-block;padding:16px;border-radius:14px;background:#1e2438;color:#fff"
_CELL = (
    "display:inline-block;vertical-align:top;width:104px;height:64px;margin:2px;overflow:hidden;"
    "border-radius:8px;background:#fffef8;color:#1b2233;text-align:center"
)


def slot_still(game: Game) -> str:
    """The reels and the chips as they stand."""
    rows = "".join(_row(symbols) for symbols in game.window)
    title = f"<b>{html_text(game.machine.name)}</b>: {html_text(status(state_of(game)))}"
    return (
        f'<div style="{_CABINET}">'
        f'<div style="margin-bottom:8px">{title}</div>'
        f'{rows}<div style="margin-top:8px">Run this cell to play.</div></div>'
    )


def prompt_still(title: str, text: str) -> str:
    """The prompt of an exercise or a worksheet, with no answer in it."""
    return (
        '<div style="border-left:4px solid #2158d9;padding:4px 12px">'
        f"<p><b>{html_text(title)}.</b> {html_text(text)}</p>"
        "<p>Run this cell to answer.</p></div>"
    )


def _row(symbols: Iterable[str]) -> str:
    cells = "".join(_cell(symbol) for symbol in symbols)
    return f"<div>{cells}</div>"


def _cell(symbol: str) -> str:
    name = html_text(symbol)
    if emoji := _EMOJI.get(symbol.casefold()):
        face = f'<span style="font-size:30px;line-height:42px">{emoji}</span><br>{name}'
    else:
        face = f'<b style="font-size:18px;line-height:64px">{name}</b>'
    return f'<span style="{_CELL}">{face}</span>'
