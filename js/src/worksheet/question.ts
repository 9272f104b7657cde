/** A question on the paper: its story, its parts, and its machine's numbers if it has one. */

import { button, fill, h, prose } from "../dom";
import { givenTables } from "../exercise/task";
import type { Question, QuestionPart } from "./protocol";

const BELOW = "The machine's numbers are below.";

export function partView(part: QuestionPart, task: HTMLElement): HTMLElement {
  const heading = h("div", "heading", h("b", {}, part.title), h("span", "hint", part.points));
  const attributes = { class: "part", role: "group", "aria-label": part.name };
  return h("div", attributes, part.title !== "" && heading, task);
}

export class QuestionView {
  readonly element = h("section", "question");
  /** Where the machine goes while it is being played. */
  readonly bay = h("div", "bay");
  readonly #play: HTMLButtonElement | undefined;
  #isPlaying = false;

  /** `onPlay` hears whether the machine is wanted. On a worksheet of format 1 it is always out. */
  constructor(question: Question, parts: HTMLElement[], onPlay: (isWanted: boolean) => void) {
    const [first] = question.parts;
    const points = first?.title === "" && h("span", "hint", first.points);
    const title = question.title && h("div", "heading", h("h2", {}, question.title), points);
    const story = question.html && prose(question.html, "story");
    const givens = h("div", "givens", ...givenTables(question.givens));
    if (!question.hasMachine) {
      fill(this.element, title, story, question.givens.length > 0 && givens, ...parts);
      return;
    }
    if (question.title) this.#play = button("", () => onPlay(!this.#isPlaying));
    const asked = h("div", "asked", story, h("p", "hint below", BELOW), ...parts);
    const numbers = h("div", "numbers", givens, this.#play);
    fill(this.element, title, h("div", "beside", asked, numbers), this.bay);
    this.showPlaying(false);
  }

  showPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.element.classList.toggle("playing", isPlaying);
    if (!this.#play) return;
    fill(this.#play, isPlaying ? "Put the machine away" : "Play this machine");
    this.#play.setAttribute("aria-expanded", String(isPlaying));
  }
}
