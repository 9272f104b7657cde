"""The slot machine's screen: its settings, and the commands that its views can send."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import state_of
from slotwidget.common.wording import shown
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.machine import Machine, check_bet, is_free
from slotwidget.play.game import Game
from slotwidget.play.options import OPTIONS, PER_MACHINE_OPTIONS, Options
from slotwidget.play.session import Session
from slotwidget.questions.estimating import Record
from slotwidget.screens.ask_panel import AskPanel
from slotwidget.screens.screen import GameScreen, Part
from slotwidget.screens.slot import ask_tab, options_tab, protocol, transfers, workshop
from slotwidget.screens.slot.bands import BandWalk
from slotwidget.screens.slot.coach import coaching
from slotwidget.screens.slot.description import describe
from slotwidget.screens.slot.ledger import Ledger
from slotwidget.screens.slot.odds_tab import odds_sheet
from slotwidget.screens.slot.protocol import Fields, Weight
from slotwidget.screens.slot.showing import SHOWING, Showing
from slotwidget.screens.slot.simulate_tab import start_simulation
from slotwidget.screens.slot.sliders import slide
from slotwidget.screens.slot.snapshot import Snapshots, graph_span


class SlotScreen(GameScreen[Game]):
    OPTIONS: ClassVar[tuple[str, ...]] = (*OPTIONS, "chips", *SHOWING)
    SWITCHES: ClassVar = {"animate": True, "coach": False}
    MOVES = (
        "pull",
        "play",
        "nudge",
        "respin",
        "undo",
        "add_chips",
        "exit",
        "new_game",
        "back",
        "machine",
    )

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.session = Session()
        self.showing = Showing()
        self.page_like: Callable[[SlotScreen], str] | None = None  # a host that can, sets it
        self._snapshots = Snapshots()
        self._bands = BandWalk()
        # What the last description and the last snapshot were made from.
        self._description_inputs: object = None
        self._snapshot_inputs: object = None
        self._simulations: dict[int, Iterator[protocol.Progress]] = {}
        super().__init__(settings)

    @property
    def game(self) -> Game:
        return self.session.game

    def resume(self, game: Game, design: Mapping[str, Any] | None = None) -> None:
        with self.lock:
            self.session.resume(game, design)
            self.configure({})

    def start_afresh(self, settings: Mapping[str, Any]) -> None:
        """Start a new game, and forget every earlier one."""
        with self.lock:
            self.session = Session()
            self.configure(settings, restart=True)

    def parts(self) -> Mapping[str, Part]:
        return {"ask": AskPanel(self)}

    # This screen is the Subject of its Ask panel.

    @property
    def experiment(self) -> SlotMachine:
        return SlotMachine(self.game.machine)

    @property
    def is_only_advertised(self) -> bool:
        return self.session.options.mystery is not None

    def example_questions(self) -> list[str]:
        return ask_tab.example_questions(self.game.machine)

    def played(self) -> tuple[int, Record]:
        with self.lock:
            experiment, stops = self.experiment, np.array(self._snapshots.ledger.pulls, np.intp)
        return len(stops), partial(experiment.at_stops, list(stops.T))

    def keep_question(self, question: str) -> None:
        self.configure({"question": question})

    # The commands.

    def on_pull(self, bet: str = "1") -> None:
        self.game.pull(typed_whole(bet))

    def on_play(self, pulls: int, bet: str = "1") -> None:
        state_of(self.game).check_allowed("pull")
        self.game.play(pulls, typed_whole(bet))

    def on_pull_more(self, pulls: int) -> None:
        """Not among the MOVES: it means the same whatever the view last saw."""
        with self.lock:
            pulls = whole(pulls, "The number of pulls", 1, 10_000)
            ask_tab.pull_more(self.game, pulls, lifts_limit=not self.session.options.max_pulls)

    def on_nudge(self, reels: Sequence[int]) -> None:
        self.game.nudge(reels)

    def on_respin(self, reels: Sequence[int]) -> None:
        self.game.respin(reels)

    def on_undo(self) -> None:
        self.game.undo()

    def on_add_chips(self, chips: str = "1") -> None:
        self.game.add_chips(typed_whole(chips))

    def on_exit(self) -> None:
        self.game.quit()

    def on_new_game(self) -> None:
        self.configure({}, restart=True)

    def on_back(self) -> None:
        self.session.go_back()
        self.configure({})

    def on_machine(self, machine: str) -> None:
        menu, designs = self.showing.menu, self.session.designs
        if machine not in (*menu, *designs):
            raise SlotError(f"Unknown machine {shown(machine)}. Choose one from the menu.")
        options = designs[machine].options if machine in designs else Options(menu[machine])
        if unfinished := self.session.unfinished_game(options):
            self.session.return_to(unfinished)
            self.configure({})
        else:
            names = ("machine", *PER_MACHINE_OPTIONS)
            self.configure({name: getattr(options, name) for name in names})

    def on_animate(self, on: bool) -> None:
        self.configure({"animate": on})

    def on_coach(self, on: bool) -> None:
        self.configure({"coach": on})

    def on_advice(self, bet: str) -> protocol.Coaching:
        return coaching(state_of(self.game), check_bet(self.game.machine, typed_whole(bet)))

    def on_run(self, fields: Fields) -> Mapping[str, str]:
        return self._submit(fields, restart=True)

    def on_continue(self, fields: Fields) -> Mapping[str, str]:
        return self._submit(fields, restart=False)

    def on_open(self, file: str, data: str) -> None:
        game, settings = transfers.read_upload(file, data)
        if game is not None:
            self.resume(game, settings)
        else:
            self.configure(settings, restart=True)

    def on_download(self, kind: str, fields: Fields | None = None) -> protocol.Download:
        if kind != "machine":
            return transfers.game_download(self.game, kind)
        typed = options_tab.checked_options(fields or {}, self.session.options, ["credit"])
        return transfers.machine_download(typed)

    def on_save_page(self, fields: Fields) -> protocol.Download:
        """A page that opens on the game that Run would start."""
        if not self.page_like:
            raise SlotError("This cannot be saved as a page from here. Use sw.save_page.")
        typed = options_tab.checked_options(fields, self.session.options, OPTIONS)
        twin = SlotScreen({name: getattr(typed, name) for name in OPTIONS} | self.switches)
        twin.showing = self.showing.suited_to(twin.game.machine, is_a_new_question=False)
        return transfers.page_download(twin.game.machine, self.page_like(twin))

    def on_odds(self) -> protocol.OddsSheet:
        return odds_sheet(state_of(self.game))

    def on_simulate(
        self, players: str, pulls: str, strategy: str, bet: str = "1", run: int = 0
    ) -> protocol.Progress:
        slices = start_simulation(state_of(self.game), players, pulls, strategy, bet, run)
        self._simulations = {run: slices}
        return self.on_simulate_more(run)

    def on_simulate_more(self, run: int) -> protocol.Progress:
        slices = self._simulations.get(run)
        progress = next(slices, None) if slices else None
        if progress is None:
            raise SlotError("That simulation was cut short. Press Simulate to start again.")
        return progress

    def on_bands(self) -> protocol.BandsSoFar:
        with self.lock:
            chips, span = self._snapshots.ledger.start, graph_span(self.game.pulls)
            return self._bands.extend(state_of(self.game), chips, span, self.switches["coach"])

    def on_preview(self, fields: Fields) -> protocol.Preview:
        return workshop.preview(self._typed_options(fields))

    def on_reweigh(self, fields: Fields, reel: int, weights: Sequence[Weight]) -> Fields:
        _options, changed = workshop.reweigh(self._typed_options(fields), {reel: dict(weights)})
        return changed

    def on_slide(
        self,
        fields: Fields,
        prizes: Sequence[tuple[int, int]],
        weights: Sequence[tuple[int, Weight]],
    ) -> protocol.Effect:
        return slide(fields, self.session.options, prizes, weights)

    def on_tune(self, fields: Fields, target: str, rule: int | None) -> protocol.Tuned:
        return workshop.retune(self._typed_options(fields), target, rule)

    def _typed_options(self, fields: Fields) -> Options:
        return options_tab.typed_options(fields, self.session.options)

    def _submit(self, fields: Fields, restart: bool) -> Mapping[str, str]:
        """Run or Continue. If any field is bad, changes nothing and returns a message for each."""
        with self.lock:
            options = self.session.options
            changes, errors = options_tab.read_fields(fields, options)
            if not errors and not restart:
                is_paid = not is_free(self.game.machine)
                top_up = options.changed(changes).opening_chips if is_paid else None
                errors = options_tab.errors_for_continue(changes, options, top_up)
                if top_up and not errors:
                    self.game.add_chips(top_up)
            if not errors:
                self.configure(changes, restart=restart)
            return errors

    def _option(self, name: str) -> Any:
        if name == "chips":
            return self.game.chips
        value = getattr(self.showing if name in SHOWING else self.session.options, name)
        # A copy, so that changing it in place and assigning it back counts as a change.
        return value.copy() if isinstance(value, list | dict) else value

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        showing = self.showing.changed({key: options[key] for key in SHOWING if key in options})
        rest = {key: value for key, value in options.items() if key not in SHOWING}
        if showing.machines and not self.session.games:
            rest.setdefault("machine", showing.machines[0])

        def check_question(machine: Machine) -> None:
            nonlocal showing
            showing = showing.suited_to(machine, is_a_new_question="question" in options)

        notices = self.session.configure(rest, restart, check_question)
        self.showing = showing
        return notices

    def run(self, name: str, revision: object, details: Mapping[str, Any]) -> object:
        if not self.showing.allows(name, self.switches["coach"]):
            raise SlotError("That is not on show in this lesson.")
        return super().run(name, revision, details)

    def changed_state(self, afresh: bool) -> protocol.State:
        game, session = state_of(self.game), self.session
        state = protocol.State()
        with game.lock:
            showing, switches = self.showing, dict(self.switches)
            description_inputs = (game, session.options, showing.tabs, showing.machines)
            snapshot_inputs = (
                description_inputs,
                len(game.journal),
                game.max_pulls,
                switches,
                showing.question,
            )
            if snapshot_inputs == self._snapshot_inputs and not afresh:
                return state
            self._snapshot_inputs = snapshot_inputs
            self.revision += 1
            if afresh:
                self._snapshots.ledger = Ledger(game)
            if description_inputs != self._description_inputs or afresh:
                self._description_inputs = description_inputs
                state["_description"] = describe(session, showing, self.revision)
            description = state.get("_description") or self.state["_description"]
            state["_snapshot"] = self._snapshots.take(
                session, self.revision, description["revision"], switches, showing.question
            )
        return state
