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

const PAGE = {
  busy: "Python is still working on that. If it never ends, reload the page.",
  gone: "Python has stopped. Press Retry.",
};

type Send = (command: unknown) => void;

export class Stage {
  readonly element = h("div", "stage");
  model: PageModel | undefined;
  readonly #host: Host;
  #send: Send = () => {};
  /** The commands of a view that is in use before Python is there. */
  #waiting: unknown[] | undefined;
  #end = () => {};

  constructor(
    readonly view: View,
    scope: string,
    isLoading: () => boolean,
  ) {
    this.#host = { ...PAGE, scope, isLoading: () => isLoading() || Boolean(this.#waiting) };
  }

  showStill(state: State): void {
    this.#render(state);
    this.#markNotReady();
    const still = this.model;
    setTimeout(() => this.model === still && this.freeze(), LAYOUT_MS);
  }

  /** Shows a view that can be used at once, and that carries on when it goes live. */
  showEarly(state: State): void {
    this.#waiting = [];
    this.#send = (command) => this.#waiting?.push(command);
    this.#render(state);
    this.element.setAttribute("aria-busy", "false");
  }

  showLive(state: State, send: Send): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    this.#send = send;
    this.element.removeAttribute("aria-busy");
    if (waiting) this.model?.update(state);
    else this.#render(state);
    for (const command of waiting ?? []) send(command);
  }

  /** Ends the view but leaves its picture. */
  freeze(): void {
    const picture = this.element.firstElementChild;
    this.#end();
    this.model = undefined;
    fill(this.element, picture);
    this.#markNotReady();
  }

  #render(state: State): void {
    this.#end();
    fill(this.element);
    this.model = new PageModel({ ...state }, (command) => this.#send(command));
    this.#end = this.view.render({ model: this.model, el: this.element, shownIn: this.#host });
  }

  #markNotReady(): void {
    this.element.setAttribute("aria-busy", "true");
    const picture = this.element.firstElementChild?.shadowRoot;
    const controls = picture?.querySelectorAll("button, input, select, textarea");
    for (const control of controls ?? []) control.setAttribute("disabled", "");
  }
}
