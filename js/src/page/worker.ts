/** The web worker in which Python runs. It takes its orders one at a time. */

import type { PyodideAPI } from "pyodide";
import { startPyodide } from "./loading";
import type { News, Order } from "./messages";

type Python = Record<"open" | "receive" | "keep" | "link", (...texts: string[]) => string>;

const FOLDER = "/slotwidget";
/** Keeping a long game takes a while, so it is given at most a sixth of the time. */
const REST_PER_KEEP = 5;

const tell = (news: News) => postMessage(news);
const relay = (json: string) => tell(JSON.parse(json));

let pyodide: PyodideAPI;
let python: Python;
let keeping = { timer: 0, took: 0 };

function keepSoon(): void {
  keeping.timer ||= setTimeout(() => {
    const start = performance.now();
    relay(python.keep());
    keeping = { timer: 0, took: performance.now() - start };
  }, keeping.took * REST_PER_KEEP);
}

async function obey(order: Order): Promise<void> {
  switch (order.name) {
    case "start":
      // Pyodide knows an iPad by this, to avoid a crash there, and a worker is not told it.
      Object.defineProperty(navigator, "maxTouchPoints", { value: order.touchPoints });
      pyodide = await startPyodide(order.pyodide, (progress) => tell({ progress }));
      return;
    case "install": {
      const { contents, host, code } = order;
      const archive = await (await fetch(`data:;base64,${code}`)).arrayBuffer();
      pyodide.unpackArchive(archive, "xztar", { extractDir: FOLDER });
      pyodide.pyimport("sys").path.insert(0, FOLDER);
      const { Worker } = pyodide.pyimport("slotwidget.pages.worker");
      python = Worker(contents.kind, contents.recipe, host, contents.view, code, contents.pyodide);
      return;
    }
    case "open":
      return relay(python.open(order.fragment, order.kept));
    case "link":
      return relay(python.link());
    case "receive":
      relay(python.receive(order.command));
      keepSoon();
  }
}

let done = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Order>) => {
  done = done.then(() => obey(data));
  // Of a Python traceback, the last line names the cause.
  done.catch((error) => tell({ failure: `${error?.message ?? error}`.trim().split("\n").at(-1) }));
};
