/** The page's end of the worker: starts Python once for all the widgets, and says how it goes. */

import { Banner } from "./banner";
import type { News, Order, ScreenOrder } from "./messages";
import { scriptURL } from "./scripts";

/** The text of worker.ts, which build.mjs puts here. */
declare const WORKER: string;

const TRY_AGAIN =
  "Check your connection, and press Retry. If it fails again, try another network or an " +
  "up-to-date browser, and send your teacher this message.";

/** A widget that has a screen in the worker. */
export interface Client {
  readonly isOpening: boolean;
  /** Python takes orders now. */
  open(): void;
  hear(news: News): void;
  /** Python has stopped, and its screens are gone. */
  halt(): void;
}

export class Python {
  readonly banner = new Banner(() => {
    this.start();
    this.onRetry();
  });
  onRetry = () => {};
  takesOrders = false;
  readonly #clients: Client[] = [];
  #worker: Worker | undefined;
  #isInstalled = false;

  constructor(
    readonly pyodide: string,
    readonly findCode: () => Promise<string | undefined>,
  ) {}

  get isLoading(): boolean {
    return !this.#isInstalled || this.#clients.some((client) => client.isOpening);
  }

  /** Gives the client's own way to send orders to its screen. */
  join(client: Client): (order: ScreenOrder) => void {
    const screen = this.#clients.push(client) - 1;
    return (order) => this.#order({ ...order, screen });
  }

  async start(): Promise<void> {
    this.#stop();
    this.banner.progress(0.02, "Loading Python");
    const pyodide = new URL(this.pyodide, document.baseURI).href;
    if (pyodide.startsWith("file:")) {
      const cause = "This page has its own copy of Pyodide, so it works only on a web site.";
      return this.fail(cause, "Open it by your teacher's link, not from a saved file.");
    }
    // Chromium lets a page from disk start a module worker from a data URL alone.
    const isOnDisk = origin === "null" || location.protocol === "file:";
    const url = isOnDisk ? `data:text/javascript,${encodeURIComponent(WORKER)}` : scriptURL(WORKER);
    const worker = new Worker(url, { type: "module" });
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = ({ message }) => this.fail(message ?? "This site forbids web workers.");
    this.#order({ name: "start", pyodide, touchPoints: navigator.maxTouchPoints });

    const code = await this.findCode().catch(() => undefined);
    if (worker !== this.#worker) return;
    if (!code) return this.fail("Part of this page did not arrive.");
    this.#order({ name: "install", code });
    this.takesOrders = true;
    for (const client of this.#clients) client.open();
  }

  fail(cause: string, advice = TRY_AGAIN): void {
    const [what, next] = this.#isInstalled
      ? ["Python has stopped.", "Press Retry to carry on."]
      : ["Python could not be loaded.", advice];
    this.#stop();
    this.banner.fail(`${what} ${navigator.onLine ? "" : "You seem to be offline. "}${next}`, cause);
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.takesOrders = this.#isInstalled = false;
    for (const client of this.#clients) client.halt();
  }

  #order(order: Order): void {
    this.#worker?.postMessage(order);
  }

  #hear(news: News): void {
    if (news.progress) this.banner.progress(news.progress.share, news.progress.doing);
    if (news.failure) this.fail(news.failure);
    if (news.isInstalled) this.#isInstalled = true;
    if (news.screen !== undefined) this.#clients[news.screen]?.hear(news);
    if (!this.isLoading) this.banner.endLoading();
  }
}
