"""The messages to a view of the slot machine. Amounts are text: JavaScript rounds large ones."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from slotwidget.machine import follow_ups, paytable
from slotwidget.play.options import OPTIONS
from slotwidget.screens.slot.free_spin_fields import FreeSpinFields

Tab = Literal["Play", "Odds", "Ask", "Simulate", "Options"]
Weight = tuple[str, str]  # a symbol, and its weight as typed


class Rule(TypedDict):
    kind: paytable.Kind
    count: int
    terms: Sequence[Sequence[str]]
    pattern: str
    pays: str
    chance: float | None


class MenuEntry(TypedDict):
    key: str
    name: str
    blurb: str
    rtp: str
    current: bool


# The contents of some of the Options tab's fields. The keys come from the table of options, which
# mypy cannot read; TypeScript, and the tests' checks of the protocol, get the whole type.
if TYPE_CHECKING:
    Fields = dict[str, Any]
else:
    _FIELD_TYPES = {
        name: bool | None if option.kind == "flag" else str  # None is an untouched checkbox
        for name, option in OPTIONS.items()
        if option.has_field
    }
    _FIELD_TYPES |= FreeSpinFields.__annotations__ | {"display": Sequence[str]}
    Fields = TypedDict("Fields", _FIELD_TYPES, total=False)


class Wording(TypedDict):
    verb: str  # "Pull", "Roll"
    trial: str  # "pull", "roll"
    trials: str
    item: str  # "reel", "die"
    items: str


class Description(TypedDict):
    revision: int  # of the snapshot that it came with
    name: str
    units: str
    wording: Wording
    offersPrizes: bool  # on this machine, or on any in the menu
    symbols: Sequence[str]
    strips: Sequence[Sequence[str]]
    rows: int
    margin: int  # the symbols that a snapshot's columns have beyond the window, at each end
    lines: Sequence[Sequence[int]]
    wild: str | None
    hasWays: bool
    bothWays: bool
    followUps: Sequence[follow_ups.Kind]
    asksBet: bool
    rules: Sequence[Rule]
    howToPlay: str
    notes: Sequence[str]
    features: Sequence[tuple[str, str]]  # each a name, and a line that explains it
    menu: Sequence[MenuEntry]
    strategies: Mapping[str, str]
    suggestedPulls: str
    tabs: Sequence[Tab]
    givesAnswers: bool
    symbolChances: Sequence[float]  # with no prizes, how many of each a pull is expected to show
    isMystery: bool
    isFruit: bool
    fields: Fields
    defaults: Fields


class Prize(TypedDict):
    rule: int
    line: int | None
    cells: Sequence[tuple[int, int]]  # each a row and a reel


class Worth(TypedDict):
    kind: Literal["nudge", "respin", "pass"]
    reels: Sequence[int]
    worth: str


class Coaching(TypedDict):
    advice: str
    review: str
    worths: Sequence[Worth]  # of the follow-ups, best first
    best: Worth | None


class Message(TypedDict):
    headline: str
    detail: str
    won: bool


class ReelView(TypedDict):
    """The reels at rest."""

    columns: Sequence[Sequence[str]]
    prizes: Sequence[Prize]
    covered: Sequence[int]  # the reels that a wild has expanded over
    scatters: Sequence[tuple[int, int]]  # the cells that award free spins


class Meter(TypedDict):
    left: str
    multiplier: str
    total: str


class FreeSpin(ReelView):
    message: Message
    meter: Meter  # once it has stopped
    meterInMotion: Meter


class FreeSpins(TypedDict):
    message: Message  # for the paid spin
    meter: Meter
    spins: Sequence[FreeSpin]  # of a very long run, only the first


class Graph(TypedDict):
    pulls: Sequence[int]
    chips: Sequence[float]
    span: int


class Snapshot(ReelView):
    revision: int
    described: int  # the revision of the description that it goes with
    game: int
    chips: str
    pulls: str
    wins: str
    losses: str
    maxPulls: str | None
    seed: str | None  # a mystery's is not shown
    mostBet: str
    spins: str | None  # the move to animate, if just one was made since the last snapshot
    moved: Sequence[int]
    freeSpins: FreeSpins | None  # to be shown one by one, before the rest of the snapshot
    seen: Sequence[int]  # how often each rule has paid on a pull
    symbolsSeen: Sequence[int]  # with no prizes, how often each has been on the middle row
    question: str
    toppedUp: bool
    bet: str
    refusals: Mapping[str, str | None]
    message: Message
    fresh: bool
    over: bool
    summary: str | None
    wayBack: str | None  # the game that "back" would return to
    notices: Sequence[str]
    log: Sequence[str]
    graph: Graph
    animate: bool
    coach: Coaching | None


class State(TypedDict, total=False):
    _description: Description
    _snapshot: Snapshot


class Bands(TypedDict):
    pulls: Sequence[int]
    edges: Sequence[Sequence[float]]  # the 5%, 25%, 75% and 95% points of all players' balances


class BandsSoFar(Bands):
    label: str
    done: bool


class OddsRow(TypedDict):
    cells: Sequence[str]
    bar: float
    working: str


class OddsSheet(TypedDict):
    tiles: Sequence[tuple[str, str]]  # each a figure and its caption
    figures: Sequence[tuple[str, str, str]]  # each a name, rounded and exact
    verdict: str
    remarks: Sequence[str]
    favoursPlayer: bool
    header: Sequence[str]
    rows: Sequence[OddsRow]
    rounding: str  # a footnote, if the rounded rows do not add up to the return


class Run(TypedDict):
    terms: str
    table: Sequence[Sequence[str]]
    pulls: Sequence[int]
    paths: Sequence[Sequence[float]]
    bands: Bands | None
    logPaths: bool  # whether balances in `paths` and `bands` are given as powers of ten
    logBins: bool
    bins: Sequence[float]
    seen: Sequence[float] | None
    expected: Sequence[float] | None


class Progress(TypedDict):
    done: float  # a share
    run: Run | None


class Preview(TypedDict):
    summary: str
    notices: Sequence[str]
    defaults: Fields
    warnings: Sequence[str]
    paytable: str
    patterns: Sequence[str]
    prizes: Sequence[int]
    symbols: Sequence[str]
    weights: Sequence[Sequence[str]]


class Effect(TypedDict):
    fields: Fields  # those that the sliders change
    summary: str
    caption: str
    leftOut: str
    bands: Bands | None  # with the median last


class Tuned(TypedDict):
    paytable: str
    report: str


class Download(TypedDict):
    name: str
    text: str
