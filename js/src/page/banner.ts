/** The page's own words: how loading is going, why it failed, and any notice. */

import { button, fill, h } from "../dom";

/** After this long with no progress, trying again is offered, though loading goes on. */
const STALLED_MS = 20_000;

export class Banner {
  readonly element = h("div", { class: "banner", hidden: true });
  readonly #bar = h("progress", { "aria-label": "Loading Python" });
  readonly #doing = h("span");
  readonly #retry: HTMLElement;
  #stalled = 0;

  constructor(retry: () => void) {
    this.#retry = button("Retry", retry, { look: "accent" });
  }

  progress(share: number, doing: string): void {
    this.#bar.value = share;
    fill(this.#doing, `${doing}…`);
    if (!this.element.contains(this.#bar)) this.#show("loading", this.#doing, this.#bar);
    clearTimeout(this.#stalled);
    this.#stalled = setTimeout(() => {
      fill(this.#doing, "Loading is taking a long time. Check your connection.");
      this.element.append(this.#retry);
    }, STALLED_MS);
  }

  endLoading(): void {
    if (this.element.contains(this.#bar)) this.notice();
  }

  fail(advice: string, cause: string): void {
    this.#show(
      "failed",
      h("p", { role: "alert" }, `${advice} `, h("small", {}, cause)),
      this.#retry,
    );
  }

  /** With no text, the banner goes. */
  notice(text = ""): void {
    const dismiss = button("Dismiss", () => this.notice());
    this.#show("notice", ...(text ? [h("p", { role: "alert" }, text), dismiss] : []));
  }

  #show(look: string, ...parts: HTMLElement[]): void {
    clearTimeout(this.#stalled);
    this.element.className = `banner ${look}`;
    this.element.hidden = parts.length === 0;
    fill(this.element, ...parts);
  }
}
