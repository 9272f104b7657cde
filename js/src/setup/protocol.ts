// Made from slotwidget/screens/ by `make bundle`. Do not edit.

export interface Protocol {
  state: State;
  details: Details;
  results: Results;
}
export interface State {
  _snapshot?: Snapshot;
}
export interface Snapshot {
  caption: string;
  examples: Example[];
  opening: Boxes;
  question: string;
  revision: number;
  setup: string;
  showing: Showing;
  symbols: string[];
  trials: number;
  verb: string;
}
export interface Example {
  questions: string[];
  setup: string;
  title: string;
}
export interface Boxes {
  question: string;
  setup: string;
}
export interface Showing {
  canPlay: boolean;
  groups: Reels[];
  note: string;
  outcomes: [string, string][];
}
/**
 * One draw, variable or event, with a reel for each item.
 */
export interface Reels {
  look: "ball" | "card" | "coin" | "die" | "event" | "number";
  more: number;
  name: string;
  passing: string[];
  shown: string[];
}
export interface Details {
  enter: EnterDetails;
  play: PlayDetails;
  start_again: StartAgainDetails;
  sync: SyncDetails;
}
export interface EnterDetails {
  setup: string;
  question: string;
}
export interface PlayDetails {
  trials: number;
}
export interface StartAgainDetails {}
export interface SyncDetails {}
export interface Results {
  enter: Entered;
  play: null;
  start_again: null;
  sync: null;
}
export interface Entered {
  fault?: Fault;
  moved?: boolean;
}
export interface Fault {
  /**
   * @minItems 3
   * @maxItems 3
   */
  around: [string, string, string];
  problem: string;
}
