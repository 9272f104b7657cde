/** The Ask tab's tally of the student's own pulls, settling towards the exact answer. */

import type { Protocol as AskProtocol, Tally } from "../ask/protocol";
import type { Bridge } from "../bridge";
import { Chart } from "../chart";
import { button, fill, h, patch, table } from "../dom";
import { key } from "./graph";
import type { Protocol } from "./protocol";

export class TallyBox {
  readonly element = h("div", "tally-box");
  readonly #words = h("div", { role: "status" });
  readonly #table = h("div");
  readonly #chart: Chart;
  readonly #graph: HTMLElement;
  readonly #note = h("p", "hint");
  #wanted = "";
  #isAsking = false;

  constructor(
    readonly bridge: Bridge<Protocol>,
    readonly panel: Bridge<AskProtocol>,
  ) {
    this.#chart = new Chart(bridge.signal);
    const marks = key(["luck", "your estimate, pull by pull"], ["theory", "exact"]);
    this.#graph = h("div", "graph", h("span", "hint", ...marks), this.#chart.element);
    const more = [1, 10, 100, 1000].map((pulls) => {
      const label = pulls > 1 ? `×${pulls.toLocaleString("en")}` : "Pull";
      const look = pulls > 1 ? "repeats" : "accent repeats";
      return button(label, () => bridge.command("pull_more", { pulls }), { look });
    });
    const again = button("New game", () => bridge.command("new_game", {}));
    const buttons = h("div", "row", ...more, again);
    fill(this.element, buttons, this.#words, this.#table, this.#graph, this.#note);
  }

  /** One request at a time, so that quick pulls never queue behind their tallies. */
  async refresh(question: string, units: string): Promise<void> {
    this.#wanted = question;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#wanted) {
      const asked = this.#wanted;
      this.#wanted = "";
      const { result, error } = await this.panel.ask("tally", { question: asked });
      const detail = error?.split("\n")[0] ?? "";
      this.#draw(result ?? { headline: "", detail, caveat: "", table: [], settling: null });
      const { toppedUp } = this.bridge.state("_snapshot");
      patch(this.#note, toppedUp && `More ${units} were added when they ran out.`);
    }
    this.#isAsking = false;
  }

  #draw({ headline, detail, caveat, table: rows, settling }: Tally): void {
    patch(this.#words, h("b", {}, headline), h("p", {}, detail), caveat && h("p", "hint", caveat));
    patch(this.#table, rows.length > 0 && h("div", { class: "scrolls", tabindex: 0 }, table(rows)));
    this.#graph.hidden = !settling;
    if (!settling) return;
    const { pulls, values, exact, inPercent } = settling;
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
