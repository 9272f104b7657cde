"""A student's own pulls, as evidence."""

from itertools import count, takewhile
from typing import Any

from slotwidget.common.checks import whole
from slotwidget.common.errors import SlotError
from slotwidget.common.names import clean_name
from slotwidget.common.wording import shown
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
    reels = [*takewhile(frame.columns.__contains__, map("reel_{}".format, count()))]
    if frame[reels].isna().any(axis=None):
        raise SlotError("Some pulls in seen have a blank reel. Fill those in, or drop those rows.")
    prizes: list[int | None] = [None] * len(frame)
    if "prize" in frame:
        pairs = zip(frame["prize"], frame.get("bet", [1] * len(frame)), strict=True)
        prizes = [whole(won, "A prize seen") // whole(bet, "A bet seen", 1) for won, bet in pairs]
    rows = frame[reels].itertuples(index=False)
    columns = (tuple((clean_name(each),) for each in row) for row in rows)
    return [*map(Sight, columns, prizes)]
