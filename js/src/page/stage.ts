/** Where the widget is drawn: as a still at first, and live once Python is there. */

import type { Host } from "../bridge";
import { fill, h } from "../dom";
import type { RenderContext } from "../shell";
import type { State } from "./messages";
import { PageModel } from "./model";

export interface View {
  render(context: RenderContext): () => void;
}

/** A graph draws itself only once it has been given a size. */
const LAYOUT_MS = 200;

const PAGE: Host = {
  scope: location.pathname,
  busy: "Python is still working on that. If it never ends, reload the page.",
  gone: "Python has stopped. Press Retry.",
};

export class Stage {
  readonly element = h("div", "stage");
  model: PageModel | undefined;
  #end = () => {};

  constructor(readonly view: View) {}

  showStill(state: State): void {
    this.showLive(state, () => {});
    this.#markNotReady();
    const still = this.model;
    setTimeout(() => this.model === still && this.freeze(), LAYOUT_MS);
  }

  showLive(state: State, send: (command: unknown) => void): void {
    this.#end();
    fill(this.element);
    this.element.removeAttribute("aria-busy");
    this.model = new PageModel(state, send);
    this.#end = this.view.render({ model: this.model, el: this.element, shownIn: PAGE });
  }

  /** Ends the view but leaves its picture. */
  freeze(): void {
    const picture = this.element.firstElementChild;
    this.#end();
    this.model = undefined;
    fill(this.element, picture);
    this.#markNotReady();
  }

  #markNotReady(): void {
    this.element.setAttribute("aria-busy", "true");
    const picture = this.element.firstElementChild?.shadowRoot;
    const controls = picture?.querySelectorAll("button, input, select, textarea");
    for (const control of controls ?? []) control.setAttribute("disabled", "");
  }
}
