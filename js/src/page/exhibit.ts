/** One widget on a web page: drawn at once, joined to its screen in the worker, and kept. */

import { stored } from "../storage";
import { Keeper } from "./keeper";
import type { Description, News, ScreenOrder, Scripts, State } from "./messages";
import type { Client, Python } from "./python";
import { Sharing } from "./sharing";
import { Stage, type View } from "./stage";

const NOT_KEPT = "This browser will not keep your work, so a reload will start it again.";
const LINKS: Partial<Record<Description["kind"], string>> = {
  slot: "A link to this machine, seed and question",
  setup: "A link to this set-up and question",
};

export interface Place {
  /** The path under which its game is kept. */
  path: string;
  /** Whether it has the page to itself, so that the address can hold a link to it. */
  isAlone: boolean;
}

export class Exhibit implements Client {
  readonly elements: HTMLElement[];
  isOpening = false;
  readonly #stage: Stage;
  readonly #keeper: Keeper;
  readonly #sharing: Sharing | undefined;
  readonly #order: (order: ScreenOrder) => void;
  /** The one with which the game on show was opened, and then that of the link copied from it. */
  #fragments: string[] = [];
  #hasWarned = false;

  constructor(
    readonly python: Python,
    readonly description: Description,
    view: View,
    readonly scripts: Scripts,
    { path, isAlone }: Place,
  ) {
    this.#order = python.join(this);
    this.#keeper = new Keeper(description, path);
    this.#stage = new Stage(view, path, () => python.isLoading);
    this.elements = [this.#stage.element];
    const linkTitle = isAlone && LINKS[description.kind];
    if (linkTitle) {
      this.#sharing = new Sharing(linkTitle, () => this.#order({ name: "link" }));
      this.elements.push(this.#sharing.element);
      addEventListener("hashchange", () => this.open());
    }
    // An exercise needs nothing from Python until it is checked.
    if (description.kind === "exercise") this.#stage.showEarly(description.still);
    else this.#stage.showStill(description.still);
  }

  /** Opens its screen if it is on show, and again if the address now holds another link. */
  async open(): Promise<void> {
    const fragment = this.#sharing ? location.hash.slice(1) : "";
    const isOpen = this.#fragments.at(-1) === fragment;
    const isOnShow = this.#stage.element.isConnected;
    if (isOpen || this.isOpening || !isOnShow || !this.python.takesOrders) return;
    if (this.#fragments.length) this.#stage.freeze();
    this.isOpening = true;
    const { kind, recipe } = this.description;
    const kept = await this.#keeper.read(fragment);
    if (this.isOpening)
      this.#order({ name: "open", kind, recipe, fragment, kept, ...this.scripts });
  }

  halt(): void {
    if (this.#fragments.length) this.#stage.freeze();
    this.#fragments = [];
    this.isOpening = false;
    this.#sharing?.offer(false);
  }

  hear({ state, reply, notice, kept, link, opened }: News): void {
    if (state && opened !== undefined) this.#begin(opened, state);
    else if (state) this.#stage.model?.update(state);
    if (reply) this.#stage.model?.emit("msg:custom", reply);
    // A link that opens takes away what was said of the last one.
    if (notice || (notice === "" && this.#sharing)) this.python.banner.notice(notice);
    if (kept) this.#sharing?.clear();
    if (link) this.#share(link);
    if (kept) this.#keep(kept);
  }

  #begin(fragment: string, state: State): void {
    this.#fragments = [fragment];
    this.isOpening = false;
    this.#sharing?.offer(true);
    this.#stage.showLive(state, (command) =>
      this.#order({ name: "receive", command: JSON.stringify(command) }),
    );
    this.open(); // the address may have changed meanwhile
  }

  async #keep(game: string): Promise<void> {
    const writes = this.#fragments.map((fragment) => this.#keeper.write(fragment, game));
    const isKept = (await Promise.all(writes)).every(Boolean);
    if (!isKept && !this.#hasWarned) this.python.banner.notice(NOT_KEPT);
    this.#hasWarned = !isKept;
  }

  #share(fragment: string): void {
    if (!this.#stage.element.isConnected) return; // the address is another page's by now
    const url = new URL(`#${fragment}`, location.href);
    stored(() => history.replaceState(null, "", url));
    this.#fragments[1] = fragment;
    this.#sharing?.show(url);
  }
}
