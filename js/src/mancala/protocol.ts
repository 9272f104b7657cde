/** What Python publishes. Made by slotwidget/widgets/mancala.py. */

export const HOLES = ["A", "B", "C", "D", "E", "F"];

export interface Sowing {
  /** The hole that was lifted, then where each seed fell. */
  places: number[];
  captured: number;
  board: number[];
  text: string;
}

export interface Snapshot {
  revision: number;
  /** In sowing order: the player's A to F and store, then the computer's F to A and store. */
  board: number[];
  start: string;
  level: string;
  levels: string[];
  empty_capture: boolean;
  sow_both_stores: boolean;
  turn: number;
  over: boolean;
  headline: string;
  story: string[];
  /** What was sown since the last snapshot. */
  sowings: Sowing[];
  refusals: Record<string, string | null>;
  howToPlay: string[];
  animate: boolean;
}
