/** What passes between a page and its worker. slotwidget/pages/worker.py does the work. */

import type { Reply } from "../bridge";

export type State = Record<string, unknown>;

/** One widget, as `exhibit_of` in slotwidget/pages/document.py describes it. */
export interface Description {
  kind: "slot" | "worksheet" | "exercise" | "mancala" | "setup" | "inspector";
  recipe: string;
  still: State;
}

/** With these, a widget can save a page of its own. */
export interface Scripts {
  host: string;
  view: string;
}

export type ScreenOrder =
  | ({ name: "open"; kind: string; recipe: string; fragment: string; kept: string } & Scripts)
  | { name: "receive"; command: string }
  | { name: "link" };

export type Order =
  | { name: "start"; pyodide: string; touchPoints: number }
  | { name: "install"; code: string }
  | (ScreenOrder & { screen: number });

export interface News {
  progress?: { share: number; doing: string };
  failure?: string;
  isInstalled?: boolean;
  /** Which screen the rest is about. */
  screen?: number;
  /** The fragment of the link that was opened, whose whole state comes with it. */
  opened?: string;
  state?: State;
  reply?: Reply;
  notice?: string;
  kept?: string;
  link?: string;
}
