// Made from slotwidget/screens/ by `make bundle`. Do not edit.

export interface Protocol {
  state: State;
  details: Details;
  results: Results;
}
export interface State {}
export interface Details {
  answer: AnswerDetails;
  prompts: PromptsDetails;
  tally: TallyDetails;
}
export interface AnswerDetails {
  question: string;
  width: number;
  kind?: string | null;
  keep?: boolean;
}
export interface PromptsDetails {}
export interface TallyDetails {
  question: string;
}
export interface Results {
  answer: Asked;
  prompts: Prompts;
  tally: Tally;
}
export interface Asked {
  answer?: Answer;
  fault?: Fault;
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
export interface Fault {
  /**
   * @minItems 3
   * @maxItems 3
   */
  around: [string, string, string];
  problem: string;
}
export interface Prompts {
  questions: string[];
  spellings: string[];
}
export interface Tally {
  caveat: string;
  detail: string;
  headline: string;
  settling: Settling | null;
  table: string[][];
}
export interface Settling {
  exact: number;
  inPercent: boolean;
  pulls: number[];
  trial: string;
  values: number[];
}
