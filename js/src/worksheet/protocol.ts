// Made from slotwidget/screens/ by `make bundle`. Do not edit.

export interface Protocol {
  state: State;
  details: Details;
  results: Results;
}
export interface State {
  _description?: Description;
  _sheet?: Sheet;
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
export interface Sheet {
  feedback: boolean;
  introHtml: string;
  key: string;
  playing: number | null;
  questions: Question[];
  student: string;
  title: string;
  varies: boolean;
  worksheet: string;
}
export interface Question {
  givens: Table[];
  hasMachine: boolean;
  html: string;
  parts: QuestionPart[];
  symbols: string[];
  title: string;
  version: string;
}
export interface Table {
  note: string;
  rows: string[][];
  title: string;
}
export interface QuestionPart {
  hintHtml: string;
  html: string;
  isYesOrNo: boolean;
  key: string;
  name: string;
  points: string;
  text: string;
  title: string;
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
  begin: BeginDetails;
  check: CheckDetails;
  hand_in: HandInDetails;
  hint: HintDetails;
  load: LoadDetails;
  play: PlayDetails;
  reading: ReadingDetails;
  solution: SolutionDetails;
  sync: SyncDetails;
}
export interface BeginDetails {
  student: string | null;
}
export interface CheckDetails {
  at: number;
  typed: string;
}
export interface HandInDetails {
  key: string;
  typed: string[];
}
export interface HintDetails {
  at: number;
}
export interface LoadDetails {
  file: string;
  text: string;
}
export interface PlayDetails {
  question: number | null;
}
export interface ReadingDetails {
  at: number;
  typed: string;
}
export interface SolutionDetails {
  at: number;
  width: number;
}
export interface SyncDetails {}
export interface Results {
  begin: null;
  check: Marked | null;
  hand_in: HandIn;
  hint: string;
  load: Loaded;
  play: null;
  reading: Reading;
  solution: Answer;
  sync: null;
}
export interface Marked {
  correct: boolean;
  message: string;
  tried: boolean;
}
export interface HandIn {
  gaps: string;
  name: string;
  text: string;
}
export interface Loaded {
  key: string;
  message: string;
  typed: string[];
}
export interface Reading {
  isReadable: boolean;
  text: string;
}
export interface Answer {
  cautions: string[];
  english: string;
  headline: string;
  kind: string | null;
  kinds: string[];
  narrowing: Narrowing | null;
  picture: Picture | null;
  question: string;
  steps: string[];
  table: string[][];
}
export interface Narrowing {
  /**
   * @minItems 3
   * @maxItems 3
   */
  colours: [[string, string], [string, string], [string, string]];
  hit: number;
  left: number;
  text: string;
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
