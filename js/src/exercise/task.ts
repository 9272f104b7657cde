/** The parts of an exercise, which a worksheet has one of for each question. */

import { button, fill, h, onKey, patch, setAttributes, table } from "../dom";
import type { Face } from "../faces";
import { pictureOf } from "../picture";
import type { Answer, Marked, Table } from "./protocol";

export interface Marker {
  check(typed: string): unknown;
  solution(width: number): Promise<Answer | undefined>;
}

export function givenTables(givens: Table[]): HTMLElement[] {
  return givens.map(({ title, note, rows }) =>
    h(
      "div",
      {},
      h("b", {}, title),
      h("p", "hint", note),
      h("div", { class: "scrolls", tabindex: 0 }, table(rows)),
    ),
  );
}

export class Task {
  readonly element = h("div", "task");
  readonly input = h("input", { "aria-label": "Your answer", autocomplete: "off", maxlength: 200 });
  readonly #text = h("p", "text");
  readonly #verdict = h("p", { class: "verdict", role: "status" });
  readonly #hint = h("p", { class: "note", hidden: true });
  readonly #solution = h("div", "solution");
  readonly #buttons: Record<"check" | "hint" | "working", HTMLElement>;

  /** With no marker, an answer is only typed. */
  constructor(
    readonly face: Face,
    readonly marker?: Marker,
  ) {
    const check = () => marker?.check(this.input.value);
    this.#buttons = {
      check: button("Check", check, { look: "accent" }),
      hint: button("Hint", () => {
        this.#hint.hidden = false;
      }),
      working: button("Show the working", () => this.reveal()),
    };
    onKey(this.input, "Enter", check);
    this.input.addEventListener("input", () => this.#say(null));
    const row = h("div", "entry", this.input, ...(marker ? Object.values(this.#buttons) : []));
    fill(this.element, this.#text, row, this.#verdict, this.#hint, this.#solution);
  }

  pose(text: string, isYesOrNo: boolean, hint: string): void {
    patch(this.#text, text);
    patch(this.#hint, hint);
    this.#buttons.hint.hidden = !hint;
    this.#buttons.working.hidden = true;
    this.input.placeholder = isYesOrNo ? "yes or no" : "a number, a fraction or a %";
  }

  retype(typed: string): void {
    this.input.value = typed;
    this.#say(null);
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

  async reveal(guess?: string): Promise<void> {
    const room = this.element.clientWidth || 640;
    const answer = await this.marker?.solution(room > 760 ? room * 0.56 : room);
    if (!answer) return;
    const tile = (name: string, value: string) =>
      h("div", "", h("span", "hint", name), h("b", {}, value));
    const truth = tile("The answer", answer.headline.replace(/^(=|is) /, ""));
    this.#buttons.working.hidden = true;
    fill(
      this.#solution,
      h("div", { class: "truth", role: "status" }, guess && tile("Your guess", guess), truth),
      answer.picture && pictureOf(answer.picture, this.face),
      h("ol", {}, ...answer.steps.map((step) => h("li", {}, step))),
    );
  }

  #say(marked: Marked | null): void {
    const look = !marked ? "" : marked.correct ? "right" : "wrong";
    setAttributes(this.#verdict, { class: `verdict ${look}` });
    patch(this.#verdict, marked?.message);
  }
}
