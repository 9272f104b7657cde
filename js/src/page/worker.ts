/** The web worker in which Python runs, for any number of screens. It takes orders one at a time. */

import type { PyodideAPI } from "pyodide";
import { startPyodide } from "./loading";
import type { News, Order, ScreenOrder } from "./messages";

type Python = Record<"open" | "receive" | "keep" | "link", (...texts: string[]) => string>;

const FOLDER = "/slotwidget";
/** Keeping a long game takes a while, so it is given at most a sixth of the time. */
const REST_PER_KEEP = 5;

const tell = (news: News) => postMessage(news);

class Screen {
  #keeping = { timer: 0, took: 0 };

  constructor(
    readonly id: number,
    readonly python: Python,
  ) {}

  obey(order: ScreenOrder): void {
    if (order.name === "open") this.#relay(this.python.open(order.fragment, order.kept));
    else if (order.name === "link") this.#relay(this.python.link());
    else {
      this.#relay(this.python.receive(order.command));
      this.#keepSoon();
    }
  }

  #keepSoon(): void {
    this.#keeping.timer ||= setTimeout(() => {
      const start = performance.now();
      this.#relay(this.python.keep());
      this.#keeping = { timer: 0, took: performance.now() - start };
    }, this.#keeping.took * REST_PER_KEEP);
  }

  #relay(json: string): void {
    tell({ ...JSON.parse(json), screen: this.id });
  }
}

let pyodide: PyodideAPI;
let pyodideURL: string;
let code: string;
const screens = new Map<number, Screen>();

async function obey(order: Order): Promise<void> {
  if (order.name === "start") {
    // Pyodide knows an iPad by this, to avoid a crash there, and a worker is not told it.
    Object.defineProperty(navigator, "maxTouchPoints", { value: order.touchPoints });
    pyodideURL = order.pyodide;
    pyodide = await startPyodide(pyodideURL, (progress) => tell({ progress }));
  } else if (order.name === "install") {
    code = order.code;
    const archive = await (await fetch(`data:;base64,${code}`)).arrayBuffer();
    // A site has a zip, and a single file something smaller.
    const format = code.startsWith(btoa("PK\x03")) ? "zip" : "xztar";
    pyodide.unpackArchive(archive, format, { extractDir: FOLDER });
    pyodide.pyimport("sys").path.insert(0, FOLDER);
    tell({ isInstalled: true });
  } else {
    if (order.name === "open" && !screens.has(order.screen)) {
      const { Worker } = pyodide.pyimport("slotwidget.pages.worker");
      // These are slow to copy into Python, and only a slot machine saves pages of its own.
      const parts = order.kind === "slot" ? [order.host, order.view, code, pyodideURL] : [];
      const python = Worker(order.kind, order.recipe, ...parts);
      screens.set(order.screen, new Screen(order.screen, python));
    }
    screens.get(order.screen)?.obey(order);
  }
}

let done = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Order>) => {
  done = done.then(() => obey(data));
  // Of a Python traceback, the last line names the cause.
  done.catch((error) => tell({ failure: `${error?.message ?? error}`.trim().split("\n").at(-1) }));
};
