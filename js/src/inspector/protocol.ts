// Made from slotwidget/screens/ by `make bundle`. Do not edit.

export interface Protocol {
  state: State;
  details: Details;
  results: Results;
}
export interface State {
  _description?: Description;
  _snapshot?: InspectorSnapshot;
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
export interface InspectorSnapshot {
  findings: Findings;
  machine: Snapshot;
  revision: number;
}
export interface Findings {
  code: string | null;
  needed: number;
  pulls: number;
  targets: Target[];
  test: ShownTest | null;
  verdict: ShownVerdict | null;
  verdictRefusal: string | null;
}
export interface Target {
  label: string;
  pulls: number;
}
export interface ShownTest {
  caution: string;
  degrees: string;
  meaning: string;
  outdated: string;
  pValue: string;
  pulls: number;
  statistic: string;
  title: string;
}
export interface ShownVerdict {
  finding: "fair" | "rigged";
  headline: string;
  isRight: boolean | null;
  remarks: string[];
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
  another: AnotherDetails;
  code: CodeDetails;
  picture: PictureDetails;
  pull_to: PullToDetails;
  save: SaveDetails;
  sync: SyncDetails;
  test: TestDetails;
  verdict: VerdictDetails;
}
export interface AnotherDetails {}
export interface CodeDetails {
  code: string;
}
export interface PictureDetails {
  width: number;
}
export interface PullToDetails {
  pulls: number;
}
export interface SaveDetails {}
export interface SyncDetails {}
export interface TestDetails {}
export interface VerdictDetails {
  finding: "fair" | "rigged";
}
export interface Results {
  another: null;
  code: null;
  picture: Picture | null;
  pull_to: null;
  save: Download;
  sync: null;
  test: null;
  verdict: null;
}
export interface Picture {
  height: number;
  isWide: boolean;
  label: string;
  shapes: Shape[];
  width: number;
}
export interface Shape {
  /**
   * @minItems 2
   * @maxItems 2
   */
  colour: [string, string];
  h: number;
  kind: "area" | "box" | "line" | "symbol" | "text";
  look: string;
  name: string;
  points?: string;
  text: string;
  w: number;
  x: number;
  y: number;
}
export interface Download {
  name: string;
  text: string;
}
