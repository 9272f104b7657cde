/** What Python publishes. Amounts arrive as text, because JavaScript rounds large numbers. */

export type FollowUp = "nudge" | "respin";
export type Action = "pull" | FollowUp | "undo" | "add_chips" | "exit";
export type TextField =
  "symbols" | "weights" | "paytable" | "shuffle" | "credit" | "max_pulls" | "seed";
export type Fields = Record<TextField, string> & { diagonals: boolean; display: string[] };
export type FieldErrors = Partial<Record<keyof Fields, string>>;

export interface Rule {
  kind: "reels" | "any" | "alike" | "run" | "scatter";
  count: number;
  terms: string[][];
  pattern: string;
  pays: string;
}

export interface MenuEntry {
  key: string | null;
  name: string;
  blurb: string;
  current: boolean;
}

/** Made by slotwidget/widgets/description.py. */
export interface Description {
  name: string;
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
  isFruit: boolean;
  fields: Fields;
  defaults: Partial<Fields>;
}

export interface Prize {
  rule: number;
  line: number | null;
  cells: [row: number, reel: number][];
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
  refusals: Record<Action, string | null>;
  message: { headline: string; detail: string; won: boolean };
  fresh: boolean;
  over: boolean;
  summary: string | null;
  notices: string[];
  log: string[];
  graph: { pulls: number[]; chips: number[]; span: number };
  animate: boolean;
}
