/** What passes between a page and its worker. slotwidget/pages/worker.py does the work. */

import type { Reply } from "../bridge";

export type State = Record<string, unknown>;

/** Written into the file by slotwidget/pages/document.py. */
export interface Contents {
  kind: "slot" | "worksheet" | "exercise" | "mancala" | "setup" | "inspector";
  recipe: string;
  still: State;
  pyodide: string;
  view: string;
}

export type Order =
  | { name: "start"; pyodide: string; touchPoints: number }
  | { name: "install"; contents: Contents; host: string; code: string }
  | { name: "open"; fragment: string; kept: string }
  | { name: "receive"; command: string }
  | { name: "link" };

export interface News {
  progress?: { share: number; doing: string };
  failure?: string;
  /** The fragment of the link that was opened, whose whole state comes with it. */
  opened?: string;
  state?: State;
  reply?: Reply;
  notice?: string;
  kept?: string;
  link?: string;
}
