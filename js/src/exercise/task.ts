/** The parts of an exercise, which a worksheet has one of for each question. */

import { button, type Child, fill, h, patch, setAttributes, table } from "../dom";
import type { Face } from "../faces";
import { onAnyEnter } from "../keys";
import { pictureOf } from "../picture";
import type { Answer, Marked, Reading, Table } from "./protocol";

/** Long enough that "1/", on the way to "1/6", is not called unreadable. */
const PAUSE_MS = 250;

interface Prompt {
  /** Plain, as it names the box. */
  text: string;
  /** What is shown, if not that text. */
  rich?: Node;
  isYesOrNo: boolean;
  hint: (() => Child | Promise<Child>) | undefined;
}

export interface Marker {
  check(typed: string): unknown;
  solution(width: number): Promise<Answer | undefined>;
}

export function givenTables(givens: Table[]): HTMLElement[] {
  return givens.map(({ title, note, rows }) =>
    h(
      "div",
      { "data-title": title },
      h("b", {}, title),
      h("p", "hint", note),
      h("div", { class: "scrolls", tabindex: 0 }, table(rows)),
    ),
  );
}

export class Task {
  readonly element = h("div", "task");
  readonly input = h("input", { autocomplete: "off", autocapitalize: "off", maxlength: 200 });
  readonly #text = h("div", "text");
  readonly #reading = h("p", { class: "hint reading", role: "status" });
  readonly #caution = h("p", { class: "verdict caution", role: "status" });
  readonly #verdict = h("p", { class: "verdict", role: "status" });
  readonly #hint = h("div", { class: "note", role: "status" });
  readonly #solution = h("div", "solution");
  readonly #buttons: Record<"check" | "hint" | "working", HTMLElement>;
  #findHint: Prompt["hint"];
  #pause = 0;

  /** With no marker, an answer is only typed and read. */
  constructor(
    readonly face: Face,
    readonly read: (typed: string) => Promise<Reading | undefined>,
    readonly marker?: Marker,
  ) {
    const check = () => marker?.check(this.input.value);
    this.#buttons = {
      check: button("Check", check, { look: "accent" }),
      hint: button("Hint", async () => fill(this.#hint, await this.#findHint?.())),
      working: button("Show the working", () => this.reveal()),
    };
    onAnyEnter(this.input, check);
    this.input.addEventListener("input", () => this.#startAfresh());
    const row = h("div", "entry", this.input, ...(marker ? Object.values(this.#buttons) : []));
    const remarks = [this.#reading, this.#caution, this.#verdict, this.#hint];
    fill(this.element, this.#text, row, ...remarks, this.#solution);
  }

  pose({ text, rich, isYesOrNo, hint }: Prompt): void {
    setAttributes(this.input, { "aria-label": `Your answer: ${text}` });
    patch(this.#text, rich ?? text);
    this.#findHint = hint;
    this.#buttons.hint.hidden = !hint;
    this.#buttons.working.hidden = true;
    this.input.placeholder = isYesOrNo ? "yes or no" : "number, fraction or %";
  }

  retype(typed: string, caution = ""): void {
    this.input.value = typed;
    this.#startAfresh();
    this.caution(caution);
  }

  /** Shows a warning by the box, until the answer is changed. */
  caution(text: string): void {
    patch(this.#caution, text);
  }

  mark(marked: Marked | null, hasTried: boolean): void {
    this.#say(marked);
    this.#buttons.working.hidden = !hasTried || this.#solution.hasChildNodes();
    if (marked?.correct) this.reveal();
  }

  /** Ends a prediction: the guess stands, with the truth beside it. */
  settle(): void {
    this.input.readOnly = true;
    this.#buttons.check.hidden = true;
    this.#say(null);
    this.reveal(this.input.value);
  }

  /** Goes back to before any answer was given. */
  reset(): void {
    this.input.readOnly = false;
    this.#buttons.check.hidden = false;
    fill(this.#hint);
    fill(this.#solution);
    this.retype("");
  }

  async reveal(guess?: string): Promise<void> {
    const room = this.element.clientWidth || 640;
    const answer = await this.marker?.solution(room > 760 ? room * 0.56 : room);
    if (!answer) return;
    const tile = (name: string, value: string) =>
      h("div", "", h("span", "hint", name), h("b", {}, value));
    const truth = tile("The answer", answer.headline.replace(/^(=|is) /, ""));
    const cautions = answer.cautions.map((text) => h("p", "note strong", `Caution: ${text}`));
    this.#buttons.working.hidden = true;
    fill(
      this.#solution,
      h(
        "div",
        { class: "truth", role: "status" },
        guess && tile("Your guess", guess),
        truth,
        ...cautions,
      ),
      answer.picture && pictureOf(answer.picture, this.face),
      h("ol", {}, ...answer.steps.map((step) => h("li", {}, step))),
    );
  }

  /** Drops what was said of the last text, and soon shows how the new one is read. */
  #startAfresh(): void {
    this.#say(null);
    this.caution("");
    fill(this.#reading);
    clearTimeout(this.#pause);
    if (this.input.value.trim()) this.#pause = setTimeout(() => this.#showReading(), PAUSE_MS);
  }

  async #showReading(): Promise<void> {
    const typed = this.input.value;
    const reading = await this.read(typed);
    if (!reading || typed !== this.input.value) return;
    this.#reading.classList.toggle("unreadable", !reading.isReadable);
    if (reading.text !== this.#verdict.textContent) patch(this.#reading, reading.text);
  }

  #say(marked: Marked | null): void {
    this.#verdict.classList.toggle("right", marked?.correct === true);
    this.#verdict.classList.toggle("wrong", marked?.correct === false);
    patch(this.#verdict, marked?.message);
    if (marked?.message === this.#reading.textContent) fill(this.#reading); // once is enough
  }
}
