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
  animate: boolean;
  board: number[];
  empty_capture: boolean;
  headline: string;
  howToPlay: string[];
  level: string;
  levels: string[];
  over: boolean;
  refusals: {
    [k: string]: string | null;
  };
  revision: number;
  sow_both_stores: boolean;
  sowings: Sowing[];
  start: string;
  story: string[];
  turn: number;
  wayBack: string | null;
}
export interface Sowing {
  board: number[];
  captured: number;
  places: number[];
  text: string;
}
export interface Details {
  back: BackDetails;
  exit: ExitDetails;
  move: MoveDetails;
  new_game: NewGameDetails;
  sync: SyncDetails;
  undo: UndoDetails;
}
export interface BackDetails {}
export interface ExitDetails {}
export interface MoveDetails {
  hole: string;
}
export interface NewGameDetails {
  terms: Terms;
}
export interface Terms {
  board?: string | null;
  empty_capture?: boolean;
  level?: string;
  sow_both_stores?: boolean;
}
export interface SyncDetails {}
export interface UndoDetails {}
export interface Results {
  back: null;
  exit: null;
  move: null;
  new_game: string | null;
  sync: null;
  undo: null;
}
