/** The ? button, and the instructions that it shows in place of the game. */

import { button, fill, h, onKey, patch, setAttributes } from "./dom";

export type Entries = [term: string, meaning: string][];

export function helpSection(title: string, ...parts: (string | Entries)[]): HTMLElement {
  const list = (entries: Entries) =>
    h("dl", {}, ...entries.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]));
  const body = parts.map((part) => (typeof part === "string" ? h("p", {}, part) : list(part)));
  return h("div", {}, h("b", {}, title), ...body);
}

export class Help {
  readonly element = h("div", { class: "help", role: "region", "aria-label": "Instructions" });
  readonly button = button("?", () => (this.element.hidden ? this.open() : this.#close()), {
    look: "round",
  });
  readonly #sections = h("div", "sections");
  readonly #closer = button("Close", () => this.#close(), { look: "accent" });
  #opener: HTMLElement = this.button;

  constructor(readonly covers: HTMLElement) {
    setAttributes(this.button, { "aria-label": "Help" });
    onKey(this.element, "Escape", () => this.#close());
    fill(this.element, this.#sections, this.#closer);
    this.hide();
  }

  write(sections: HTMLElement[]): void {
    patch(this.#sections, ...sections);
  }

  open(): void {
    const { activeElement } = this.element.getRootNode() as ShadowRoot;
    this.#opener = (activeElement as HTMLElement | null) ?? this.button;
    this.#show(true);
    this.#closer.focus({ preventScroll: true });
  }

  hide(): void {
    this.#show(false);
  }

  #close(): void {
    this.hide();
    this.#opener.focus();
  }

  #show(shown: boolean): void {
    this.element.hidden = !shown;
    this.covers.hidden = shown;
    setAttributes(this.button, { "aria-expanded": shown });
  }
}
