/** The tally of the student's own trials, settling towards the exact answer. */

import type { Bridge } from "../bridge";
import { Chart, key } from "../chart";
import { button, fill, h, patch, table } from "../dom";
import type { Protocol as AskProtocol, Tally } from "./protocol";

/** Buttons that play one trial, or many. The first is the one to name with the experiment's verb. */
export function playButtons(play: (trials: number) => void): [HTMLElement, ...HTMLElement[]] {
  const many = [10, 100, 1000].map((trials) =>
    button(`×${trials.toLocaleString("en")}`, () => play(trials), { look: "repeats" }),
  );
  return [button("", () => play(1), { look: "accent repeats" }), ...many];
}

export class TallyBox {
  readonly element = h("div", "tally-box");
  readonly #key = h("span", "hint");
  readonly #words = h("div", { role: "status" });
  readonly #table = h("div");
  readonly #chart: Chart;
  readonly #graph: HTMLElement;
  #wanted = "";
  #isAsking = false;

  constructor(readonly panel: Bridge<AskProtocol>) {
    this.#chart = new Chart(panel.signal);
    this.#graph = h("div", { class: "graph", hidden: true }, this.#key, this.#chart.element);
    fill(this.element, this.#words, this.#table, this.#graph);
  }

  /** One request at a time, so that quick trials never queue behind their tallies. */
  async refresh(question: string): Promise<void> {
    this.#wanted = question;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#wanted) {
      const asked = this.#wanted;
      this.#wanted = "";
      const { result, error } = await this.panel.ask("tally", { question: asked });
      const detail = error?.split("\n")[0] ?? "";
      this.#draw(result ?? { headline: "", detail, caveat: "", table: [], settling: null });
    }
    this.#isAsking = false;
  }

  #draw({ headline, detail, caveat, table: rows, settling }: Tally): void {
    patch(this.#words, h("b", {}, headline), h("p", {}, detail), caveat && h("p", "hint", caveat));
    patch(this.#table, rows.length > 0 && h("div", { class: "scrolls", tabindex: 0 }, table(rows)));
    this.#graph.hidden = !settling;
    if (!settling) return;
    const { pulls, values, exact, inPercent, trial } = settling;
    patch(this.#key, ...key(["luck", `your estimate, ${trial} by ${trial}`], ["theory", "exact"]));
    const span = Math.max(pulls.at(-1) ?? 0, 10);
    this.#chart.show({
      label: `Graph of the estimate: ${detail}`,
      across: [0, span],
      inPercent,
      isFine: true,
      ceiling: inPercent ? 100 : undefined,
      series: [
        { look: "theory", x: [0, span], y: [exact, exact] },
        { look: "luck", x: pulls, y: values, dot: true },
      ],
    });
  }
}
