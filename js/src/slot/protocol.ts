// Made from slotwidget/screens/ by `make bundle`. Do not edit.

export interface Protocol {
  state: State;
  details: Details;
  results: Results;
}
export interface State {
  _description?: Description;
  _snapshot?: Snapshot;
}
export interface Description {
  asksBet: boolean;
  bothWays: boolean;
  defaults: Fields;
  features: [string, string][];
  fields: Fields;
  followUps: ("nudge" | "respin")[];
  givesAnswers: boolean;
  hasWays: boolean;
  howToPlay: string;
  isFruit: boolean;
  isMystery: boolean;
  lines: number[][];
  margin: number;
  menu: MenuEntry[];
  name: string;
  notes: string[];
  offersPrizes: boolean;
  revision: number;
  rows: number;
  rules: Rule[];
  strategies: {
    [k: string]: string;
  };
  strips: string[][];
  suggestedPulls: string;
  symbolChances: number[];
  symbols: string[];
  tabs: ("Ask" | "Odds" | "Options" | "Play" | "Simulate")[];
  units: string;
  wild: string | null;
  wording: Wording;
}
export interface Fields {
  asks_bet?: boolean | null;
  both_ways?: boolean | null;
  credit?: string;
  diagonals?: boolean | null;
  display?: string[];
  expanding_wild?: boolean | null;
  free_multiplier?: string;
  free_reels?: string;
  free_spins?: string;
  groups?: string;
  lines?: string;
  max_bet?: string;
  max_pulls?: string;
  multipliers?: string;
  name?: string;
  nudge?: boolean | null;
  paytable?: string;
  reels?: string;
  respin?: boolean | null;
  retrigger?: boolean | null;
  returns_stake?: boolean | null;
  rows?: string;
  scatter?: string;
  seed?: string;
  shuffle?: string;
  stake?: string;
  symbols?: string;
  unit?: string;
  ways?: boolean | null;
  weights?: string;
  wild?: string;
  wild_multiplier?: string;
}
export interface MenuEntry {
  blurb: string;
  current: boolean;
  key: string;
  name: string;
  rtp: string;
}
export interface Rule {
  chance: number | null;
  count: number;
  kind: "alike" | "any" | "reels" | "run" | "scatter";
  pattern: string;
  pays: string;
  terms: string[][];
}
export interface Wording {
  item: string;
  items: string;
  trial: string;
  trials: string;
  verb: string;
}
export interface Snapshot {
  animate: boolean;
  bet: string;
  chips: string;
  coach: Coaching | null;
  columns: string[][];
  covered: number[];
  described: number;
  freeSpins: FreeSpins | null;
  fresh: boolean;
  game: number;
  graph: Graph;
  log: string[];
  losses: string;
  maxPulls: string | null;
  message: Message;
  mostBet: string;
  moved: number[];
  notices: string[];
  over: boolean;
  prizes: Prize[];
  pulls: string;
  question: string;
  refusals: {
    [k: string]: string | null;
  };
  revision: number;
  scatters: [number, number][];
  seed: string | null;
  seen: number[];
  spins: string | null;
  summary: string | null;
  symbolsSeen: number[];
  toppedUp: boolean;
  wayBack: string | null;
  wins: string;
}
export interface Coaching {
  advice: string;
  best: Worth | null;
  review: string;
  worths: Worth[];
}
export interface Worth {
  kind: "nudge" | "pass" | "respin";
  reels: number[];
  worth: string;
}
export interface FreeSpins {
  message: Message;
  meter: Meter;
  spins: FreeSpin[];
}
export interface Message {
  detail: string;
  headline: string;
  won: boolean;
}
export interface Meter {
  left: string;
  multiplier: string;
  total: string;
}
export interface FreeSpin {
  columns: string[][];
  covered: number[];
  message: Message;
  meter: Meter;
  meterInMotion: Meter;
  prizes: Prize[];
  scatters: [number, number][];
}
export interface Prize {
  cells: [number, number][];
  line: number | null;
  rule: number;
}
export interface Graph {
  chips: number[];
  pulls: number[];
  span: number;
}
export interface Details {
  add_chips: AddChipsDetails;
  advice: AdviceDetails;
  animate: AnimateDetails;
  back: BackDetails;
  bands: BandsDetails;
  coach: CoachDetails;
  continue: ContinueDetails;
  download: DownloadDetails;
  exit: ExitDetails;
  machine: MachineDetails;
  new_game: NewGameDetails;
  nudge: NudgeDetails;
  odds: OddsDetails;
  open: OpenDetails;
  play: PlayDetails;
  preview: PreviewDetails;
  pull: PullDetails;
  pull_more: PullMoreDetails;
  respin: RespinDetails;
  reweigh: ReweighDetails;
  run: RunDetails;
  save_page: SavePageDetails;
  simulate: SimulateDetails;
  simulate_more: SimulateMoreDetails;
  slide: SlideDetails;
  sync: SyncDetails;
  tune: TuneDetails;
  undo: UndoDetails;
}
export interface AddChipsDetails {
  chips?: string;
}
export interface AdviceDetails {
  bet: string;
}
export interface AnimateDetails {
  on: boolean;
}
export interface BackDetails {}
export interface BandsDetails {}
export interface CoachDetails {
  on: boolean;
}
export interface ContinueDetails {
  fields: Fields;
}
export interface DownloadDetails {
  kind: string;
  fields?: Fields | null;
}
export interface ExitDetails {}
export interface MachineDetails {
  machine: string;
}
export interface NewGameDetails {}
export interface NudgeDetails {
  reels: number[];
}
export interface OddsDetails {}
export interface OpenDetails {
  file: string;
  data: string;
}
export interface PlayDetails {
  pulls: number;
  bet?: string;
}
export interface PreviewDetails {
  fields: Fields;
}
export interface PullDetails {
  bet?: string;
}
export interface PullMoreDetails {
  pulls: number;
}
export interface RespinDetails {
  reels: number[];
}
export interface ReweighDetails {
  fields: Fields;
  reel: number;
  weights: [string, string][];
}
export interface RunDetails {
  fields: Fields;
}
export interface SavePageDetails {
  fields: Fields;
}
export interface SimulateDetails {
  players: string;
  pulls: string;
  strategy: string;
  bet?: string;
  run?: number;
}
export interface SimulateMoreDetails {
  run: number;
}
export interface SlideDetails {
  fields: Fields;
  prizes: [number, number][];
  weights: [number, [string, string]][];
}
export interface SyncDetails {}
export interface TuneDetails {
  fields: Fields;
  target: string;
  rule: number | null;
}
export interface UndoDetails {}
export interface Results {
  add_chips: null;
  advice: Coaching;
  animate: null;
  back: null;
  bands: BandsSoFar;
  coach: null;
  continue: {
    [k: string]: string;
  };
  download: Download;
  exit: null;
  machine: null;
  new_game: null;
  nudge: null;
  odds: OddsSheet;
  open: null;
  play: null;
  preview: Preview;
  pull: null;
  pull_more: null;
  respin: null;
  reweigh: Fields;
  run: {
    [k: string]: string;
  };
  save_page: Download;
  simulate: Progress;
  simulate_more: Progress;
  slide: Effect;
  sync: null;
  tune: Tuned;
  undo: null;
}
export interface BandsSoFar {
  done: boolean;
  edges: number[][];
  label: string;
  pulls: number[];
}
export interface Download {
  name: string;
  text: string;
}
export interface OddsSheet {
  favoursPlayer: boolean;
  figures: [string, string, string][];
  header: string[];
  remarks: string[];
  rounding: string;
  rows: OddsRow[];
  tiles: [string, string][];
  verdict: string;
}
export interface OddsRow {
  bar: number;
  cells: string[];
  working: string;
}
export interface Preview {
  defaults: Fields;
  notices: string[];
  patterns: string[];
  paytable: string;
  prizes: number[];
  summary: string;
  symbols: string[];
  warnings: string[];
  weights: string[][];
}
export interface Progress {
  done: number;
  run: Run | null;
}
export interface Run {
  bands: Bands | null;
  bins: number[];
  expected: number[] | null;
  logBins: boolean;
  logPaths: boolean;
  paths: number[][];
  pulls: number[];
  seen: number[] | null;
  table: string[][];
  terms: string;
}
export interface Bands {
  edges: number[][];
  pulls: number[];
}
export interface Effect {
  bands: Bands | null;
  caption: string;
  fields: Fields;
  leftOut: string;
  summary: string;
}
export interface Tuned {
  paytable: string;
  report: string;
}
export const OPTION_FIELDS = {
  "symbols": {
    "kind": "text",
    "label": "Symbols",
    "hint": "",
    "section": null,
    "isDesign": true,
    "fruitOnly": true
  },
  "weights": {
    "kind": "text",
    "label": "Weights",
    "hint": "",
    "section": null,
    "isDesign": true,
    "fruitOnly": false
  },
  "paytable": {
    "kind": "long text",
    "label": "Payment",
    "hint": "",
    "section": null,
    "isDesign": true,
    "fruitOnly": false
  },
  "shuffle": {
    "kind": "number",
    "label": "Reel order",
    "hint": "The same number gives the same strips.",
    "section": null,
    "isDesign": true,
    "fruitOnly": true
  },
  "diagonals": {
    "kind": "flag",
    "label": "Diagonals pay too",
    "hint": "",
    "section": null,
    "isDesign": true,
    "fruitOnly": true
  },
  "reels": {
    "kind": "long text",
    "label": "Table of reels",
    "hint": "Paste cells from a spreadsheet: a row for each symbol or each stop, and a column for each reel.",
    "section": null,
    "isDesign": true,
    "fruitOnly": false
  },
  "name": {
    "kind": "text",
    "label": "Name",
    "hint": "",
    "section": null,
    "isDesign": true,
    "fruitOnly": false
  },
  "rows": {
    "kind": "number",
    "label": "Rows",
    "hint": "",
    "section": "shape",
    "isDesign": true,
    "fruitOnly": false
  },
  "lines": {
    "kind": "text",
    "label": "Lines",
    "hint": "",
    "section": "shape",
    "isDesign": true,
    "fruitOnly": false
  },
  "stake": {
    "kind": "number",
    "label": "Stake",
    "hint": "",
    "section": "shape",
    "isDesign": true,
    "fruitOnly": false
  },
  "wild": {
    "kind": "text",
    "label": "Wild",
    "hint": "",
    "section": "shape",
    "isDesign": true,
    "fruitOnly": false
  },
  "nudge": {
    "kind": "flag",
    "label": "Nudge",
    "hint": "",
    "section": "terms",
    "isDesign": true,
    "fruitOnly": false
  },
  "respin": {
    "kind": "flag",
    "label": "Respin",
    "hint": "",
    "section": "terms",
    "isDesign": true,
    "fruitOnly": false
  },
  "returns_stake": {
    "kind": "flag",
    "label": "A win returns the stake",
    "hint": "",
    "section": "terms",
    "isDesign": true,
    "fruitOnly": false
  },
  "ways": {
    "kind": "flag",
    "label": "Ways to win",
    "hint": "in place of lines",
    "section": "features",
    "isDesign": true,
    "fruitOnly": false
  },
  "both_ways": {
    "kind": "flag",
    "label": "Both ways",
    "hint": "runs pay from the right too",
    "section": "features",
    "isDesign": true,
    "fruitOnly": false
  },
  "expanding_wild": {
    "kind": "flag",
    "label": "Expanding wild",
    "hint": "it covers its reel",
    "section": "features",
    "isDesign": true,
    "fruitOnly": false
  },
  "wild_multiplier": {
    "kind": "number",
    "label": "Wild multiplier",
    "hint": "Once for a line in which it stands in.",
    "section": "features",
    "isDesign": true,
    "fruitOnly": false
  },
  "asks_bet": {
    "kind": "flag",
    "label": "Ask for a bet",
    "hint": "even with no table limit",
    "section": "extras",
    "isDesign": true,
    "fruitOnly": false
  },
  "max_bet": {
    "kind": "number",
    "label": "Table limit",
    "hint": "The largest bet, or none.",
    "section": "extras",
    "isDesign": true,
    "fruitOnly": false
  },
  "unit": {
    "kind": "text",
    "label": "Unit",
    "hint": "What one chip is called, such as point.",
    "section": "extras",
    "isDesign": true,
    "fruitOnly": false
  },
  "groups": {
    "kind": "text",
    "label": "Groups",
    "hint": "To use in the pay table, as in Fruit=Cherry/Lemon, Top=Bar/Bell; or none.",
    "section": "extras",
    "isDesign": true,
    "fruitOnly": false
  },
  "multipliers": {
    "kind": "text",
    "label": "Symbol multipliers",
    "hint": "Each one on a line multiplies its prize, as in Bell=2; or none.",
    "section": "extras",
    "isDesign": true,
    "fruitOnly": false
  },
  "credit": {
    "kind": "number",
    "label": "Credit",
    "hint": "The opening balance, or what Continue adds.",
    "section": "game",
    "isDesign": false,
    "fruitOnly": false
  },
  "max_pulls": {
    "kind": "number",
    "label": "Maximum pulls",
    "hint": "Nudges and respins do not count.",
    "section": "game",
    "isDesign": false,
    "fruitOnly": false
  },
  "seed": {
    "kind": "number",
    "label": "Seed",
    "hint": "A positive seed repeats its spins; 0 carries on from the last game.",
    "section": "game",
    "isDesign": false,
    "fruitOnly": false
  }
} as const;
