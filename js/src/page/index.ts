/** A saved page: draws the widget at once, starts Python in a worker, and joins the two. */

import { h } from "../dom";
import { stored } from "../storage";
import css from "../styles/page.css";
import { Banner } from "./banner";
import { Keeper } from "./keeper";
import type { Contents, News, Order, State } from "./messages";
import { Sharing } from "./sharing";
import { Stage } from "./stage";

/** The text of worker.ts, which build.mjs puts here. */
declare const WORKER: string;

const NOT_KEPT = "This browser will not keep your game, so a reload will start it again.";
const TRY_AGAIN =
  "Check your connection, and press Retry. If it fails again, try another network or an " +
  "up-to-date browser, and send your teacher this message.";
const LINKS: Partial<Record<Contents["kind"], string>> = {
  slot: "A link to this machine, seed and question",
  setup: "A link to this set-up and question",
};
const HOST = document.currentScript?.textContent ?? "";

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";
const scriptURL = (text: string) =>
  URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

async function unpacked(base64: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

class Page {
  readonly #banner = new Banner(() => this.start());
  readonly #sharing = new Sharing(() => this.#order({ name: "link" }));
  readonly #keeper: Keeper;
  #worker: Worker | undefined;
  /** The one with which the game on show was opened, and then that of the link copied from it. */
  #fragments: string[] = [];
  #hasOpened = false;
  #hasWarned = false;

  constructor(
    readonly contents: Contents,
    readonly stage: Stage,
  ) {
    this.#keeper = new Keeper(contents);
    const hasLinks = this.#hasLinks;
    this.#sharing.button.title = LINKS[contents.kind] ?? "";
    const title = h("h1", {}, document.title);
    const parts = [title, this.#banner.element, stage.element, hasLinks && this.#sharing.element];
    document.body.append(h("main", {}, ...parts));
    if (hasLinks) addEventListener("hashchange", () => this.#hasOpened && this.#open());
    stage.showStill(contents.still);
  }

  get #hasLinks(): boolean {
    return this.contents.kind in LINKS;
  }

  async start(): Promise<void> {
    this.#sharing.button.disabled = true;
    this.#banner.progress(0.02, "Loading Python");
    const pyodide = new URL(this.contents.pyodide, document.baseURI).href;
    if (pyodide.startsWith("file:")) {
      const cause = "This page has its own copy of Pyodide, so it works only on a web site.";
      return this.#fail(cause, "Open it by your teacher's link, not from a saved file.");
    }
    // Chromium lets a page from disk start a module worker from a data URL alone.
    const isOnDisk = origin === "null" || location.protocol === "file:";
    const url = isOnDisk ? `data:text/javascript,${encodeURIComponent(WORKER)}` : scriptURL(WORKER);
    this.#worker?.terminate();
    this.#worker = new Worker(url, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#fail(message ?? "This site forbids web workers.");
    this.#order({ name: "start", pyodide, touchPoints: navigator.maxTouchPoints });
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    const contents = { ...this.contents, pyodide };
    this.#order({ name: "install", contents, host: HOST, code: textOf("code") });
    this.#open();
  }

  #order(order: Order): void {
    this.#worker?.postMessage(order);
  }

  async #open(): Promise<void> {
    const fragment = this.#hasLinks ? location.hash.slice(1) : "";
    if (this.#hasOpened) this.stage.freeze();
    this.#order({ name: "open", fragment, kept: await this.#keeper.read(fragment) });
  }

  #hear({ progress, failure, state, reply, notice, kept, link, opened }: News): void {
    if (progress) this.#banner.progress(progress.share, progress.doing);
    if (failure) this.#fail(failure);
    if (state && opened !== undefined) this.#begin(opened, state);
    else if (state) this.stage.model?.update(state);
    if (reply) this.stage.model?.emit("msg:custom", reply);
    if (notice !== undefined) this.#banner.notice(notice);
    if (kept) this.#sharing.clear();
    if (link) this.#share(link);
    if (kept) this.#keep(kept);
  }

  async #keep(game: string): Promise<void> {
    const writes = this.#fragments.map((fragment) => this.#keeper.write(fragment, game));
    const isKept = (await Promise.all(writes)).every(Boolean);
    if (!isKept && !this.#hasWarned) this.#banner.notice(NOT_KEPT);
    this.#hasWarned = !isKept;
  }

  #begin(fragment: string, state: State): void {
    this.#fragments = [fragment];
    this.#hasOpened = true;
    this.#sharing.button.disabled = false;
    this.#sharing.clear();
    this.stage.showLive(state, (command) =>
      this.#order({ name: "receive", command: JSON.stringify(command) }),
    );
  }

  #share(fragment: string): void {
    const url = new URL(`#${fragment}`, location.href);
    stored(() => history.replaceState(null, "", url));
    this.#fragments[1] = fragment;
    this.#sharing.show(url);
  }

  #fail(cause: string, advice = TRY_AGAIN): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.stage.freeze();
    this.#sharing.button.disabled = true;
    const what = this.#hasOpened ? "Python has stopped." : "Python could not be loaded.";
    const next = this.#hasOpened ? "Press Retry to carry on." : advice;
    this.#hasOpened = false;
    this.#banner.fail(
      `${what} ${navigator.onLine ? "" : "You seem to be offline. "}${next}`,
      cause,
    );
  }
}

function followSystemTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => document.body.setAttribute("data-theme", dark.matches ? "dark" : "light");
  dark.addEventListener("change", apply);
  apply();
}

document.head.append(h("style", {}, css));
followSystemTheme();
const contents: Contents = JSON.parse(textOf("contents"));
unpacked(contents.view)
  .then((script) => import(scriptURL(script)))
  .then((view) => new Page(contents, new Stage(view.default)).start())
  .catch((error) => {
    const advice = "Download it and open that file, or try an up-to-date browser.";
    document.body.append(`This page cannot start here. ${advice} ${error}`);
  });
