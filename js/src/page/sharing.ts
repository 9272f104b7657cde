/** Copy link. The link is shown too, as a frame on another site may not use the clipboard. */

import { button, fill, h } from "../dom";

export class Sharing {
  readonly element = h("div", "sharing");
  readonly #button: HTMLButtonElement;
  readonly #link = h("input", { readonly: true, hidden: true, "aria-label": "Link" });
  readonly #said = h("span", { role: "status" });

  constructor(title: string, askForLink: () => void) {
    this.#button = Object.assign(button("Copy link", askForLink), { title, disabled: true });
    fill(this.element, this.#button, this.#link, this.#said);
  }

  offer(canLink: boolean): void {
    this.#button.disabled = !canLink;
    this.clear();
  }

  async show(address: URL): Promise<void> {
    // A course site may sign the address for this visitor alone, as Canvas does.
    const url = Object.assign(new URL(address), { search: "", username: "", password: "" }).href;
    const caveat =
      address.search && ' It leaves out the "?…" of the address, which may be private.';
    this.#link.hidden = false;
    this.#link.value = url;
    try {
      await navigator.clipboard.writeText(url);
      fill(this.#said, "Copied.", caveat);
    } catch {
      this.#link.select();
      fill(this.#said, "Copy it from this box.", caveat);
    }
  }

  clear(): void {
    this.#link.hidden = true;
    fill(this.#said);
  }
}
