/** What Python publishes. Amounts arrive as text, because JavaScript rounds large numbers. */

export type FollowUp = "nudge" | "respin";
export type Action = "pull" | FollowUp | "undo" | "add_chips" | "exit";
export type TextField =
  "symbols" | "weights" | "paytable" | "reels" | "shuffle" | "credit" | "max_pulls" | "seed";
export type Fields = Record<TextField, string> & { diagonals: boolean; display: string[] };
export type FieldErrors = Partial<Record<keyof Fields, string>>;

export interface Rule {
  kind: "reels" | "any" | "alike" | "run" | "scatter";
  count: number;
  terms: string[][];
  pattern: string;
  pays: string;
  chance: number | null;
}

export interface MenuEntry {
  key: string | null;
  name: string;
  blurb: string;
  rtp: string;
  current: boolean;
}

/** Made by slotwidget/widgets/description.py. */
export interface Description {
  name: string;
  /** What the chips are called. */
  units: string;
  symbols: string[];
  strips: string[][];
  rows: number;
  lines: number[][];
  followUps: FollowUp[];
  asksBet: boolean;
  rules: Rule[];
  howToPlay: string;
  notes: string[];
  menu: MenuEntry[];
  strategies: Record<string, string>;
  suggestedPulls: string;
  isMystery: boolean;
  isFruit: boolean;
  fields: Fields;
  defaults: Partial<Fields>;
}

export interface Prize {
  rule: number;
  line: number | null;
  cells: [row: number, reel: number][];
}

/** Made by slotwidget/widgets/coach.py. */
export interface Coaching {
  advice: string;
  review: string;
  worths: { kind: FollowUp; reels: number[]; worth: string }[];
  best: { kind: FollowUp | "pass"; reels: number[] } | null;
}

/** The 5%, 25%, 75% and 95% points of all players' balances. */
export interface Bands {
  pulls: number[];
  edges: [number[], number[], number[], number[]];
}

/** Symbols sent beyond the window at each end of a column. */
export const MARGIN = 2;

/** Made by slotwidget/widgets/snapshot.py. */
export interface Snapshot {
  revision: number;
  game: number;
  chips: string;
  pulls: string;
  wins: string;
  losses: string;
  maxPulls: string | null;
  seed: string;
  mostBet: string;
  columns: string[][];
  /** The move to animate, if just one was made since the last snapshot. */
  spins: "pull" | FollowUp | null;
  moved: number[];
  prizes: Prize[];
  /** How often each rule has paid on a pull. */
  seen: number[];
  toppedUp: boolean;
  bet: string;
  refusals: Record<Action, string | null>;
  message: { headline: string; detail: string; won: boolean };
  fresh: boolean;
  over: boolean;
  summary: string | null;
  notices: string[];
  log: string[];
  graph: { pulls: number[]; chips: number[]; span: number };
  animate: boolean;
  coach: Coaching | null;
}
