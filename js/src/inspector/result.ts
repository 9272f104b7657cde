/** The chi-square test of the student's pulls: its figures and its picture. */

import { fill, h, patch } from "../dom";
import type { Face } from "../faces";
import { pictureOf } from "../picture";
import type { Shell } from "../shell";
import type { Findings, Protocol, ShownTest } from "./protocol";

/** A wider picture is this one enlarged, so that its figures can be read on a projector. */
const WIDEST = 780;

export class TestResult {
  readonly element = h("div", { class: "result", hidden: true });
  readonly #title = h("b", "step");
  readonly #outdated = h("p", "note strong");
  readonly #body = h("div", "body");
  readonly #figures = h("dl", "figures");
  readonly #picture = h("div");
  readonly #meaning = h("p", "hint");
  readonly #caution = h("p", "note");
  #test: ShownTest | null = null;
  #face!: Face;
  /** What the picture should be of. */
  #subject = "";
  /** The subject and the width that Python was last asked for. */
  #asked = "";
  #drawing = Promise.resolve();

  constructor(readonly shell: Shell<Protocol>) {
    fill(this.#body, this.#picture, this.#figures, this.#meaning, this.#caution);
    fill(this.element, this.#title, this.#outdated, this.#body);
    const sizes = new ResizeObserver(() => this.#draw());
    sizes.observe(this.#picture);
    shell.bridge.signal.addEventListener("abort", () => sizes.disconnect());
  }

  show({ test, verdict }: Findings, game: number, face: Face): void {
    [this.#test, this.#face] = [test, face];
    this.element.hidden = !test;
    if (!test) {
      this.#asked = "";
      fill(this.#picture);
      return;
    }
    const figure = (name: string, value: string, look = "") =>
      h("div", look, h("dt", {}, name), h("dd", {}, value));
    patch(this.#title, test.title);
    patch(this.#outdated, test.outdated);
    patch(
      this.#figures,
      figure("Statistic", test.statistic),
      figure("Degrees of freedom", test.degrees),
      figure("p-value", test.pValue, "p-value"),
    );
    patch(this.#meaning, test.meaning);
    patch(this.#caution, test.caution);
    this.#body.classList.toggle("outdated", Boolean(test.outdated));
    this.#subject = [game, test.pulls, verdict?.isRight].join(); // the truth marks a bar
    this.#draw();
  }

  /** Reads out a new result, and brings it into view: on a phone it is below the screen's edge. */
  async present(): Promise<void> {
    if (!this.#test) return;
    const { title, statistic, pValue, caution } = this.#test;
    this.shell.announce(`${title}. Statistic ${statistic}. p-value ${pValue}. ${caution}`);
    await this.#drawing;
    this.element.scrollIntoView({ block: "nearest" });
  }

  #draw(): void {
    const width = Math.min(this.#picture.clientWidth, WIDEST);
    const wanted = `${this.#subject},${width}`;
    if (!this.#test || !width || wanted === this.#asked) return;
    this.#asked = wanted;
    this.#drawing = this.shell.bridge.ask("picture", { width }).then(({ result }) => {
      if (wanted !== this.#asked) return;
      if (result) fill(this.#picture, pictureOf(result, this.#face));
      else this.#asked = ""; // so that the next news asks again
    });
  }
}
