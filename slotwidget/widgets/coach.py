"""The Coach: what each move is worth, and what the last choice cost."""

from __future__ import annotations

from fractions import Fraction

from slotwidget.analysis.best_play import Choice, best_play
from slotwidget.analysis.odds import odds
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import decimal
from slotwidget.play.game import Game
from slotwidget.widgets.bridge import Json


def coaching(game: Game) -> Json:
    """Advice on the game as it stands. Worths are in chips, after the move's cost."""
    machine, now = game.machine, game._history.now
    try:
        pull = (odds(machine).rtp - 1) * machine.stake * now.bet
        at_bet = f" at a bet of {now.bet:,}" * (now.bet > 1)
        advice = f"A pull{at_bet} is worth {_signed(pull)} on average."
        choices: list[Choice] = []
        if game._can_follow_up:
            choices = best_play(machine).advise(now.stops)
            advice = _recommendation(choices[0], now.bet)
        review = _review(game)
    except SlotError:
        advice, review, choices = "This machine is too large to work out exactly.", "", []
    if game._mystery:
        advice = f"As advertised: {advice[0].lower()}{advice[1:]}"
    worths = [
        {"kind": each.kind, "reels": list(each.reels), "worth": _signed(each.worth * now.bet)}
        for each in choices
        if each.kind != "pass"
    ]
    best = {"kind": choices[0].kind, "reels": list(choices[0].reels)} if choices else None
    return {"advice": advice, "review": review, "worths": worths, "best": best}


def _signed(worth: Fraction) -> str:
    return decimal(worth, 2 if abs(worth) >= 0.005 else 6, signed=True)


def _recommendation(best: Choice, bet: int) -> str:
    if best.kind == "pass":
        return "No follow-up is worth its cost here."
    worth = _signed(best.worth * bet)
    return f"{best}: a sure {worth}." if best.kind == "nudge" else f"{best}: {worth} on average."


def _review(game: Game) -> str:
    """Judges the last move by what was known before it, not by how it turned out."""
    machine, move, earlier = game.machine, game._history.now.move, game._history.before
    if not (move and move.cost and earlier and machine._follow_ups):
        return ""
    before = earlier.now
    if not before.follow_up_open or before.chips < machine.stake * before.bet:
        return ""
    best, *_ = choices = best_play(machine).advise(before.stops)
    made = ("pass", ()) if move.kind == "pull" else (move.kind, move.reels)
    worth = next(each.worth for each in choices if (each.kind, each.reels) == made)
    if worth == best.worth:
        return "Your last choice was the best."
    cost = _signed((best.worth - worth) * before.bet).lstrip("+")
    return f"Your last choice cost {cost}; best was {str(best).lower()}."
