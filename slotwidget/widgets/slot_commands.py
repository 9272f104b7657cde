"""What the browser can ask of a SlotWidget."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from slotwidget.common.checks import typed_whole
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.widgets import dialog, transfers, workshop
from slotwidget.widgets.bridge import Json
from slotwidget.widgets.odds_tab import odds_sheet
from slotwidget.widgets.simulate_tab import simulation_sheet
from slotwidget.widgets.snapshot import graph_span

if TYPE_CHECKING:
    from slotwidget.widgets.slot import SlotWidget

    Commands = dict[str, Callable[[SlotWidget, Json], Any]]


def _number(command: Json, key: str) -> Any:
    return typed_whole(command.get(key, 1))


def _typed(w: SlotWidget, command: Json) -> Machine:
    return dialog.typed_machine(command["fields"], w._session.options)


def _play(w: SlotWidget, command: Json) -> None:
    w.game._insist("pull")
    w.game.play(_number(command, "pulls"), _number(command, "bet"))


def _bands(w: SlotWidget, _: Json) -> Json:
    with w._lock:
        return w._bands.extend(w.game, w._snapshots.ledger.start, graph_span(w.game.pulls), w.coach)


def _preview(w: SlotWidget, command: Json) -> Json:
    preview = workshop.preview(_typed(w, command))
    return preview | {"summary": preview["summary"] + ", as advertised" * bool(w.game._mystery)}


def _open(w: SlotWidget, command: Json) -> None:
    content = transfers.opened(command["file"], command["data"])
    if isinstance(content, Game):
        w.game = content
    else:
        blank = dict.fromkeys(dialog.MACHINE_OPTIONS)
        w._apply(blank | {"machine": content}, restart=True)


def _submit(w: SlotWidget, command: Json) -> dict[str, str]:
    """Run or Continue. If any field is bad, changes nothing and returns a message for each."""
    with w._lock:
        options, restart = w._session.options, command["name"] == "run"
        changes, errors = dialog.read_fields(command["fields"], options)
        if not errors and not restart:
            top_up = options.changed(changes).opening_chips
            if not (errors := dialog.cannot_continue(changes, options, top_up)):
                w.game.add_chips(top_up)
        if not errors:
            w._apply(changes, restart=restart)
        return errors


MOVES: Commands = {
    "pull": lambda w, command: w.game.pull(_number(command, "bet")),
    "play": _play,
    "nudge": lambda w, command: w.game.nudge(command["reels"]),
    "respin": lambda w, command: w.game.respin(command["reels"]),
    "undo": lambda w, _: w.game.undo(),
    "add_chips": lambda w, command: w.game.add_chips(_number(command, "chips")),
    "exit": lambda w, _: w.game.quit(),
    "new_game": lambda w, _: w.new_game(),
    "machine": lambda w, command: w._apply({"machine": command["machine"] or w._own_machine}),
}

REQUESTS: Commands = {
    "animate": lambda w, command: w._apply({"animate": command["on"]}),
    "coach": lambda w, command: w._apply({"coach": command["on"]}),
    "run": _submit,
    "continue": _submit,
    "open": _open,
    "download": lambda w, command: transfers.download(w.game, command["kind"]),
    "odds": lambda w, _: odds_sheet(w.game),
    "simulate": lambda w, command: simulation_sheet(w.game, command),
    "bands": _bands,
    "preview": _preview,
    "reweigh": lambda w, c: workshop.reweigh(_typed(w, c), c["reel"], dict(c["weights"])),
    "tune": lambda w, c: workshop.retune(_typed(w, c), c["target"], c["rule"]),
}
