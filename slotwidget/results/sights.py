"""A student's own pulls, as evidence."""

from itertools import count, takewhile
from typing import Any

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.names import clean_name
from slotwidget.play.game import Game
from slotwidget.questions.evidence import Sight


def sights_in(seen: Any) -> list[Sight]:
    """From a game's whole windows, or from a frame's middle rows. Follow-ups are left out."""
    if isinstance(seen, Game):
        pulls = (move for move in seen.moves if move.kind == "pull")
        return [
            Sight(tuple(zip(*move.window, strict=True)), move.prize // move.bet) for move in pulls
        ]
    if "reel_0" not in getattr(seen, "columns", ()):
        raise SlotError(
            f"seen must be a Game, or a frame with the columns reel_0 onwards, not {shown(seen)}."
        )
    frame = seen[seen["kind"] == "pull"] if "kind" in seen else seen
    reels = takewhile(frame.columns.__contains__, map("reel_{}".format, count()))
    prizes = (
        (frame["prize"] // frame.get("bet", 1)).tolist()
        if "prize" in frame
        else [None] * len(frame)
    )
    rows = frame[[*reels]].itertuples(index=False)
    return [
        Sight(tuple((clean_name(each),) for each in row), prize)
        for row, prize in zip(rows, prizes, strict=True)
    ]
