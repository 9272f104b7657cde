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
  givens: Table[];
  hasOwnText: boolean;
  hasTried: boolean;
  hint: string;
  isPrediction: boolean;
  isYesOrNo: boolean;
  key: string;
  marked: Marked | null;
  revision: number;
  source: string;
  symbols: string[];
  text: string;
  typed: string;
}
export interface Table {
  note: string;
  rows: string[][];
  title: string;
}
export interface Marked {
  correct: boolean;
  message: string;
  tried: boolean;
}
export interface Details {
  check: CheckDetails;
  clear: ClearDetails;
  reading: ReadingDetails;
  restore: RestoreDetails;
  solution: SolutionDetails;
  sync: SyncDetails;
}
export interface CheckDetails {
  typed: string;
}
export interface ClearDetails {}
export interface ReadingDetails {
  typed: string;
}
export interface RestoreDetails {
  typed: string;
}
export interface SolutionDetails {
  width: number;
}
export interface SyncDetails {}
export interface Results {
  check: null;
  clear: null;
  reading: Reading;
  restore: null;
  solution: Answer;
  sync: null;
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
