/** The receipt for a hand-in, and the button that loads one again. */

import { button, fill, h, patch } from "../dom";
import { download } from "../download";
import type { Shell } from "../shell";
import type { HandIn, Loaded, Protocol } from "./protocol";

const MOST_BYTES = 1e6;
const BY_HAND =
  "Some course sites block downloads. Copy this text, save it as a plain text file of any name, " +
  "and upload that.";

/** A page cannot tell whether a download happened, so this claims none, and offers another way. */
export class Receipt {
  readonly element = h("div", "receipt");
  readonly #said = h("p", { class: "verdict", role: "status" });
  readonly #text = h("textarea", { readonly: true, rows: 4, "aria-label": "Text of the file" });
  readonly #copied = h("span", { class: "hint", role: "status" });
  readonly #otherWay = h(
    "details",
    { hidden: true },
    h("summary", {}, "No file in your downloads?"),
    h("p", {}, BY_HAND),
    this.#text,
    h(
      "p",
      {},
      button("Copy the text", () => this.#copy()),
      " ",
      this.#copied,
    ),
  );

  constructor() {
    fill(this.element, this.#said, this.#otherWay);
    this.#otherWay.addEventListener("toggle", () => this.#bringIntoView());
  }

  give(file: HandIn): void {
    download(file);
    const next = "Upload that file where your teacher asked: it has not been sent.";
    patch(this.#said, `${file.gaps} Look for ${file.name} in your downloads. ${next}`.trim());
    this.#text.value = file.text;
    this.#otherWay.hidden = false;
    fill(this.#copied);
    this.#bringIntoView();
  }

  /** Says that the file, if there is one, no longer has what is in the boxes. */
  outdate(): void {
    if (this.#otherWay.hidden) return;
    this.#otherWay.hidden = true;
    patch(this.#said, "You have changed an answer, so hand in again.");
  }

  async #copy(): Promise<void> {
    this.#text.select();
    try {
      await navigator.clipboard.writeText(this.#text.value);
      fill(this.#copied, "Copied.");
    } catch {
      fill(this.#copied, "It is selected: copy it from the box.");
    }
  }

  #bringIntoView(): void {
    this.element.scrollIntoView({ block: "nearest" });
  }
}

export function loadButton(
  { bridge, alerts }: Shell<Protocol>,
  onLoaded: (loaded: Loaded) => void,
): HTMLElement {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const text = file.size <= MOST_BYTES ? await file.text().catch(() => null) : null;
    picker.value = ""; // so that the same file can be chosen again
    if (text === null) {
      alerts.show(`${file.name} is too large for a hand-in, or cannot be read.`);
      return;
    }
    const reply = await bridge.submit("load", { file: file.name, text });
    if (reply?.result) onLoaded(reply.result);
  });
  const load = button("Load a hand-in", () => picker.click());
  return h("span", {}, load, picker);
}
